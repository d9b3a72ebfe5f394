import type { Seat } from '../../../core/table/game.js';
import { preceded } from '../../shared/rules/steps.js';
import { departure, otherTeam, playedBy, type Team, teamOf, teamSeats } from '../../shared/rules/teams.js';
import { awardBet, openBet } from './betting.js';
import { type ArgentinoState, awardHand, type Next, teamAtTarget, withHand } from './state.js';

export function leave(before: ArgentinoState, seat: Seat, reason: 'left' | 'absent'): Next {
  return preceded(departure(before, seat, reason), goOnWithout({ ...before, gone: [...before.gone, seat] }, seat));
}

function goOnWithout(state: ArgentinoState, seat: Seat): Next {
  const team = otherTeam(teamOf(state.seats, seat));
  const { name } = state.phase;
  if (name === 'cheat') return { state, events: [] };
  if (playedBy(state, seat) === null) {
    return { state: { ...state, phase: { name: 'over', team } }, events: [] };
  }
  // The result is proved, and only waits to be announced.
  if (name === 'end_play' || name === 'update_hp') return { state, events: [] };
  const paid = forfeitBet(state, team);
  const betOnly = withHand(paid.state, { award: null });
  const lost = teamAtTarget(betOnly) === null ? awardHand(betOnly, team, 'forfeit') : betOnly;
  return { state: { ...lost, phase: { name: 'end_play' } }, events: paid.events };
}

/** No card can be opened now, so a bet that is open, or won on an unproved claim, goes to `team`, which stayed. */
function forfeitBet(state: ArgentinoState, team: Team): Next {
  // A flor counts from when it is sung, though its bet opens only once all have spoken.
  const singer = teamSeats(state.seats, team).find((seat) => state.hand.flors[seat]);
  const bet = state.hand.bet ?? (singer === undefined ? null : openBet('flor', 'flor', singer));
  const stands = bet?.award && (bet.award.team === team || (bet.kind === 'envido' && !bet.accepted));
  return !bet || stands ? { state, events: [] } : awardBet(state, bet, team);
}
