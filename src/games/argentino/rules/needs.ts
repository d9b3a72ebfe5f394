import type { Need, Seat } from '../../../core/table/game.js';
import { announce } from '../../shared/rules/steps.js';
import { perSeat, teamSeats } from '../../shared/rules/teams.js';
import { DECK } from './deck.js';
import { question } from './moves.js';
import { slotsToProve } from './proof.js';
import { type ArgentinoState, type HandResult, scoreNow, slotsOf } from './state.js';
import { trickWinner } from './tricks.js';

export function need(state: ArgentinoState): Need {
  const { phase, seats } = state;
  switch (phase.name) {
    case 'deal':
      return { kind: 'deal', deck: DECK, readers: seats.flatMap((seat) => slotsOf(state, seat).map(() => [seat])) };
    case 'move':
      return { kind: 'move', seats: question(state).seats };
    case 'open':
      return { kind: 'open', slots: [phase.slot] };
    case 'prove':
      return { kind: 'open', slots: slotsToProve(state) };
    case 'round_won':
      return announce({ type: phase.name, seat: trickWinner(seats, state.hand.trick) });
    case 'end_play':
      return announce({ type: phase.name, ...handResult(state) });
    case 'update_hp':
      return announce({ type: phase.name, score: scoreBySeat(state) });
    case 'cheat':
      return { kind: 'cheat', seat: phase.seat, reason: phase.words.en, words: phase.words };
    case 'over':
      return { kind: 'over', winners: teamSeats(seats, phase.team) };
  }
}

export function handResult({ seats, hand: { award } }: ArgentinoState): HandResult {
  if (!award) return { winners: [], points: 0, by: 'bet' };
  return { winners: teamSeats(seats, award.team), points: award.points, by: award.by };
}

/** Each seat has its team's points. */
export function scoreBySeat(state: ArgentinoState): Record<Seat, number> {
  return perSeat(state.seats, scoreNow(state));
}
