import type { Seat } from '../../../core/table/game.js';
import { type CardOrder, highest, type PlayedCard, strength } from '../../shared/rules/cards.js';
import { teamOf } from '../../shared/rules/teams.js';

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
