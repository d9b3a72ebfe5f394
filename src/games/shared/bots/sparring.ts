// Opponents with one habit, which a sound bot must punish. They choose their cards as `heuristic` does.

import type { Bot } from '../../../bots/bot.js';
import type { Act } from '../../../core/table/game.js';
import { wordOf } from '../rules/teams.js';

export const SPARRING_NAMES = ['always-raise', 'always-run'] as const;
export type SparringName = (typeof SPARRING_NAMES)[number];

const says = (move: Act, words: RegExp): boolean => words.test(wordOf(move));
const isRaise = (move: Act): boolean => says(move, /^(raise|truco|retruco|vale 4|.*envido|contraflor.*)$/);

export function sparringBot(name: SparringName, heuristic: Bot): Bot {
  const habit = (moves: readonly Act[]): Act | undefined =>
    name === 'always-raise'
      ? (moves.find(isRaise) ?? moves.find((move) => says(move, /^(accept|quiero)$/)))
      : moves.find((move) => says(move, /^(run|no quiero)$/));
  return (view, moves, random) => {
    // Who ran from every mão de 11 as well could never win, and would be no test.
    const isSpecialHand = 'phase' in view && view.phase === 'special';
    const quiet = moves.filter((move) => !isRaise(move));
    return (isSpecialHand ? undefined : habit(moves)) ?? heuristic(view, quiet, random);
  };
}
