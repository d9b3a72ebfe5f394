import type { Reason } from '../reasons.js';
import type { Card, Happening, Seat } from './game.js';

/** In characters, of a `chat` event's text. */
export const MAX_CHAT_LENGTH = 200;

/**
 * An event that a game has named itself, which this floor only passes on. TypeScript cannot say "any name but the
 * node's own", and with `string` no test of `event` would narrow, so one placeholder stands for all such names.
 */
export interface GameEvent {
  event: '(a game event)';
}

/** The node and its bots act on these, so a game must not be able to fake them. */
const RESERVED = ['start', 'ring', 'relinking', 'disagreement', 'turn', 'turn_over', 'cheating', 'game_over'];

export function assertGameEvents(events: readonly Happening[], game: string): asserts events is readonly GameEvent[] {
  const taken = events.find(({ event }) => RESERVED.includes(event));
  if (taken) throw new Error(`${game} has an event "${taken.event}", which is the node's own. Rename it.`);
}

/** Every game tells this in the same form, and so does the table. */
export interface Elimination {
  event: 'eliminated';
  seat: Seat;
  reason: 'lives' | 'left' | 'absent';
}

/** Events that follow from the log: every node tells the same story, apart from `hand` and whispers. */
export type TableEvent =
  | GameEvent
  | Elimination
  | { event: 'ring'; members: Seat[]; epoch: string }
  | { event: 'shuffle'; dealer: Seat }
  | { event: 'end_shuffle'; dealer: Seat }
  | { event: 'hand'; cards: (Card | null)[] }
  /** How many deals were checked in full, and the numbers (from 1) of those for which a player's secret is missing. */
  | { event: 'audit'; audited: number; unaudited: number[] }
  /** `name`: of someone who watches with no seat in this game. `seat` is then -1. */
  | { event: 'chat'; seat: Seat; to: Seat | null; text: string; private: boolean; name?: string }
  /** Ends the game in place of `game_over`. `seat` is null where the cheat is not certain; it is then one of any `suspects`. */
  | { event: 'cheating'; seat: Seat | null; suspects?: Seat[]; reason: string; cause: Reason }
  | { event: 'game_over'; winners: Seat[]; digest: string };
