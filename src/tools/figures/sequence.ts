/**
 * A sequence diagram in plain SVG 1.1, with no style sheet, so that any renderer draws it. Each colour is an attribute
 * beside a class of its name, and a page's own styles win over it.
 */

import { escaped, shorten } from './markup.js';

const INKS = { plain: '#1c2430', quiet: '#5f6b7a', laden: '#9a5b00', repair: '#1f5fbf', miss: '#c22b2b' } as const;
export type Ink = keyof typeof INKS;
const PAPER = 'class="paper" fill="#ffffff"';

export const ROW_HEIGHT = 36;
/** Room on the left for the time. */
const GUTTER = 64;
/** About the width of a letter of a label, and of a name. */
const LETTER = 8.6;
const NAME_LETTER = 12;
/** Names stand upright over lanes that are closer than this. */
const NARROW_LANE = 36;

export interface Arrow {
  readonly time: string;
  /** Lanes, by their place. */
  readonly from: number;
  readonly to: number;
  readonly label: string;
  readonly ink?: Ink;
  readonly dashed?: boolean;
  readonly thin?: boolean;
  /** It stops short: in a cross if it was `lost`. */
  readonly end?: 'lost' | 'flying' | undefined;
}

/** A line of text across the lanes. */
export interface Note {
  readonly time: string;
  readonly note: string;
  readonly ink?: Ink;
}

/** A message that goes all the way round a ring, drawn as a flat loop. */
export interface Lap {
  readonly time: string;
  /** The lanes that it visits, from its sender's to its sender's. */
  readonly lap: readonly number[];
  readonly label: string;
  readonly ink?: Ink;
}

export type Row = Arrow | Note | Lap;

export interface Sequence {
  readonly lanes: readonly string[];
  /** A lane to set off from the others. */
  readonly subject?: number | null;
  /** What stands over the times. Default: `ms`. */
  readonly unit?: string;
  readonly rows: readonly Row[];
}

/** The whole diagram, as a file or to put in a page. */
export function sequenceSvg(sequence: Sequence, options: { width?: number } = {}): string {
  const { lanes, rows } = sequence;
  const { width = Math.max(800, GUTTER + NARROW_LANE * lanes.length) } = options;
  const parts = new SequenceParts(sequence, width);
  const height = parts.headHeight + parts.bodyHeight;
  const size = `viewBox="0 0 ${width} ${height}" width="${width}" height="${height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} role="img" font-family="sans-serif">`,
    `<title>${escaped(lanes.join(', '))}</title><rect ${PAPER} width="${width}" height="${height}"/>`,
    `${parts.head()}<g transform="translate(0 ${parts.headHeight})">${parts.lanes()}`,
    ...rows.map((row, at) => `<g transform="translate(0 ${at * ROW_HEIGHT})">${parts.row(row)}</g>`),
    '</g></svg>',
  ].join('');
}

/** The pieces of a diagram, each drawn from the top, for a page that scrolls the rows under the names. */
export class SequenceParts {
  readonly headHeight: number;
  readonly bodyHeight: number;
  readonly #laneWidth: number;

  constructor(
    private readonly sequence: Sequence,
    private readonly width: number,
  ) {
    this.#laneWidth = (width - GUTTER) / sequence.lanes.length;
    this.headHeight = this.#laneWidth < NARROW_LANE ? 46 : 30;
    this.bodyHeight = sequence.rows.length * ROW_HEIGHT + 8;
  }

