/**
 * A table: a group of people and a running score, which outlives its games and has no server. Pure, like the ring.
 *
 *   door/       a short code becomes the table's key, with nothing to guess from in what is sent
 *   gossip/     every machine holds the same records (records.ts), and knows who is here
 *   situation   what those records say: members, host, seats (roster.ts, lineup.ts), and whether a game is on
 *   caller      on the host's machine, calls the next game; duty.ts tells each machine its part in it
 *   relay       the game's log, for those who watch
 *
 * The lobby plays nothing. Each game is a fresh ring, which hosting/table/ starts. docs/table.md explains it all.
 */

export { chatId } from './describe.js';
export { makeCode, readCode } from './door/code.js';
export { Joiner, type Progress } from './door/joiner.js';
export { type Duty, isSameDuty } from './duty.js';
export { Lobby, type LobbyOptions } from './lobby.js';
export type { Match, Person, Setup } from './records.js';
export { type Address, type Datagram, LOBBY_VERSION, secretsFrom, unwrap, wrap } from './wire.js';
