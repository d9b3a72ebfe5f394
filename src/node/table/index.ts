/**
 * The shell around a lobby, as the rest of node/ is around a peer: the port that it shares with its games, its timer,
 * and the file and folder that bring it back. discovery.ts is apart, so that only `host` and `join` load multicast.
 */

export { LobbyDriver } from './driver.js';
export { claimFolder, type TableFolder } from './folder.js';
export { Memory, type Pass } from './memory.js';
export { addressAt, TABLE_PORT, TablePort } from './port.js';