  head(): string {
    const { lanes, subject, unit = 'ms' } = this.sequence;
    const [room, y] = [this.#laneWidth, this.headHeight - 8];
    const names = lanes.map((name, lane) => {
      const mark = lane === subject ? '*' : '';
      if (room < NARROW_LANE) {
        const size = Math.min(15, Math.floor(room));
        const place = `transform="translate(${this.#x(lane) + Math.round(size / 3)} ${y + 4}) rotate(-90)"`;
        return text('plain', `${place} font-size="${size}" font-weight="bold"`, shorten(name, 4) + mark);
      }
      const place = `x="${this.#x(lane)}" y="${y}" text-anchor="middle"`;
      const size = room < Math.max(4, [...name].length) * NAME_LETTER ? 13 : 17;
      const short = shorten(name, Math.max(4, Math.floor((room * 17) / (size * NAME_LETTER))));
      return text('plain', `${place} font-size="${size}" font-weight="bold"`, short + mark);
    });
    return this.#time(unit, y) + names.join('');
  }

  lanes(): string {
    const lines = this.sequence.lanes.map((_, lane) => {
      const weight = lane === this.sequence.subject ? 'stroke-width="10" opacity="0.2"' : 'opacity="0.4"';
      return stroke('quiet', `d="M${this.#x(lane)},0 v${this.bodyHeight}" ${weight}`);
    });
    return lines.join('');
  }

  row(row: Row): string {
    const y = ROW_HEIGHT - 7;
    if ('note' in row) {
      return this.#time(row.time, y - 4) + this.#label(row.note, (GUTTER + this.width) / 2, y - 4, row.ink ?? 'quiet');
    }
    if ('lap' in row) return this.#lap(row);
    const { ink = 'plain' } = row;
    const [from, to] = [this.#x(row.from), this.#x(row.to)];
    // Just short of its receiver, so that it never seems meant for a node on the way.
    const end = row.end ? Math.round(to - (0.3 * (to - from)) / Math.max(1, Math.abs(row.to - row.from))) : to;
    const back = to > from ? -10 : 10;
    const tip =
      row.end === 'lost'
        ? `M${end - 6},${y - 6} l12,12 m0,-12 l-12,12`
        : `M${end + back},${y - 5} L${end},${y} l${back},5`;
    const weight = `stroke-width="${row.thin ? 1.2 : 2.5}"`;
    return [
      this.#time(row.time, y + 4),
      this.#label(row.label, (from + to) / 2, y - 10, ink),
      stroke(ink, `d="M${from},${y} H${end}" ${weight}${row.dashed ? ' stroke-dasharray="6 4"' : ''}`),
      stroke(ink, `d="${tip}" ${weight}`),
    ].join('');
  }

  /** Hops to the right take the upper track, and those to the left the lower. */
  #lap({ time, lap, label, ink = 'plain' }: Lap): string {
    const [upper, lower] = [ROW_HEIGHT - 13, ROW_HEIGHT - 4];
    const [start = 0, ...stops] = lap.map((lane) => this.#x(lane));
    const hops = stops.map((to, at) => {
      const [y, back] = to > (stops[at - 1] ?? start) ? [upper, -1] : [lower, 1];
      const tip = to + (at === stops.length - 1 ? 5 * back : 0);
      return { y, line: `V${y} H${to}`, tip: `M${tip + 8 * back},${y - 4} L${tip},${y} l${8 * back},4` };
    });
    const y = hops[0]?.y ?? upper;
    const path = [`M${start},${y}`, ...hops.map(({ line }) => line), ...hops.map(({ tip }) => tip)].join(' ');
    return [
      this.#time(time, upper + 4),
      this.#label(label, start, upper - 8, ink),
      stroke(ink, `d="${path}" stroke-width="1.4"`),
      `<circle class="${ink}" fill="${INKS[ink]}" cx="${start}" cy="${y}" r="4.5"/>`,
    ].join('');
  }

  #x(lane: number): number {
    return Math.round(GUTTER + this.#laneWidth * (lane + 0.5));
  }

  #time(time: string, y: number): string {
    return text('quiet', `x="${GUTTER - 6}" y="${y}" font-size="12" text-anchor="end"`, time);
  }

  /** On a patch of paper, which hides the lanes behind it. A long one is set smaller before it is cut short. */
  #label(whole: string, middle: number, y: number, ink: Ink): string {
    const room = this.width - GUTTER;
    const scale = Math.max(0.8, Math.min(1, room / ([...whole].length * LETTER)));
    const label = shorten(whole, Math.round(room / (LETTER * scale)));
    const half = Math.round(([...label].length * LETTER * scale) / 2);
    const x = Math.round(Math.max(GUTTER + half, Math.min(this.width - half, middle)));
    const patch = `<rect ${PAPER} x="${x - half}" y="${y - 13}" width="${2 * half}" height="17"/>`;
    return patch + text(ink, `x="${x}" y="${y}" font-size="${Math.floor(15 * scale)}" text-anchor="middle"`, label);
  }
}

function text(ink: Ink, attributes: string, content: string): string {
  return `<text class="${ink}" fill="${INKS[ink]}" ${attributes}>${escaped(content)}</text>`;
}

function stroke(ink: Ink, attributes: string): string {
  return `<path class="${ink}" stroke="${INKS[ink]}" fill="none" ${attributes}/>`;
}
