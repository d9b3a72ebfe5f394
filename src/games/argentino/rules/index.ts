// Argentine truco: tricks with a Spanish deck, the truco bet on them, and the envido or flor bet on suits.
// Counts are claimed in the open and proved by opening cards when the hand ends.

import type { Act, Game, SeatView } from '../../../core/table/game.js';
import { playedBy } from '../../shared/rules/teams.js';
import { apply } from './apply.js';
import { legalMoves } from './moves.js';
import { need } from './needs.js';
import {
  type ArgentinoEvent,
  type ArgentinoMove,
  type ArgentinoRules,
  type ArgentinoState,
  argentinoRules,
  FRESH_HAND,
} from './state.js';
import { type ArgentinoView, viewOf } from './view.js';

export type { Call } from './calls.js';
export { PALOS } from './deck.js';
export type { ArgentinoEvent, ArgentinoMove, ArgentinoRules, ArgentinoView };

const NAME = 'truco-argentino';
const CLAIMS: readonly string[] = ['flor', 'sin flor', 'son buenas'];

export const trucoArgentino: Game<ArgentinoState, ArgentinoMove, ArgentinoView, ArgentinoEvent, ArgentinoRules> = {
  name: NAME,
  summary: 'Argentine truco, with envido and an optional flor, to 30 points.',
  seatCounts: [2, 4, 6],
  usualSeats: 2,
  teams: true,
  rules: argentinoRules,
  start: (setup) => ({ ...setup, gone: [], score: [0, 0], phase: { name: 'deal' }, hand: FRESH_HAND }),
  need,
  dealer: (state) => state.dealer,
  playedBy,
  moves: legalMoves,
  isClaim: (move) => move.type === 'tantos' || (move.type === 'call' && CLAIMS.includes(move.call)),
  apply,
  view: (state, seat, known) => viewOf(NAME, state, seat, known),
};

export function isArgentinoMove(move: Act): move is ArgentinoMove {
  return ['play', 'call', 'tantos'].includes(move.type);
}

export function isArgentinoView(view: SeatView | undefined): view is ArgentinoView {
  return view?.kind === 'argentino';
}
