/**
 * A seat for a TrucoBotWars bot, which is a WebSocket server that we dial.
 *
 * messages.ts is the protocol's vocabulary, link.ts the socket with its limits, and player.ts sits in the seat and
 * settles what a bot's faults cost it. gateway.ts puts them together, for a series or for one seat of a node.
 */

export { BotLink } from './link.js';
export { BOTWARS_GAME } from './messages.js';
export { type BotFault, botwarsPlayer } from './player.js';
