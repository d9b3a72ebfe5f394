/** A ring that moves, for either lab. Its middle is left empty, for the detours and the links that cross it. */

import { type ReactElement, useState } from 'react';
import { shorten } from '../../figures/markup.js';
import type { Speed } from '../common/scene.js';

const RADIUS = 205;
const LARGEST_NODE = 66;
/** A node that is smaller has its name beside it. */
const LEAST_NAMED = 34;
/** Room at the sides, for a label that is wider than its node. */
const MARGIN = 64;
const NOTE_SIZE = 26;
const TOKEN_ROOM = 34;

/** Nodes are given by their place. Each `look` is a class of figures.css. */
export interface RingPicture {
  readonly label: string;
  readonly speed: Speed;
  readonly nodes: readonly NodePicture[];
  readonly arcs: readonly {
    readonly from: number;
    readonly to: number;
    readonly look: string;
    /** Short lines, beside it. */
    readonly notes?: readonly string[];
  }[];
  /** Straight across the ring. A `detour` has an arrow's head. */
  readonly chords: readonly { readonly from: number; readonly to: number; readonly look: string }[];
  readonly token: TokenPicture | undefined;
}

interface NodePicture {
  readonly name: string;
  readonly look: string;
  /** Under the name, and over it. */
  readonly state: string | undefined;
  readonly badge: string | undefined;
  /** It stands back from the ring. */
  readonly off?: boolean;
}

interface TokenPicture {
  readonly from: number;
  readonly to: number;
  /** The node beside which it is drawn. Null puts it half way, on the ring. */
  readonly at: number | null;
  readonly look: string;
  readonly text: string;
}

type Point = [x: number, y: number];

const turn = (degrees: number): number => ((degrees % 360) + 360) % 360;

function point(degrees: number, radius: number = RADIUS): Point {
  const radians = (degrees * Math.PI) / 180;
  return [radius * Math.sin(radians), -radius * Math.cos(radians)];
}

/** Where things are on a ring of so many nodes. Angles are degrees clockwise from the top. */
class Geometry {
  /** From one node's centre to the next. */
  readonly spacing: number;
  readonly nodeRadius: number;
  /** The size of lines and arrows, which shrink with the nodes. */
  readonly scale: number;

  constructor(readonly nodes: readonly NodePicture[]) {
    this.spacing = 2 * RADIUS * Math.sin(Math.PI / nodes.length);
    this.nodeRadius = Math.min(LARGEST_NODE, 0.34 * this.spacing);
    this.scale = Math.max(0.35, this.nodeRadius / LARGEST_NODE);
  }

  angle(place: number): number {
    return (360 * (place - 0.5)) / this.nodes.length;
  }

  sweep(from: number, to: number): number {
    return turn(this.angle(to) - this.angle(from)) || 360;
  }

  centre(place: number): Point {
    return point(this.angle(place), RADIUS + (this.nodes[place]?.off ? this.nodeRadius + 16 : 0));
  }

  /** Wide enough for a state's label, and no taller than it must be. */
  get viewBox(): string {
    const beyond = this.nodeRadius + (this.nodeRadius < LEAST_NAMED ? 40 : 22);
    const centres = this.nodes.map((_, place) => this.centre(place));
    const x = Math.max(RADIUS + MARGIN, ...centres.map(([across]) => Math.abs(across) + beyond + 24));
    const reach = (way: number): number => Math.max(RADIUS + 32, ...centres.map(([, down]) => way * down + beyond));
    return `${-x} ${-reach(-1)} ${2 * x} ${reach(-1) + reach(1)}`;
  }
}

export function RingFigure({ label, speed, nodes, arcs, chords, token }: RingPicture): ReactElement {
  const ring = new Geometry(nodes);
  return (
    <svg className={`ring ${speed}`} viewBox={ring.viewBox} role="img" aria-label={label}>
      {chords.map((chord) => (
        <Chord key={`${chord.from} ${chord.to} ${chord.look}`} ring={ring} {...chord} />
      ))}
      {arcs.map((arc) => (
        <Arc key={arc.from} ring={ring} {...arc} />
      ))}
      {nodes.map((node, place) => (
        <Node key={ring.angle(place)} ring={ring} place={place} {...node} />
      ))}
      {token && <Token ring={ring} {...token} />}
    </svg>
  );
}

function Arc({ ring, from, to, look, notes = [] }: RingPicture['arcs'][number] & { ring: Geometry }): ReactElement {
  const { scale } = ring;
  const covered = ((ring.nodeRadius + 4 * scale) / RADIUS) * (180 / Math.PI);
  const [start, span] = [ring.angle(from), ring.sweep(from, to)];
  const end = start + span - covered;
  const large = span - 2 * covered > 180 ? 1 : 0;
  return (
    <g className={`arc ${look}`}>
      <path
        d={`M${point(start + covered)} A${RADIUS},${RADIUS} 0 ${large} 1 ${point(end - 4 * scale)}`}
        strokeWidth={8 * scale}
      />
      <Head at={point(end)} degrees={end - 3 * scale} scale={scale} />
      <Notes degrees={start + 180 / ring.nodes.length} notes={notes} />
    </g>
  );
}

