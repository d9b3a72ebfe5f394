import type { JournalRecord, RecordBuffer } from './log/records.js';
import type { Stall } from './membership/failure-detector.js';
import type { Sickness } from './membership/local-health.js';
import type { NodeId } from './wire/entry.js';
import type { FrameTransport, Outgoing, Trace } from './wire/frame-transport.js';
import type { Terms } from './wire/genesis.js';

/** What a node has long been waiting for from these nodes: an `answer`, the `token`, or their agreement on a `ring`. */
export interface Delay {
  awaited: NodeId[];
  why: 'answer' | 'token' | 'ring';
  /** To the slowest node. */
  roundTripMs: number;
}

/** What the ring tells its user, apart from delivered entries. */
export type Notice =
  /** No game has begun, and these nodes have not greeted us. */
  | { kind: 'waiting'; missing: NodeId[] }
  /** A node's terms are not ours, or it takes our address for that of the node `meant`. */
  | { kind: 'disagreement'; node: NodeId; terms: Terms; meant: NodeId }
  /** Our entry came back round, so every member holds it. */
  | { kind: 'returned'; body: unknown }
  /** The ring broke, and the search for a new one has begun. */
  | { kind: 'relinking' }
  /** No ring can form without some of these. */
  | ({ kind: 'stalled' } & Stall)
  /** Nothing has moved for a long time, though nothing is known to be wrong. */
  | ({ kind: 'delayed' } & Delay)
  /** This node is sick, and leaves the ring to the others for now. */
  | { kind: 'sittingOut'; why: Sickness }
  /** That node has delivered other entries than we have, so one of the two was started from an old journal. */
  | { kind: 'forked'; node: NodeId }
  /** Our token does not reach `to`, and now goes through `via`. */
  | { kind: 'detour'; to: NodeId; via: NodeId };

/** What a step wants done. It waits here, as in a Raft library's `Ready`, until the caller takes it as a value. */
export interface Output {
  records: RecordBuffer;
  transport: FrameTransport;
  notices: Notice[];
}

/** All that one step asks of the world. In this order: append the records, sync them if asked, and only then send. */
export interface Effects {
  records: JournalRecord[];
  sync: boolean;
  datagrams: Outgoing[];
  traces: Trace[];
}
