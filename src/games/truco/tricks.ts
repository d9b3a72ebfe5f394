import { type CardOrder, highest, type PlayedCard, strength } from '../cards.js';
import type { Seat } from '../game.js';
import { teamOf } from '../teams.js';

/** The seat that takes these cards, or null if opponents share the highest. Of partners, the first in the ring. */
export function trickWinner(
  plays: readonly Pick<PlayedCard, 'seat' | 'card'>[],
  order: CardOrder,
  seats: readonly Seat[],
): Seat | null {
  const best = highest(plays, ({ card }) => strength(card, order)).map(({ seat }) => seat);
  const [first, ...rest] = seats.filter((seat) => best.includes(seat));
  if (first === undefined) return null;
  return rest.every((seat) => teamOf(seats, seat) === teamOf(seats, first)) ? first : null;
}
