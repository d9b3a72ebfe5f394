import type { Input, Known, Seat } from '../../../core/table/game.js';
import { openedCard } from '../../shared/rules/cards.js';
import { preceded } from '../../shared/rules/steps.js';
import { applyCall, declare } from './betting.js';
import { leave } from './leaving.js';
import { handResult, scoreBySeat } from './needs.js';
import { audit, endHand } from './proof.js';
import {
  type ArgentinoMove,
  type ArgentinoState,
  awardHand,
  FRESH_HAND,
  manoOf,
  type Next,
  scoreNow,
  teamAtTarget,
  withHand,
} from './state.js';
import { handTaker, trickWinner } from './tricks.js';

export function apply(state: ArgentinoState, input: Input<ArgentinoMove>): Next {
  switch (input.kind) {
    case 'dealt':
      return { state: { ...state, phase: { name: 'move' } }, events: [] };
    case 'move':
      return applyMove(state, input.seat, input.move);
    case 'opened':
      return applyOpened(state, input.cards);
    case 'announced':
      return applyAnnounced(state);
    case 'leave':
      return leave(state, input.seat, input.reason);
    case 'shown':
    case 'drawn':
      throw new Error(`Argentine truco never asks for "${input.kind}"`);
  }
}

function applyMove(state: ArgentinoState, seat: Seat, move: ArgentinoMove): Next {
  switch (move.type) {
    case 'play':
      return { state: { ...state, phase: { name: 'open', seat, slot: move.slot } }, events: [] };
    case 'call':
      return preceded([{ event: 'call', seat, call: move.call }], applyCall(state, seat, move.call));
    case 'tantos':
      return preceded([{ event: 'tantos', seat, tantos: move.tantos }], declare(state, seat, move.tantos));
  }
}

function applyOpened(before: ArgentinoState, cards: Known): Next {
  const state = withHand(before, { opened: { ...before.hand.opened, ...Object.fromEntries(cards) } });
  if (state.phase.name !== 'open') return audit(state);
  const { seat, slot } = state.phase;
  const card = openedCard(cards, slot);
  const trick = [...state.hand.trick, { seat, slot, card }];
  const name = trick.length === state.seats.length ? 'round_won' : 'move';
  return { state: { ...withHand(state, { trick }), phase: { name } }, events: [{ event: 'play', seat, card }] };
}

function applyAnnounced(state: ArgentinoState): Next {
  if (state.phase.name === 'round_won') return closeTrick(state);
  if (state.phase.name === 'end_play') {
    return { state: { ...state, phase: { name: 'update_hp' } }, events: [{ event: 'end_play', ...handResult(state) }] };
  }
  const team = teamAtTarget(state);
  const next: ArgentinoState =
    team === null
      ? { ...state, score: scoreNow(state), dealer: manoOf(state), hand: FRESH_HAND, phase: { name: 'deal' } }
      : { ...state, phase: { name: 'over', team } };
  return { state: next, events: [{ event: 'update_hp', score: scoreBySeat(state) }] };
}

function closeTrick(before: ArgentinoState): Next {
  const { seats, hand } = before;
  const winner = trickWinner(seats, hand.trick);
  const tricks = [...hand.tricks, { plays: hand.trick, winner }];
  const state: ArgentinoState = { ...withHand(before, { tricks, trick: [] }), phase: { name: 'move' } };
  const winners = tricks.map((trick) => trick.winner);
  const team = handTaker(seats, winners, manoOf(state));
  const next = team === null ? { state, events: [] } : endHand(awardHand(state, team, 'tricks'));
  return preceded([{ event: 'round_won', seat: winner }], next);
}
