/**
 * What a node keeps on disk so that a crash loses nothing: a journal and a file of secrets for each game and seat,
 * in a state directory that one process a seat may use. docs/journal.md gives the format.
 */

export { defaultStateDir, findJournals, type GameFiles, gameFilesOf, tableDir } from './layout.js';
export { blameLine, type Journal, JournalError, readJournal } from './reader.js';
export { readSecrets } from './secrets.js';
export { type OpenGame, SeatStore } from './store.js';
