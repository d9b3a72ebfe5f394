import type { Seat } from '../../../core/table/game.js';
import { highest } from '../../shared/rules/cards.js';
import { handWinner, type Team, teamOf } from '../../shared/rules/teams.js';
import { power } from './deck.js';
import type { Play } from './state.js';

/** Who played the highest card first, or null for a parda: opponents sharing it. */
export function trickWinner(seats: readonly Seat[], plays: readonly Pick<Play, 'seat' | 'card'>[]): Seat | null {
  const top = highest(plays, ({ card }) => power(card));
  const teams = new Set(top.map(({ seat }) => teamOf(seats, seat)));
  return teams.size === 1 ? (top[0]?.seat ?? null) : null;
}

/** The team that has the hand after tricks with these winners, or null while it is open. */
export function handTaker(seats: readonly Seat[], winners: readonly (Seat | null)[], mano: Seat): Team | null {
  const team = handWinner(winners, seats);
  if (team === 'nobody') return teamOf(seats, mano);
  return team === 'open' ? null : team;
}
