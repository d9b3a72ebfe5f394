/**
 * Seats for miniTruco clients, over their text protocol on TCP.
 *
 * server.ts and connection.ts keep the sockets, and hand each client to a `Host`: the lobby, with its rooms and a ring
 * for each match, or the single seat of a ring that is already there. In a game, narrator.ts turns one seat's reports
 * into lines, and seat.ts turns the client's lines into moves. gateway.ts joins all this to rings and bots.
 */

export type { Host } from './connection.js';
export { Lobby } from './lobby.js';
export type { PlayRing } from './match.js';
export { DEFAULT_PORT } from './protocol.js';
export { KEEPALIVE, type Listening, listen, type ServerOptions } from './server.js';
export { shownAs } from './showable.js';
export { SingleSeat } from './single-seat.js';
