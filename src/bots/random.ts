import type { Random } from '../core/random.js';

/** Any legal move, each as likely as the next. */
export function randomBot<Move>(_view: unknown, moves: readonly Move[], random: Random): Move {
  return random.pick(moves);
}
