/**
 * What a node keeps on disk so that a crash loses nothing: a journal and a file of secrets for each game and seat,
 * in a state directory that one process a seat may use. docs/journal.md gives the format.
 */

export { JournalError } from './files.js';
export { defaultStateDir, findJournals, gameFilesOf, othersOf } from './layout.js';
export { type Note, noteOf } from './notes.js';
export { blameLine, DamagedJournal, Journal, type Margin } from './reader.js';
export { readSecrets } from './secrets.js';
export { type OpenGame, SeatStore } from './store.js';
export { findTableDir } from './table-dir.js';
