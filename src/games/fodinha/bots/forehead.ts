// The hand in which we see every card but our own. Those who bid before us saw ours, so their bids tell of it.

import { softStep } from '../../../bots/search/opponent-model.js';
import { unseenCards } from '../../shared/rules/cards.js';
import type { FodinhaView } from '../rules/index.js';
import { bidLimits, CARELESS, cardValue, Trick } from './playout.js';
import { worthOfHand } from './worth.js';

const SOFTNESS = 0.06;

/** The bid, 0 or 1, that is worth more over every card that ours may be. */
export function foreheadBid(view: FodinhaView, reads: readonly (readonly number[])[]): number {
  const { bidOrder } = view;
  const me = bidOrder.indexOf(view.seat);
  const unseen = unseenCards(view).map((card) => cardValue(view, card));
  const seen = bidOrder
    .map((seat) => view.hands[seat]?.[0]?.card ?? null)
    .map((card) => (card ? cardValue(view, card) : 0));
  const trick = new Trick(view.rules.ties === 'cancel');
  const worth = worthOfHand(view);
  let gainOfOne = 0;

  /** Who takes the trick, if `place` has `value` instead. */
  const taker = (cards: readonly number[], place: number, value: number): number => {
    trick.clear();
    for (let at = 0; at < cards.length; at++) trick.lay(at, at === place ? value : (cards[at] ?? 0));
    return trick.holder;
  };

  for (const [index, ours] of unseen.entries()) {
    const cards = seen.with(me, ours);
    let weight = 1;
    const expected = bidOrder.map((seat, place) => {
      if (place === me) return 0;
      const possible = unseen.with(index, cards[place] ?? 0);
      const chance = possible.filter((value) => taker(cards, place, value) === place).length / possible.length;
      const careless = reads[place]?.[CARELESS] ?? 0;
      const bidsOne = careless / 2 + (1 - careless) * softStep(chance - 0.5, SOFTNESS);
      const bid = view.bids[seat];
      if (bid !== undefined) weight *= bid === 1 ? bidsOne : 1 - bidsOne;
      return bid ?? Math.round(bidsOne);
    });
    const winner = taker(cards, me, ours);
    const won = cards.map((_, place) => Number(place === winner));
    gainOfOne += weight * (worth(lawful(view, expected.with(me, 1)), won) - worth(lawful(view, expected), won));
  }
  return gainOfOne > 0 ? 1 : 0;
}

/** The same bids, with the last one changed if the last-bidder rule denies it. */
function lawful(view: FodinhaView, bids: readonly number[]): readonly number[] {
  const bidSoFar = bids.slice(0, -1).reduce((sum, bid) => sum + bid, 0);
  const { barred } = bidLimits(view, bids.length - 1, bidSoFar);
  return bids.at(-1) === barred ? bids.with(-1, 1 - barred) : bids;
}
