import type { Random } from '../../../core/random.js';
import type { Content, Entry, LogPosition } from '../../../core/ring/index.js';
import type { Frame } from '../../../core/ring/wire/frames.js';
import type { Seat } from '../../../core/table/game.js';
import { type Message, messageSchema } from '../../../core/table/messages.js';
import type { Forger } from './forger.js';

/** One way of cheating. Each hook that answers undefined leaves the honest peer's doing as it is. */
export interface Trick {
  /** What to sign in place of an entry. */
  entry?(content: Content, message: Message | undefined): Content[] | undefined;
  /** What to send in place of a frame. */
  frame?(frame: Frame): Frame[] | undefined;
  /** A frame has come. With `false`, the peer does not get it, unless `pass` is called later. */
  hear?(frame: Frame, pass: () => void): false | undefined;
}

/** What a trick has to work with. */
export interface Kit {
  seat: Seat;
  /** The one whom the trick is played on. */
  victim: Seat;
  seats: readonly Seat[];
  random: Random;
  forger: Forger;
  /** The cheat's own log. */
  log(): readonly Entry[];
  end(): LogPosition;
  /** The last few of each kind that it has sent or heard. */
  frames(): readonly Frame[];
  send(frame: Frame): void;
  /** Makes the peer append an entry soon, for `entry` to replace. */
  speak(): void;
  after(ms: number, run: () => void): void;
  /** Switches a machine off for good. */
  kill(seat: Seat): void;
  /** Notes in the story what the cheat has done. */
  strike(what: string): void;
}

export const data = (body: unknown): Content => ({ kind: 'data', body });

export function messageOf({ kind, body }: Content): Message | undefined {
  return kind === 'data' ? messageSchema.safeParse(body).data : undefined;
}

/** The members of the log's last ring. */
export function membersOf(log: readonly Entry[]): Seat[] {
  return log.findLast((entry) => entry.kind === 'ring')?.body ?? [];
}
