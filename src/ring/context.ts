import type { Epoch, NodeId } from './entry.js';
import type { Batch, Message } from './frames.js';
import type { Log } from './log.js';
import type { Notary } from './notary.js';
import type { Counters } from './post.js';
import type { Timings } from './timings.js';

/** What the ring tells its user, apart from delivered entries. */
export type Notice =
  /** Our entry came back round. */
  | { kind: 'returned'; body: unknown }
  | { kind: 'relinking' }
  /** No ring can form without some of these. */
  | { kind: 'stalled'; missing: NodeId[] }
  | { kind: 'detour'; to: NodeId; via: NodeId };

export interface Route {
  to: NodeId;
  via: NodeId | null;
}

/** What the parts of one node's ring share. */
export interface Context {
  readonly self: NodeId;
  readonly timings: Timings;
  readonly log: Log;
  readonly notary: Notary;
  readonly counters: Counters;
  /** Sends a frame of the token's path. */
  send(route: Route, message: Message, epoch: Epoch, hop: number, resend?: boolean): void;
  /** Sends a repair frame by whatever way may work, under our promised epoch. */
  tell(to: NodeId, message: Message): void;
  /** Merges a batch that follows our log (or its first `count` entries), unless an entry of it is forged. */
  adopt(from: NodeId, batch: Batch, count?: number): boolean;
  notify(notice: Notice): void;
}
