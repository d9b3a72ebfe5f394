import type { Bot } from '../../../bots/bot.js';
import { TrucoSearch } from '../../shared/bots/truco-search.js';
import type { TrucoMove, TrucoView } from '../rules/index.js';
import { trucoHeuristic } from './heuristic.js';
import { trucoOptions, trucoPosition } from './position.js';

/** `search` for one seat of Brazilian truco. */
export function trucoSearch(): Bot<TrucoView, TrucoMove> {
  const search = new TrucoSearch();
  return (view, moves, random, whispers) =>
    view.blind
      ? trucoHeuristic(view, moves, random)
      : search.decide(trucoPosition(view, whispers), trucoOptions(view, moves), random);
}
