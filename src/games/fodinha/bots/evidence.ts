// What each player's bid and cards so far say of the cards that it still holds, and of whether it plays with care.

import type { HiddenCards } from '../../../bots/search/sampler.js';
import { unseenCards } from '../../shared/rules/cards.js';
import type { FodinhaView } from '../rules/index.js';
import { BID_LEAN, bidLimits, CAREFUL, CARELESS, cardValue, type Judgement, Trick } from './playout.js';

/** How far a careful player strays from the rule of thumb, and how often it ignores it. */
const BID = { spread: 0.22, spreadACard: 0.025, slips: 0.04 };
const CARD = { softness: 0.08, slips: 0.08 };

interface Conduct {
  readonly bid: { readonly made: number; readonly legal: readonly number[] } | null;
  /** The latest first, each with the trick as the player saw it. */
  readonly plays: { readonly value: number; readonly wants: number; readonly trick: Trick }[];
}

export class Evidence implements HiddenCards {
  readonly cards: number[];
  readonly counts: number[];
  readonly #conduct: (Conduct | null)[];
  readonly #hand: Int8Array;

  constructor(
    view: FodinhaView,
    readonly priors: readonly (readonly number[])[],
    private readonly judgement: Judgement,
  ) {
    this.cards = unseenCards(view).map((card) => cardValue(view, card));
    this.counts = view.bidOrder.map((seat) => (seat === view.seat ? 0 : (view.hands[seat]?.length ?? 0)));
    this.#conduct = view.bidOrder.map((seat, place) => (seat === view.seat ? null : conductOf(view, seat, place)));
    this.#hand = new Int8Array(view.handSize);
  }

  weigh(place: number, cards: Int8Array, from: number, odds: Float64Array): void {
    const conduct = this.#conduct[place];
    if (!conduct?.bid) return;
    const hand = this.#hand;
    let count = this.counts[place] ?? 0;
    for (let at = 0; at < count; at++) hand[at] = cards[from + at] ?? 0;
    let careful = 1;
    let careless = 1 / conduct.bid.legal.length;
    for (const { value, wants, trick } of conduct.plays) {
      hand[count++] = value;
      const { costs } = this.judgement;
      const least = costs[this.judgement.rate(hand, 0, count, wants, trick)] ?? 0;
      let total = 0;
      let appeal = 0;
      for (let at = 0; at < count; at++) {
        appeal = Math.exp((least - (costs[at] ?? 0)) / CARD.softness);
        total += appeal;
      }
      careful *= CARD.slips / count + ((1 - CARD.slips) * appeal) / total;
      careless /= count;
    }
    odds[CAREFUL] = (odds[CAREFUL] ?? 0) * careful * this.#bidOdds(conduct.bid.made, conduct.bid.legal);
    odds[CARELESS] = (odds[CARELESS] ?? 0) * careless;
  }

  #bidOdds(made: number, legal: readonly number[]): number {
    const size = this.#hand.length;
    const aim = this.judgement.expectedTricks(this.#hand, 0, size) - BID_LEAN;
    const spread = BID.spread + BID.spreadACard * size;
    let total = Number.MIN_VALUE;
    let chosen = 0;
    for (const bid of legal) {
      const appeal = Math.exp(-0.5 * ((bid - aim) / spread) ** 2);
      total += appeal;
      if (bid === made) chosen = appeal;
    }
    return BID.slips / legal.length + ((1 - BID.slips) * chosen) / total;
  }
}

function conductOf(view: FodinhaView, seat: number, place: number): Conduct {
  const made = view.bids[seat];
  if (made === undefined) return { bid: null, plays: [] };
  const bidSoFar = view.bidOrder.slice(0, place).reduce((sum, other) => sum + (view.bids[other] ?? 0), 0);
  const { least, barred } = bidLimits(view, place, bidSoFar);
  const legal = [...Array(view.handSize + 1).keys()].filter((bid) => bid >= least && bid !== barred);
  const plays: Conduct['plays'] = [];
  let wants = made;
  for (const { plays: laid, winner } of [...view.tricks, { plays: view.trick, winner: null }]) {
    const trick = new Trick(view.rules.ties === 'cancel');
    for (const { seat: player, card } of laid) {
      const value = card === null ? 0 : cardValue(view, card);
      if (player === seat) {
        plays.unshift({ value, wants, trick });
        break;
      }
      trick.lay(0, value);
    }
    if (winner === seat) wants--;
  }
  return { bid: { made, legal }, plays };
}
