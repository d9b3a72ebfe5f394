import type { Seat } from './game.js';

/** All of `seats` in ring order, starting at `first`. */
export function seatsFrom(seats: readonly Seat[], first: Seat): Seat[] {
  const at = seats.indexOf(first);
  if (at < 0) throw new Error(`seat ${first} is not at the table`);
  return [...seats.slice(at), ...seats.slice(0, at)];
}

/** The first of `among` that follows `seat` round the ring; `seat` itself if there is no other. */
export function seatAfter(seats: readonly Seat[], seat: Seat, among: readonly Seat[] = seats): Seat {
  return seatsFrom(seats, seat).find((other) => other !== seat && among.includes(other)) ?? seat;
}

export function bySeat<T>(seats: readonly Seat[], value: (seat: Seat) => T): Record<Seat, T> {
  return Object.fromEntries(seats.map((seat) => [seat, value(seat)]));
}
