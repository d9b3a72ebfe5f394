import { preceded } from '../../shared/rules/steps.js';
import { contact, victory } from './contact.js';
import { movePiece, movesOf } from './movement.js';
import { chestsInReach, contentBounds, hideTea, openChests, takeLooseTea } from './pickup.js';
import {
  DRAW_AFTER_MOVES,
  type Outcome,
  opposite,
  type PandemicMove,
  type PandemicState,
  type PandemicStep,
  TEA_AFTER_MOVES,
} from './state.js';

const STALL: Outcome = { winner: null, by: 'stall' };

export function makeMove(state: PandemicState, move: PandemicMove): PandemicStep {
  const moved: PandemicState = {
    ...movePiece(state, move),
    turn: opposite(state.turn),
    movesMade: state.movesMade + 1,
    quietMoves: state.quietMoves + 1,
    lastMove: move,
  };
  const seat = state.seats[state.turn];
  return andThen({ state: moved, events: [{ event: 'piece_moved', seat, from: move.from, to: move.to }] }, pickUp);
}

/** Starts what follows a move or the set-up. It stops for a shared draw only if a chest's contents are uncertain. */
export function pickUp(state: PandemicState): PandemicStep {
  const uncertain = chestsInReach(state).length > 0 && contentBounds(state).some((bound) => bound > 1);
  return uncertain ? { state: { ...state, phase: 'openChests' }, events: [] } : settle(state, []);
}

/** Finishes what `pickUp` started, with the contents drawn. */
export function settle(state: PandemicState, contents: readonly number[]): PandemicStep {
  let step = andThen(openChests({ ...state, phase: 'move' }, contents), takeLooseTea);
  if (state.movesMade > 0) step = andThen(step, contact);
  if (step.events.some(({ event }) => event !== 'mask_lost')) {
    step = { ...step, state: { ...step.state, quietMoves: 0 } };
  }
  const outcome = victory(step.state) ?? (step.state.quietMoves >= DRAW_AFTER_MOVES ? STALL : null);
  if (outcome) return andThen(step, (settled) => finish(settled, outcome));
  if (state.movesMade === TEA_AFTER_MOVES) step = andThen(step, hideTea);
  return andThen(step, passIfStuck);
}

export function finish(state: PandemicState, outcome: Outcome): PandemicStep {
  return { state: { ...state, outcome }, events: [{ event: 'outcome', ...outcome }] };
}

export function andThen(first: PandemicStep, next: (state: PandemicState) => PandemicStep): PandemicStep {
  return preceded(first.events, next(first.state));
}

function passIfStuck(state: PandemicState): PandemicStep {
  if (movesOf(state, state.turn).length > 0) return { state, events: [] };
  const turn = opposite(state.turn);
  if (movesOf(state, turn).length === 0) return finish(state, STALL);
  return { state: { ...state, turn }, events: [{ event: 'turn_passed', seat: state.seats[state.turn] }] };
}
