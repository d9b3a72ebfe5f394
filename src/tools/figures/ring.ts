/** One ring as a still picture. Every node keeps its place from ring to ring, so that a row of them can be compared. */

import { escaped, shorten } from './markup.js';

export interface RingFigure {
  /** In the middle, such as the epoch. */
  readonly title: string;
  readonly nodes: readonly { readonly id: number; readonly name: string }[];
  /** In the token's order. */
  readonly members: readonly number[];
  /** It made the token, and is drawn filled. */
  readonly marked?: number | undefined;
  readonly detours?: readonly { readonly from: number; readonly via: number; readonly to: number }[];
}

type Point = readonly [x: number, y: number];

const INK = { plain: '#1c2430', off: '#6b7684', marked: '#1f5fbf', detour: '#9a5b00' };
const [DOT, FONT, MAX_LETTERS] = [9, 15, 14];
/** A generous width of one letter. */
const LETTER = 9;
/** A node that is off the ring stands this far back from it. */
const STEP_BACK = 22;
/** With more nodes than this, level names would meet at the top and the bottom, so they stand out like spokes. */
const MOST_LEVEL_NAMES = 12;

export function ringSvg({ title, nodes, members, marked, detours = [] }: RingFigure): string {
  const radius = Math.max(62, nodes.length * 9);
  const angleOf = (id: number): number =>
    (2 * Math.PI * (nodes.findIndex((node) => node.id === id) - 0.5)) / nodes.length;
  const names = nodes.map(({ name }) => shorten(name, MAX_LETTERS));
  const spokes = nodes.length > MOST_LEVEL_NAMES;
  const reach = radius + STEP_BACK + DOT + FONT;
  const halfWidth = reach + LETTER * Math.max(...names.map((name) => [...name].length));
  const halfHeight = spokes ? halfWidth : reach + FONT;
  const links = members.map(
    (from, at) => [angleOf(from), angleOf(members[(at + 1) % members.length] ?? from)] as const,
  );
  // In the nodes' own order the links go once round the circle. A ring may also run the other way.
  const turns = links.reduce((sum, [from, to]) => sum + clockwise(from, to), 0) / (2 * Math.PI);
  const arcs = links.map(([from, to]) => arc(from, turns < 1.5 ? clockwise(from, to) : -clockwise(to, from), radius));
  const bypasses = detours.map(({ from, via, to }) => {
    const corners = [from, via, to].map((id) => text(point(angleOf(id), radius - DOT - 3)));
    return `<path d="M${corners.join(' L')}" fill="none" stroke="${INK.detour}" stroke-width="2" stroke-dasharray="5 4"/>`;
  });
  const dots = nodes.map(({ id }, at) => {
    const member = members.includes(id);
    return dot(angleOf(id), radius + (member ? 0 : STEP_BACK), names[at] ?? '', {
      member,
      marked: id === marked,
      spokes,
    });
  });
  const order = members.map((id) => nodes.find((node) => node.id === id)?.name ?? id).join(' → ');
  // A detour crosses the middle, so the title then stands below.
  const titleY = detours.length > 0 ? halfHeight - 4 : 6;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${-halfWidth} ${-halfHeight} ${2 * halfWidth} ${2 * halfHeight}"`,
    ` width="${2 * halfWidth}" height="${2 * halfHeight}" role="img" font-family="sans-serif" font-size="${FONT}">`,
    `<title>${escaped(`${title}: ${order}`)}</title>`,
    `<rect x="${-halfWidth}" y="${-halfHeight}" width="${2 * halfWidth}" height="${2 * halfHeight}" fill="#ffffff"/>`,
    ...bypasses,
    ...arcs,
    ...dots,
    `<text y="${titleY}" text-anchor="middle" font-weight="bold" fill="${INK.plain}">${escaped(title)}</text></svg>`,
  ].join('');
}

/** Radians clockwise from the top. */
const point = (angle: number, radius: number): Point => [radius * Math.sin(angle), -radius * Math.cos(angle)];
const text = (place: Point): string => place.map((value) => value.toFixed(1)).join(',');
const clockwise = (from: number, to: number): number => (to - from + 2 * Math.PI) % (2 * Math.PI) || 2 * Math.PI;

/** An arrow along the circle, clear of the dots at its ends. A negative `span` runs anticlockwise. */
function arc(from: number, span: number, radius: number): string {
  const way = Math.sign(span);
  const along = (pixels: number): number => (way * pixels) / radius;
  const [start, tip] = [from + along(DOT + 3), from + span - along(DOT + 2)];
  const neck = tip - along(10);
  const flags = `${Math.abs(neck - start) > Math.PI ? 1 : 0} ${way > 0 ? 1 : 0}`;
  const head = [point(tip, radius), point(neck, radius + 5), point(neck, radius - 5)].map(text).join(' ');
  return [
    `<path d="M${text(point(start, radius))} A${radius},${radius} 0 ${flags} ${text(point(neck, radius))}"`,
    ` fill="none" stroke="${INK.plain}" stroke-width="2"/><polygon points="${head}" fill="${INK.plain}"/>`,
  ].join('');
}

function dot(
  angle: number,
  radius: number,
  name: string,
  { member, marked, spokes }: Record<'member' | 'marked' | 'spokes', boolean>,
): string {
  const [[x, y], [nameX, nameY]] = [point(angle, radius), point(angle, radius + DOT + 5)];
  const ink = member ? INK.plain : INK.off;
  const anchor = Math.abs(Math.sin(angle)) < 0.05 ? 'middle' : nameX > 0 ? 'start' : 'end';
  const turn = spokes ? ` rotate(${((angle * 180) / Math.PI + (nameX > 0 ? -90 : 90)).toFixed(1)})` : '';
  const baseline = (FONT / 2) * (0.7 - (spokes ? 0 : Math.cos(angle)));
  return [
    `<circle cx="${x.toFixed(1)}" cy="${y.toFixed(1)}" r="${DOT}" fill="${marked ? INK.marked : '#ffffff'}" stroke="${ink}"`,
    ` stroke-width="2"${member ? '' : ' stroke-dasharray="3 3"'}/>`,
    `<text transform="translate(${text([nameX, nameY])})${turn}" y="${baseline.toFixed(1)}" text-anchor="${anchor}" fill="${ink}">${escaped(name)}</text>`,
  ].join('');
}
