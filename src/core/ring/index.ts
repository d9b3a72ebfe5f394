/**
 * Ordered, reliable delivery and membership over datagrams: Totem's single ring, with a view change as in Paxos and
 * Raft's one-at-a-time removal. It knows no game, and is pure: time comes in as an argument, and records and datagrams
 * go out as one value, `Effects`.
 *
 * `RingNode` greets the other nodes and opens a `Ring`, which lasts the whole game, through every relink. `Ring` says
 * what each frame and timer does, and `StateMachine` makes the changes of state that follow. The folders hold the
 * parts, none of which calls back: wire/ (frames and bytes), time/ (the timers), log/ (what was agreed), token/
 * (passing the token) and membership/ (who is in the ring). docs/protocol.md explains them all.
 */
export { EntrySigner, type Signer } from './log/entry-signer.js';
export { mayFollow, offenceOf } from './log/evidence.js';
export { type PersistentState, replayRecord } from './log/persistent-state.js';
export { type JournalRecord, journalRecordSchema, RecordError } from './log/records.js';
export type { Effects, Notice } from './output.js';
export type { Ring } from './ring.js';
export { gameIdOf, RingNode } from './ring-node.js';
export { DEFAULT_TIMINGS, type Timings } from './time/timers.js';
export type { Intent, Tamper } from './token/token-passing.js';
export { VERSION as PROTOCOL_VERSION } from './wire/datagram.js';
export { describeFrame } from './wire/describe.js';
export type { Content, Entry, LogPosition, NodeId } from './wire/entry.js';
export { type Counters, DROP_CAUSES, type Trace } from './wire/frame-transport.js';
export { canonicalJson, type Genesis } from './wire/genesis.js';
