/**
 * All that the package exports, and each name is a lasting promise. `api/` holds the code, and docs/api.md the manual.
 */

export { joinRing, type RingHandle, type RingOptions } from './api/join-ring.js';
export { type Bot, playSeat, type SeatEvent, type SeatOptions, type SeatResult } from './api/play-seat.js';
export type { Random } from './core/random.js';
export type {
  Act,
  Card,
  Game,
  Happening,
  Input,
  Known,
  Need,
  Seat,
  SeatView,
  Setup,
  Slot,
  Step,
} from './core/table/game.js';
