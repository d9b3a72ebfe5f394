import type { Seat } from './game.js';

/** Alternate seats are partners; the first seat of the ring is in team 0. */
export type Team = 0 | 1;

export const teamOf = (seats: readonly Seat[], seat: Seat): Team => (seats.indexOf(seat) % 2 === 0 ? 0 : 1);
export const otherTeam = (team: Team): Team => (team === 0 ? 1 : 0);

export function teamSeats(seats: readonly Seat[], team: Team): Seat[] {
  return seats.filter((seat) => teamOf(seats, seat) === team);
}

/** Null head to head. */
export function partnerOf(seats: readonly Seat[], seat: Seat): Seat | null {
  return teamSeats(seats, teamOf(seats, seat)).find((other) => other !== seat) ?? null;
}

/** Who has the hand after tricks with these winners: a team, nobody after three ties, or it is still open. */
export function handWinner(winners: readonly (Seat | null)[], seats: readonly Seat[]): Team | 'nobody' | 'open' {
  const teams = winners.flatMap((seat) => (seat === null ? [] : [teamOf(seats, seat)]));
  const [first, second, third] = teams;
  if (first === undefined) return winners.length === 3 ? 'nobody' : 'open';
  const anyTie = teams.length < winners.length;
  return anyTie || first === second ? first : (third ?? 'open');
}
