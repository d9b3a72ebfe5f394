// The ways of playing truco that the betting base is trained on, taken from the games' own rules.

import { DECK, power } from '../../src/games/argentino/rules/deck.js';
import { levelsOf } from '../../src/games/shared/bots/tricks.js';
import { makeDeck, manilhasAbove, strength } from '../../src/games/shared/rules/cards.js';
import { TRUCO_MODES } from '../../src/games/truco/rules/rules.js';
import type { Variant } from './regret.js';

export function brazilian(name: string, places: number, mayCounter: boolean): Variant {
  const mode = TRUCO_MODES.find((one) => one.name === name);
  if (!mode) throw new Error(`${name} is no mode of Brazilian truco`);
  const order = { ranks: mode.ranks, manilhas: mode.fixedManilhas ?? manilhasAbove('Qo', mode.ranks) };
  const strengths = makeDeck(mode.ranks).map((card) => strength(card, order));
  return {
    shape: { places, tiesFavourMano: false, senior: null },
    deck: levelsOf(strengths.sort((a, b) => a - b)),
    stakes: mode.ladder.stakes,
    specialHand: mode.specialHand,
    target: 12,
    mayCounter,
  };
}

function argentine(places: number): Variant {
  const shape = { places, tiesFavourMano: true, senior: null };
  const deck = levelsOf(DECK.map(power));
  return { shape, deck, stakes: [1, 2, 3, 4], specialHand: false, target: 15, mayCounter: true };
}

/** Four players have more spots to learn than two, so they come up twice as often. */
export const VARIANTS: readonly Variant[] = [4, 4, 2].flatMap((places) => [
  ...['truco-paulista', 'truco-mineiro'].flatMap((name) => [true, false].map((may) => brazilian(name, places, may))),
  argentine(places),
]);
