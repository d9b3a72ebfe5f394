import type { Elimination } from '../../../core/table/events.js';
import type { Act, Happening, Seat } from '../../../core/table/game.js';
import { bySeat, seatsFrom } from '../../../core/table/seat-order.js';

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

/** Each seat gets its team's value. */
export function perSeat(seats: readonly Seat[], values: readonly [number, number]): Record<Seat, number> {
  return bySeat(seats, (seat) => values[teamOf(seats, seat)]);
}

interface Presence {
  readonly seats: readonly Seat[];
  readonly gone: readonly Seat[];
}

/** The seat's own node or, once that is gone, the next partner's. */
export function playedBy({ seats, gone }: Presence, seat: Seat): Seat | null {
  return seatsFrom(teamSeats(seats, teamOf(seats, seat)), seat).find((node) => !gone.includes(node)) ?? null;
}

export type Departure = Elimination | { event: 'stand_in'; seat: Seat; by: Seat };

/** The node `seat` goes, and a partner's takes over each seat that it played. */
export function departure(before: Presence, seat: Seat, reason: 'left' | 'absent'): Departure[] {
  const standIns = before.seats.flatMap((orphan): Departure[] => {
    const by = playedBy({ ...before, gone: [...before.gone, seat] }, orphan);
    return playedBy(before, orphan) === seat && by !== null ? [{ event: 'stand_in', seat: orphan, by }] : [];
  });
  return [{ event: 'eliminated', seat, reason }, ...standIns];
}

/** Who has the hand after tricks with these winners: a team, nobody after three ties, or it is still open. */
export function handWinner(winners: readonly (Seat | null)[], seats: readonly Seat[]): Team | 'nobody' | 'open' {
  const teams = winners.flatMap((seat) => (seat === null ? [] : [teamOf(seats, seat)]));
  const [first, second, third] = teams;
  if (first === undefined) return winners.length === 3 ? 'nobody' : 'open';
  const anyTie = teams.length < winners.length;
  return anyTie || first === second ? first : (third ?? 'open');
}

/** What a move or an event of either truco says aloud: its call, or else its name. */
export function wordOf(said: Act | Happening): string {
  if ('call' in said && typeof said.call === 'string') return said.call;
  return 'type' in said ? said.type : said.event;
}
