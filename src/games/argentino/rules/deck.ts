import type { Card } from '../../../core/table/game.js';
import { rankOf, suitOf } from '../../shared/rules/cards.js';

/** A card is its number and its suit's initial, such as `1e` or `12o`. */
export const PALOS = { o: 'oro', b: 'basto', e: 'espada', c: 'copa' } as const;
export const HAND_SIZE = 3;

const inEverySuit = (number: number): Card[] => Object.keys(PALOS).map((suit) => `${number}${suit}`);

/** Low to high; the cards of one row tie. */
const RANKING: readonly (readonly Card[])[] = [
  ...[4, 5, 6].map(inEverySuit),
  ['7b', '7c'],
  ...[10, 11, 12].map(inEverySuit),
  ['1o', '1c'],
  ...[2, 3].map(inEverySuit),
  ['7o'],
  ['7e'],
  ['1b'],
  ['1e'],
];

export const DECK: readonly Card[] = RANKING.flat();
const POWER = new Map(RANKING.flatMap((row, power) => row.map((card) => [card, power] as const)));

/** From 0 for a 4 to 13 for the 1 of espada. */
export function power(card: Card): number {
  const found = POWER.get(card);
  if (found === undefined) throw new Error(`${card} is not in the Spanish deck`);
  return found;
}

export function tantosOf(cards: readonly Card[]): number {
  const pairs = cards.flatMap((card, at) =>
    cards
      .slice(at + 1)
      .filter((other) => suitOf(other) === suitOf(card))
      .map((other) => 20 + pips(card) + pips(other)),
  );
  return Math.max(...cards.map(pips), ...pairs);
}

/** What a hand's flor is worth, or null if it has none. */
export function florOf(cards: readonly Card[]): number | null {
  return new Set(cards.map(suitOf)).size === 1 ? cards.reduce((sum, card) => sum + pips(card), 20) : null;
}

const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, at) => from + at);

/** Every count that some hand has. */
export const POSSIBLE_COUNTS = { envido: [...range(0, 7), ...range(20, 33)], flor: range(20, 38) } as const;

function pips(card: Card): number {
  const number = Number(rankOf(card));
  return number < 10 ? number : 0;
}
