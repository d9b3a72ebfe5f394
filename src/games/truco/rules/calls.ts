import type { Seat, Step } from '../../../core/table/game.js';
import { otherTeam, teamOf, teamSeats } from '../../shared/rules/teams.js';
import { award, ladder, stakeAt, type TrucoCall, type TrucoEvent, type TrucoMove, type TrucoState } from './state.js';

/** Applies a move that is spoken rather than played. */
export function called(
  state: TrucoState,
  seat: Seat,
  type: Exclude<TrucoMove['type'], 'play'>,
): Step<TrucoState, TrucoEvent> {
  const { phase, seats } = state;
  const opponents = otherTeam(teamOf(seats, seat));
  const say = (next: TrucoState, call: TrucoCall): Step<TrucoState, TrucoEvent> => ({
    state: { ...next, calls: [...state.calls, call] },
    events: [call],
  });
  const accepted = { ...state, rung: state.rung + 1, raisedBy: phase.name === 'answer' ? opponents : null };

  switch (type) {
    case 'raise': {
      const from = phase.name === 'answer' ? accepted : state;
      const to = stakeAt(state, from.rung + 1);
      const call = ladder(state).calls[from.rung] ?? String(to);
      const waiting = teamSeats(seats, opponents);
      return say({ ...from, phase: { name: 'answer', team: opponents, waiting } }, { event: type, seat, to, call });
    }
    case 'accept':
      return say({ ...accepted, phase: { name: 'play' } }, { event: type, seat, stake: stakeAt(state, accepted.rung) });
    case 'run': {
      if (!('waiting' in phase)) throw new Error(`nothing to run from during "${phase.name}"`);
      const waiting = phase.waiting.filter((other) => other !== seat);
      const next = waiting.length > 0 ? { ...state, phase: { ...phase, waiting } } : award(state, opponents, type);
      return say(next, { event: type, seat });
    }
    case 'give_up':
      return say(award(state, opponents, type), { event: type, seat });
  }
}
