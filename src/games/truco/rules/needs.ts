import type { Need, Seat } from '../../../core/table/game.js';
import { makeDeck } from '../../shared/rules/cards.js';
import { announce } from '../../shared/rules/steps.js';
import { perSeat, type Team, teamOf, teamSeats } from '../../shared/rules/teams.js';
import {
  HAND_SIZE,
  isBlind,
  ladder,
  scoreAfter,
  seatToPlay,
  specialTeams,
  type TrucoMove,
  type TrucoState,
  trickTaker,
  viraSlot,
} from './state.js';

export function need(state: TrucoState): Need {
  const { phase, seats } = state;
  switch (phase.name) {
    case 'deal':
      return { kind: 'deal', deck: makeDeck(state.mode.ranks), readers: readers(state) };
    case 'vira':
      return { kind: 'open', slots: [viraSlot(state)] };
    case 'show':
      return showToPartners(state, phase.team);
    case 'special':
    case 'answer':
    case 'play':
      return { kind: 'move', seats: movers(state) };
    case 'open':
      return { kind: 'open', slots: [phase.slot] };
    case 'showdown':
      return { kind: 'open', slots: seats.flatMap((seat) => state.holdings[seat] ?? []) };
    case 'round_won':
      return announce({ type: phase.name, seat: trickTaker(state) });
    case 'end_play':
      return announce({ type: phase.name, ...phase.result });
    case 'update_hp':
      return announce({ type: phase.name, score: perSeat(seats, scoreAfter(state, phase.result)) });
    case 'over':
      return { kind: 'over', winners: teamSeats(seats, phase.team) };
  }
}

/** The seats that may move now. */
export function movers(state: TrucoState): readonly Seat[] {
  if ('waiting' in state.phase) return state.phase.waiting;
  return state.phase.name === 'play' ? [seatToPlay(state)] : [];
}

export function moves(state: TrucoState, seat: Seat): TrucoMove[] {
  if (!movers(state).includes(seat)) return [];
  if (state.phase.name === 'play') return turnMoves(state, seat);
  const mayCounter = state.phase.name === 'answer' && state.rules.counterRaise;
  return [{ type: 'accept' }, { type: 'run' }, ...(mayCounter ? raiseTo(state, state.rung + 2) : [])];
}

function turnMoves(state: TrucoState, seat: Seat): TrucoMove[] {
  const team = teamOf(state.seats, seat);
  const slots = state.holdings[seat] ?? [];
  const teamHasHidden = state.trick.some((play) => play.card === null && teamOf(state.seats, play.seat) === team);
  const legal = slots.map((slot): TrucoMove => ({ type: 'play', slot }));
  if (state.mode.faceDown && state.tricks.length > 0 && !teamHasHidden) {
    legal.push(...slots.map((slot): TrucoMove => ({ type: 'play', slot, faceDown: true })));
  }
  if (state.raisedBy !== team && specialTeams(state).length === 0) legal.push(...raiseTo(state, state.rung + 1));
  if (state.rules.giveUp) legal.push({ type: 'give_up' });
  return legal;
}

function raiseTo(state: TrucoState, rung: number): TrucoMove[] {
  const to = ladder(state).stakes[rung];
  return to === undefined ? [] : [{ type: 'raise', to }];
}

function readers(state: TrucoState): Seat[][] {
  const blind = isBlind(state);
  const held = state.seats.flatMap((seat) => Array.from({ length: HAND_SIZE }, () => (blind ? [] : [seat])));
  return state.mode.fixedManilhas ? held : [...held, []];
}

function showToPartners(state: TrucoState, team: Team): Need {
  const partners = teamSeats(state.seats, team);
  const shows = partners.flatMap((holder) =>
    (state.holdings[holder] ?? []).map((slot) => ({ slot, to: partners.filter((seat) => seat !== holder) })),
  );
  return { kind: 'show', shows };
}
