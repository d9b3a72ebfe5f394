import type { Random } from '../games/random.js';

/** Chooses one of `moves`, which is never empty, from one seat's view alone. */
export type Bot<View, Move> = (view: View, moves: readonly Move[], random: Random) => Move;
