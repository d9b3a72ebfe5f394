// Brazilian truco: two teams, three tricks a hand, and a stake that either may raise.
// One engine, and a mode is data (rules.ts); needs.ts says what comes next, and apply.ts takes the answer.
import type { Act, Game, SeatView } from '../../../core/table/game.js';
import { playedBy } from '../../shared/rules/teams.js';
import { apply } from './apply.js';
import { moves, need } from './needs.js';
import { rulesSchema, TRUCO_MODES, type TrucoRules } from './rules.js';
import { firstHand, type TrucoEvent, type TrucoMove, type TrucoState } from './state.js';
import { type TrucoView, view } from './view.js';

export { handWinner, teamOf } from '../../shared/rules/teams.js';
export { trickWinner } from './tricks.js';
export type { TrucoEvent, TrucoMove, TrucoView };

export type TrucoGame = Game<TrucoState, TrucoMove, TrucoView, TrucoEvent, TrucoRules>;

export const TRUCO_GAMES: readonly TrucoGame[] = TRUCO_MODES.map((mode) => ({
  name: mode.name,
  summary: mode.summary,
  seatCounts: [2, 4],
  teams: true,
  rules: rulesSchema(mode),
  start: (setup) => firstHand(mode, setup),
  need,
  dealer: (state) => state.dealer,
  playedBy,
  moves,
  apply,
  view,
}));

/** Narrows the type of a move that a game listed. It does not validate one from outside. */
export function isTrucoMove(move: Act): move is TrucoMove {
  return ['play', 'raise', 'accept', 'run', 'give_up'].includes(move.type);
}

export function isTrucoView(view: SeatView | undefined): view is TrucoView {
  return view?.kind === 'truco';
}
