/** What the lab's page is shown. Nothing here needs Node. */

import type { Kind } from '../../../core/ring/wire/frames.js';
import type { NamedSeat, Texts } from '../../../ui/words/voice.js';

export const MAX_DELAY_MS = 2000;
export const MAX_TEXT_LENGTH = 200;

export const SPEEDS = ['paused', 'slow', 'brisk', 'real'] as const;
export type Speed = (typeof SPEEDS)[number];
/** Between hops, in slow motion. */
export const HOP_MS = { slow: 1200, brisk: 300 } as const;
/** What a hop costs of the ring's time: about what it does on a busy network. */
export const HOP_COST_MS = 4;
/** One step waits at most this long for a token: over an idle ring's rest, and under a silence. */
export const MOST_A_STEP_MS = 750;

/** `drop` loses one datagram; `destroy` loses every token of the present ring. */
export const TOKEN_FAULTS = ['drop', 'destroy', 'double', 'corrupt'] as const;
export type TokenFault = (typeof TOKEN_FAULTS)[number];

/** How long the score of a hand stays up in real time. The lab's bots wait as long, at their usual pace. */
export const SCORE_MS = 2800;

export const NODE_STATES = ['greeting', 'linked', 'seeking', 'stalled', 'out', 'over'] as const;
export const PHASES = ['deal', 'bids', 'tricks', 'score'] as const;
export type Phase = (typeof PHASES)[number];

export const COUNTED = ['laps', 'resends', 'duplicates', 'checksum', 'relinks'] as const;
export type Tally = Record<(typeof COUNTED)[number], number>;

export function tallyOf(count: (name: keyof Tally) => number): Tally {
  const [laps = 0, resends = 0, duplicates = 0, checksum = 0, relinks = 0] = COUNTED.map((name) => count(name));
  return { laps, resends, duplicates, checksum, relinks };
}

export interface NodeScene extends NamedSeat {
  readonly port: number;
  /** Its probe answers no more (`down`), not yet (`starting`), or never has, and the node is not the lab's (`unseen`). */
  readonly state: (typeof NODE_STATES)[number] | 'down' | 'starting' | 'unseen';
  readonly pid: number | null;
  /** Since the lab began, over all of the node's lives. */
  readonly counters: Tally;
}

/** Between two nodes, both ways. */
export interface LinkScene {
  readonly ends: readonly [number, number];
  readonly loss: number;
  readonly delayMs: number;
  readonly cut: boolean;
}

/** `lost`: sent, and never seen to arrive. `doubled`: a copy that the lab made, and that the receiver dropped. */
export type Fate = 'flying' | 'lost' | 'taken' | 'duplicate' | 'dropped' | 'destroyed' | 'doubled' | 'corrupted';

export interface FrameRow {
  readonly id: number;
  /** Milliseconds of the ring's own time, which stands still in a pause. */
  readonly at: number;
  readonly kind: Kind;
  readonly from: number;
  readonly to: number;
  readonly via: number | null;
  readonly epoch: string;
  readonly hop: number;
  readonly resend: boolean;
  readonly bytes: number;
  readonly cargo: readonly { readonly from: number; readonly label: string; readonly text?: string | undefined }[];
  readonly fate: Fate;
}

/** Frames that a diagram only counts: a run of `status` and `hello`, of equal resends, or the `middle` of a long stretch. */
export interface Gap {
  readonly gap: 'roll-call' | 'repeats' | 'middle';
  /** Those of its first frame. */
  readonly id: number;
  readonly at: number;
  readonly count: number;
}

export type Line = FrameRow | Gap;

export interface Inspection {
  readonly row: FrameRow;
  /** The frame's last datagram as it arrived, in base64. */
  readonly datagram: string;
  /** The CRC-32 that those bytes really have. */
  readonly checksum: number;
  /** The byte that was corrupted. */
  readonly flipped: number | null;
}

export interface NewsItem {
  readonly id: number;
  readonly at: number;
  readonly tone: 'fault' | 'trouble' | 'recovery' | 'note';
  readonly text: Texts;
  /** The incident that it tells of. */
  readonly incident?: number | undefined;
}

/** A fault and its repair, or a node's way back to the ring. */
export interface Incident {
  readonly id: number;
  readonly at: number;
  readonly tone: NewsItem['tone'];
  readonly text: Texts;
  /** Null until there is one, and for good if the game ended first. */
  readonly repair: { readonly text: Texts; readonly tookMs: number } | null;
}

/** An incident with its frames: as a diagram first shows them, and with none of them hidden. */
export interface Evidence extends Incident {
  readonly sequence: readonly Line[];
  readonly frames: readonly Line[];
}

/** All that the lab has seen, for its report. */
export interface Lesson {
  readonly lengthMs: number;
  readonly nodes: readonly NodeScene[];
  readonly totals: Tally;
  readonly rings: readonly RingRecord[];
  readonly incidents: readonly Omit<Evidence, 'frames'>[];
  /** For each name of the protocol, how many each node put on the token, in the order of `nodes`. */
  readonly messages: readonly (readonly [label: string, counts: readonly number[]])[];
  readonly results: readonly NewsItem[];
  readonly news: readonly NewsItem[];
}

export interface RingRecord {
  readonly at: number;
  /** Counts games from 1, since each begins its epochs anew. */
  readonly game: number;
  readonly epoch: string;
  readonly members: readonly number[];
}

export interface Scene {
  /** The lab started the nodes, and so can start them again. */
  readonly owned: boolean;
  readonly speed: Speed;
  readonly nodes: readonly NodeScene[];
  readonly links: readonly LinkScene[];
  readonly members: readonly number[];
  readonly epoch: string;
  readonly dealer: number | null;
  readonly phase: Phase | null;
  readonly line: Texts | null;
  readonly token: Inspection | null;
  /** The game has ended, and its nodes are leaving. */
  readonly over: boolean;
  /** The latest frames of every kind, and the latest that a diagram first shows. */
  readonly frames: readonly FrameRow[];
  readonly sequence: readonly Line[];
  readonly news: readonly NewsItem[];
  /** Of the ring as a whole. */
  readonly totals: Tally;
  /** Grows whenever an incident begins or ends. */
  readonly timeline: number;
}

export const EXPORTS = ['frames', 'counters', 'news'] as const;
export type Export = (typeof EXPORTS)[number];

export type Answer =
  | { type: 'inspection'; inspection: Inspection | null }
  | { type: 'timeline'; incidents: readonly Incident[] }
  | { type: 'evidence'; evidence: Evidence | null }
  | { type: 'lesson'; lesson: Lesson }
  /** Where the table goes on, `next` is the `from` to ask for. */
  | { type: 'csv'; table: Export; text: string; next?: number | undefined };

export type PageMessage =
  | { type: 'scene'; scene: Scene; mayControl: boolean }
  /** The lab's last message, from which a page can still make the report. */
  | { type: 'ended'; lesson: Lesson }
  | Answer;
