// PandemicChess: doctors against the infected, on a 17 x 17 board. It has no cards and no secrets;
// the set-up and each chest's contents come from shared draws.

import type { Game, Input, Need, Seat, SeatView, Setup } from '../../../core/table/game.js';
import { WALLS } from './board.js';
import { movesOf } from './movement.js';
import { contentBounds } from './pickup.js';
import { chestBounds, pieceBounds, placeChests, placePieces } from './setup.js';
import {
  opposite,
  type PandemicEvent,
  type PandemicMove,
  type PandemicRules,
  type PandemicState,
  type PandemicStep,
  pandemicRules,
  sideOf,
} from './state.js';
import { andThen, finish, makeMove, pickUp, settle } from './turn.js';
import { type PandemicView, viewOf } from './view.js';

export type { Cell } from './board.js';
export { type Refusal, whyRefused } from './movement.js';
export type { PandemicEvent, PandemicMove, PandemicRules, PandemicState, Side } from './state.js';
export type { PandemicView } from './view.js';

const NAME = 'pandemic-chess';

export const pandemicChess: Game<PandemicState, PandemicMove, PandemicView, PandemicEvent, PandemicRules> = {
  name: NAME,
  summary: 'A board game for two: doctors race the infected to the boldo tea.',
  seatCounts: [2],
  inPlainSight: true,
  rules: pandemicRules,
  start,
  need,
  dealer: (state) => state.dealer,
  playedBy: (state, seat) => (seat === state.departed ? null : seat),
  moves(state, seat) {
    const next = need(state);
    return next.kind === 'move' && next.seats.includes(seat) ? movesOf(state, state.turn) : [];
  },
  apply,
  view: (state, seat) => viewOf(NAME, state, seat),
};

export function isPandemicView(view: SeatView | undefined): view is PandemicView {
  return view?.kind === 'pandemic';
}

function start({ seats, dealer, rules }: Setup<PandemicRules>): PandemicState {
  const [doctors, infected] = seats;
  if (doctors === undefined || infected === undefined || seats.length > 2) {
    throw new Error(`${NAME} needs 2 seats, not ${seats.length}`);
  }
  return {
    seats: { doctors, infected },
    dealer,
    walls: WALLS[rules.map],
    doctors: [],
    infected: [],
    chests: [],
    tea: { place: 'nowhere' },
    phase: 'placeChests',
    turn: 'doctors',
    movesMade: 0,
    quietMoves: 0,
    chestsEmptied: false,
    lastMove: null,
    departed: null,
    outcome: null,
  };
}

function need(state: PandemicState): Need {
  if (state.outcome) return { kind: 'over', winners: state.outcome.winner ? [state.seats[state.outcome.winner]] : [] };
  switch (state.phase) {
    case 'placeChests':
      return { kind: 'draw', bounds: chestBounds(state) };
    case 'placePieces':
      return { kind: 'draw', bounds: pieceBounds(state) };
    case 'openChests':
      return { kind: 'draw', bounds: contentBounds(state) };
    case 'move':
      return { kind: 'move', seats: [state.seats[state.turn]] };
  }
}

function apply(state: PandemicState, input: Input<PandemicMove>): PandemicStep {
  switch (input.kind) {
    case 'move':
      return makeMove(state, input.move);
    case 'drawn':
      return applyDraw(state, input.values);
    case 'leave':
      return forfeit(state, input.seat, input.reason);
    case 'dealt':
    case 'shown':
    case 'opened':
    case 'announced':
      throw new Error(`${NAME} never asks for "${input.kind}"`);
  }
}

function applyDraw(state: PandemicState, values: readonly number[]): PandemicStep {
  switch (state.phase) {
    case 'placeChests':
      return { state: { ...state, ...placeChests(state, values), phase: 'placePieces' }, events: [] };
    case 'placePieces':
      return andThen({ state: { ...state, ...placePieces(state, values) }, events: [{ event: 'board_set' }] }, pickUp);
    case 'openChests':
      return settle(state, values);
    case 'move':
      throw new Error(`${NAME} asked for a move, not a draw`);
  }
}

function forfeit(state: PandemicState, seat: Seat, reason: 'left' | 'absent'): PandemicStep {
  return andThen({ state: { ...state, departed: seat }, events: [{ event: 'eliminated', seat, reason }] }, (left) =>
    finish(left, { winner: opposite(sideOf(left, seat)), by: 'forfeit' }),
  );
}
