/** A bot in a seat, and bots that step in for someone else: for a seat that was left, or for a player who idles. */

export { botPlayer, type Decide } from './bot-player.js';
export { withStandIns } from './stand-ins.js';
export { withTurnTimeout } from './turn-timeout.js';
