/**
 * What a terminal and a browser table share: one seat's events at a pace that a person can follow, the ring's health,
 * and what lies on a card table. Nothing here needs Node, or draws anything.
 */

export { type CardScene, cardScene, type SeatScene } from './card-scene.js';
export { type FeedOptions, type Line, SeatFeed } from './feed.js';
export { Keyboard } from './keyboard.js';
