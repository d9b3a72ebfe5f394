/** What the lab's page is shown. Nothing here needs Node. */

import type { NamedSeat, Texts } from '../players/words/voice.js';
import type { Kind } from '../ring/frames.js';

export const MAX_DELAY_MS = 2000;
export const MAX_TEXT_LENGTH = 200;

export const SPEEDS = ['paused', 'slow', 'brisk', 'real'] as const;
export type Speed = (typeof SPEEDS)[number];
/** Between hops, in slow motion. */
export const HOP_MS = { slow: 1200, brisk: 300 } as const;

/** `drop` loses one datagram; `destroy` loses every token of the present ring. */
export const TOKEN_FAULTS = ['drop', 'destroy', 'double', 'corrupt'] as const;
export type TokenFault = (typeof TOKEN_FAULTS)[number];

export const NODE_STATES = ['greeting', 'linked', 'seeking', 'stalled', 'out', 'over'] as const;
export const PHASES = ['deal', 'bids', 'tricks', 'score'] as const;
export type Phase = (typeof PHASES)[number];

export const COUNTED = ['laps', 'resends', 'duplicates', 'checksum', 'relinks'] as const;
export type Tally = Record<(typeof COUNTED)[number], number>;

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
  readonly frames: readonly FrameRow[];
  readonly news: readonly NewsItem[];
}

export const EXPORTS = ['frames', 'counters', 'news'] as const;
export type Export = (typeof EXPORTS)[number];

export type PageMessage =
  | { type: 'scene'; scene: Scene; mayControl: boolean }
  | { type: 'inspection'; inspection: Inspection | null }
  | { type: 'csv'; table: Export; text: string };
