/**
 * One whole node: the ring and the table, its secrets, its automatic answers and its patience with absentees.
 * Pure, so the simulator runs the very code that ships. `node/` gives it a socket, a clock and a disk.
 */

import { describeFrame, type Trace } from '../ring/index.js';
import type { Seat } from '../table/game.js';
import { labelOf } from '../table/index.js';

export {
  DEFAULT_TIMINGS,
  DROP_CAUSES,
  type Effects,
  type Entry,
  type JournalRecord,
  journalRecordSchema,
  PROTOCOL_VERSION,
  RecordError,
  type Timings,
  type Trace,
} from '../ring/index.js';
export { type Applied, tableSettingsSchema } from '../table/index.js';
export { differences } from './differences.js';
export type { PeerEvent, Report, SeatControls, TableSettings, TurnEvent } from './events.js';
export type { Outcome } from './outcome.js';
export { Peer } from './peer.js';
export { reapply, retell, type Verdict, verifyRecords } from './replay.js';
export { makeSecrets, type Secrets, secretsSchema } from './secrets.js';

/** One frame in words, for `--trace`. */
export function describeTrace(trace: Trace, nameOf: (seat: Seat) => string): string {
  return describeFrame(trace, { nameOf, labelOf });
}
