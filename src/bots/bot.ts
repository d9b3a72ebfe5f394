import type { Random } from '../core/random.js';
import type { Act, Seat, SeatView } from '../core/table/game.js';

/** What another seat has whispered to a bot, and the bot's own view at the time. */
export interface Whisper<View = SeatView> {
  readonly seat: Seat;
  readonly text: string;
  readonly view: View;
}

/** What a bot tells its partners, once in the `hand` that it names. */
export interface Signal {
  readonly hand: string;
  readonly text: string;
  readonly to: readonly Seat[];
}

/** Chooses one of `moves`, which is never empty, from one seat's view and the latest whispers to it. */
export type Bot<View = SeatView, Move = Act> = (
  view: View,
  moves: readonly Move[],
  random: Random,
  whispers?: readonly Whisper<View>[],
) => Move;

/** The bots that every game has. `medium` is another name for `heuristic`, and `hard` for `search`. */
export const BOT_NAMES = ['easy', 'medium', 'hard', 'random', 'heuristic', 'search'] as const;
export type BotName = (typeof BOT_NAMES)[number];

export const searches = (name: BotName): boolean => name === 'search' || name === 'hard';
