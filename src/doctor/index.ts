/**
 * Why a table does not start: which seats answer, which links carry datagrams, and whose settings differ.
 *
 * A survey sends probes along routes through the seats (survey.ts). Which of them come back tells the state of each
 * link (evidence.ts). hints.ts turns that into advice, for the report of `anel doctor` and for a node that is waiting
 * (waiting.ts, which a node imports by itself, to start sooner).
 */
export { type Examination, examine } from './examine.js';
export { loopbackHints } from './hints.js';
export { reportLines, seatLines } from './report.js';
export { literalSeats } from './table.js';
