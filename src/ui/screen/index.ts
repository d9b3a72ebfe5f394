/**
 * What a terminal and a browser table share: one seat's events at a pace that a person can follow, the ring's health,
 * the notices, the guard on input, and what lies on a card table.
 * Nothing here needs Node, or draws anything.
 */

export { type CardScene, type CardView, cardScene, type SeatScene } from './card-scene.js';
export { type Line, SeatFeed } from './feed.js';
export { HotSeat } from './hot-seat.js';