/** Far enough inside the ring for the token to pass. */
function Notes({ degrees, notes }: { degrees: number; notes: readonly string[] }): ReactElement {
  const width = Math.max(0, ...notes.map((note) => pillWidth(note, NOTE_SIZE)));
  const lineHeight = 1.4 * NOTE_SIZE;
  const [across, down] = point(degrees, 1);
  const reach = (Math.abs(across) * width + Math.abs(down) * lineHeight * notes.length) / 2;
  const [x, y] = point(degrees, RADIUS - TOKEN_ROOM - reach);
  return (
    <>
      {notes.map((note, line) => (
        <Pill
          key={note}
          at={[x, y + (line - (notes.length - 1) / 2) * lineHeight]}
          text={note}
          size={NOTE_SIZE}
          look="note"
        />
      ))}
    </>
  );
}

function Chord({ ring, from, to, look }: RingPicture['chords'][number] & { ring: Geometry }): ReactElement {
  const [[x1, y1], [x2, y2]] = [ring.centre(from), ring.centre(to)];
  const short = (ring.nodeRadius + 4) / Math.hypot(x2 - x1, y2 - y1);
  const tip: Point = [x2 + (x1 - x2) * short, y2 + (y1 - y2) * short];
  return (
    <g className={`arc chord ${look}`}>
      <path d={`M${x1},${y1} L${tip}`} strokeWidth={6 * ring.scale} />
      {look === 'detour' && (
        <Head at={tip} degrees={(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI} scale={ring.scale} />
      )}
    </g>
  );
}

function Head({ at, degrees, scale }: { at: Point; degrees: number; scale: number }): ReactElement {
  return <polygon points="0,0 -26,-14 -26,14" transform={`translate(${at}) rotate(${degrees}) scale(${scale})`} />;
}

const pillWidth = (text: string, size: number): number => size * (0.66 * [...text].length + 0.8);

function Pill({ at, text, size, look }: { at: Point; text: string; size: number; look: string }): ReactElement {
  const [width, height] = [pillWidth(text, size), 1.3 * size];
  return (
    <g className={`pill ${look}`} transform={`translate(${at})`}>
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={height / 2} />
      <text y={0.34 * size} fontSize={size}>
        {text}
      </text>
    </g>
  );
}

function Node({
  ring,
  place,
  name,
  look,
  state,
  badge,
}: NodePicture & { ring: Geometry; place: number }): ReactElement {
  const { nodeRadius: radius, scale } = ring;
  const [x, y] = ring.centre(place);
  const short = shorten(name, 9);
  const named = radius >= LEAST_NAMED;
  const size = named ? Math.min(0.62 * radius, (3 * radius) / [...short].length) : Math.min(21, 1.3 * radius);
  const [nameX, nameY] = named ? [0, 0] : point(ring.angle(place), radius + 26);
  const pillSize = Math.max(22, 30 * scale);
  const stateSize = Math.min(pillSize, (ring.spacing - 6) / pillWidth(state ?? '', 1));
  const outward = (y > 0 ? 0.9 : -0.9) * radius;
  return (
    <g className={`node ${look}`} style={{ transform: `translate(${x}px, ${y}px)` }}>
      <circle r={radius} strokeWidth={6 * scale} />
      <text x={nameX} y={nameY + 0.34 * size} fontSize={size} className="name">
        {short}
      </text>
      {named && state && <Pill at={[0, badge ? -outward : 0.9 * radius]} text={state} size={stateSize} look="state" />}
      {named && badge && <Pill at={[0, outward]} text={badge} size={pillSize} look="baton" />}
    </g>
  );
}

function Token({ ring, from, to, at, look, text }: TokenPicture & { ring: Geometry }): ReactElement {
  const target = at === null ? ring.angle(from) + ring.sweep(from, to) / 2 : ring.angle(at);
  // The angle only grows, so that the token is seen to run backwards only where time does.
  const [angle, setAngle] = useState(target);
  const slack = Math.min(45, 180 / ring.nodes.length) + 1;
  const ahead = turn(target - angle + slack) - slack;
  if (Math.abs(ahead) > 0.01) setAngle(angle + ahead);
  const scale = Math.max(0.6, ring.scale);
  const radius = at === null ? RADIUS : RADIUS - ring.nodeRadius - TOKEN_ROOM * scale;
  return (
    <g
      className={`token ${look}`}
      style={{ transform: `rotate(${angle}deg) translateY(${-radius}px) rotate(${-angle}deg) scale(${scale})` }}
    >
      <circle r="25" />
      <text y="10">{text}</text>
    </g>
  );
}
