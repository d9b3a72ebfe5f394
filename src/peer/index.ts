/**
 * One whole node: the ring and the table, its secrets, its automatic answers and its patience with absentees.
 * Pure, so the simulator runs the very code that ships. `runtime/` gives it a socket, a clock and a disk.
 */
import type { Seat } from '../games/game.js';
import { describeFrame, type Trace } from '../ring/index.js';
import { labelOf } from '../table/index.js';

export {
  type Counters,
  DEFAULT_TIMINGS,
  DROP_CAUSES,
  type Effects,
  type Entry,
  type Frame,
  type JournalRecord,
  journalRecordSchema,
  PROTOCOL_VERSION,
  RecordError,
  type Timings,
  type Trace,
} from '../ring/index.js';
export { tableSettingsSchema } from '../table/index.js';
export { differences } from './differences.js';
export type { PeerEvent, Report, SeatControls, TableSettings, TurnEvent } from './events.js';
export { retell, type Verdict, verifyRecords } from './hindsight.js';
export type { Outcome } from './outcome.js';
export { Peer, type PeerOptions } from './peer.js';
export { makeSecrets, type Secrets, secretsSchema } from './secrets.js';

/** One frame in words, for `--trace`. */
export function describeTrace(trace: Trace, nameOf: (seat: Seat) => string): string {
  return describeFrame(trace, { nameOf, labelOf });
}
