import type { Seat } from '../../../core/table/game.js';
import { type CardOrder, highest, type PlayedCard, SUITS, strength, suitStrength } from '../../shared/rules/cards.js';
import type { FodinhaRules } from './rules.js';

/** The seat that takes these cards, or null for a draw. */
export function trickWinner(
  plays: readonly Pick<PlayedCard, 'seat' | 'card'>[],
  order: CardOrder,
  ties: FodinhaRules['ties'],
): Seat | null {
  const ranked = plays.map(({ seat, card }) => {
    const suit = ties === 'suit' && card !== null ? suitStrength(card, order) : 0;
    return { seat, value: strength(card, order) * SUITS.length + suit };
  });
  const standing =
    ties === 'cancel'
      ? ranked.filter((play) => !ranked.some((other) => other !== play && other.value === play.value))
      : ranked;
  const [best, equal] = highest(standing, ({ value }) => value);
  return best && !equal ? best.seat : null;
}

export function livesLost(bid: number, won: number, penalty: FodinhaRules['penalty']): number {
  const miss = Math.abs(bid - won);
  return penalty === 'one' ? Math.min(miss, 1) : miss;
}
