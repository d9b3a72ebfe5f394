// A hand of fodinha in typed arrays, so that a playout allocates nothing, and the rules of thumb by which imagined
// players bid and play. Places count in bidding order. A card is its value: equal values tie.

import { memoized } from '../../../bots/search/memo.js';
import type { Sampler } from '../../../bots/search/sampler.js';
import type { Random } from '../../../core/random.js';
import type { Card } from '../../../core/table/game.js';
import { makeDeck, SUITS, strength, suitStrength } from '../../shared/rules/cards.js';
import { bindsLastBidder, type FodinhaView } from '../rules/index.js';

/** The two styles, and the share of strangers who have each. */
export const CAREFUL = 0;
export const CARELESS = 1;
export const STYLE_SHARES = [0.85, 0.15];

export const NO_PLACE = -1;
/** A player bids the tricks that it expects, rounded down a little more often than up. */
export const BID_LEAN = 0.07;
/** Thirteen ranks and four manilhas, each by suit. */
const VALUES = (13 + 4) * SUITS.length;
const MOST_PLACES = 8;

export function cardValue(view: FodinhaView, card: Card): number {
  const rank = strength(card, view);
  return view.rules.ties === 'suit' ? rank * SUITS.length + suitStrength(card, view) : rank;
}

/** The cards of one trick. */
export class Trick {
  laid = 0;
  /** Who takes it as it stands. */
  holder = NO_PLACE;
  /** The value to beat. */
  #bar = -1;
  readonly #values = new Int8Array(MOST_PLACES);
  readonly #places = new Int8Array(MOST_PLACES);
  readonly #copies = new Int8Array(VALUES);

  constructor(private readonly cancels: boolean) {}

  clear(): void {
    while (this.laid > 0) this.#copies[this.#values[--this.laid] ?? 0] = 0;
    this.holder = NO_PLACE;
    this.#bar = -1;
  }

  wouldLead(value: number): boolean {
    return value > this.#bar && this.#copies[value] === 0;
  }

  lay(place: number, value: number): void {
    const leads = this.wouldLead(value);
    this.#values[this.laid] = value;
    this.#places[this.laid++] = place;
    this.#copies[value] = (this.#copies[value] ?? 0) + 1;
    if (leads) {
      this.holder = place;
      this.#bar = value;
    } else if (value === this.#bar) {
      this.holder = NO_PLACE;
      if (this.cancels) this.#promote();
    }
  }

  /** The leading card was cancelled, so the best that stands alone takes over. */
  #promote(): void {
    this.#bar = -1;
    for (let at = 0; at < this.laid; at++) {
      const value = this.#values[at] ?? 0;
      if (value <= this.#bar || this.#copies[value] !== 1) continue;
      this.#bar = value;
      this.holder = this.#places[at] ?? NO_PLACE;
    }
  }
}

/** By rivals and value: the chance that none of them lays as high a card. */
const holdingChances = memoized(
  ({ game, rules, vira }: FodinhaView) => `${game}/${rules.ties}/${rules.suitOrder}/${rules.fixedManilhas}/${vira}`,
  (view) => {
    const deck = makeDeck(view.ranks).flatMap((card) => (card === view.vira ? [] : [cardValue(view, card)]));
    const beaten = (value: number): number => deck.filter((other) => other < value).length / (deck.length - 1);
    return Float64Array.from(
      { length: MOST_PLACES * VALUES },
      (_, at) => beaten(at % VALUES) ** Math.floor(at / VALUES),
    );
  },
);

/** How a player rates its own cards, knowing nothing of the others'. */
export class Judgement {
  readonly #holds: Float64Array;
  readonly #rivals: number;
  /** After `rate`: for each card, the squared error that laying it is expected to leave in the bid. */
  readonly costs: Float64Array;

  constructor(view: FodinhaView) {
    this.#rivals = view.living.length - 1;
    this.#holds = holdingChances(view);
    this.costs = new Float64Array(view.handSize);
  }

  expectedTricks(cards: Int8Array, from: number, count: number): number {
    let sum = 0;
    for (let at = from; at < from + count; at++) sum += this.#holds[this.#rivals * VALUES + (cards[at] ?? 0)] ?? 0;
    return sum;
  }

  /** Fills `costs`, but for a constant, for a player who `wants` more tricks. Returns the cheapest card's index. */
  rate(cards: Int8Array, from: number, count: number, wants: number, trick: Trick): number {
    const surplus = this.expectedTricks(cards, from, count) - wants;
    const { costs } = this;
    const holds = this.#holds;
    const laterRow = this.#rivals * VALUES;
    const nowRow = laterRow - trick.laid * VALUES;
    let best = 0;
    let least = Number.POSITIVE_INFINITY;
    for (let at = 0; at < count; at++) {
      const value = cards[from + at] ?? 0;
      const later = holds[laterRow + value] ?? 0;
      const now = trick.wouldLead(value) ? (holds[nowRow + value] ?? 0) : 0;
      const miss = surplus - later + now;
      const cost = miss * miss + now * (1 - now) - later * (1 - later);
      costs[at] = cost;
      if (cost >= least) continue;
      least = cost;
      best = at;
    }
    return best;
  }
}

/** What the rules allow a place to bid: from `least` to the hand's size, but not `barred`. */
export function bidLimits(view: FodinhaView, place: number, bidSoFar: number): { least: number; barred: number } {
  const isBound = bindsLastBidder(view) && place === view.living.length - 1;
  return { least: view.rules.zeroBid ? 0 : 1, barred: isBound ? view.handSize - bidSoFar : -1 };
}

export class Playout {
  /** `handSize` cells for each place, of which the first are its unplayed cards. */
  readonly #dealt: Int8Array;
  /** A draw for each cell, or -1 throughout for a place that plays with care. */
  readonly #whims: Float64Array;
  /** After `run`. */
  readonly bids: Int8Array;
  readonly won: Int8Array;
  readonly #view: FodinhaView;
  readonly #judgement: Judgement;
  readonly #hands: Int8Array;
  readonly #trick: Trick;
  readonly #start: { bids: number[]; won: number[]; leader: number; trick: number[] };

  constructor(view: FodinhaView, judgement: Judgement, own: Int8Array) {
    const { bidOrder, handSize } = view;
    this.#view = view;
    this.#judgement = judgement;
    this.#dealt = new Int8Array(bidOrder.length * handSize);
    this.#dealt.set(own, bidOrder.indexOf(view.seat) * handSize);
    this.#hands = new Int8Array(this.#dealt.length);
    this.#whims = new Float64Array(this.#dealt.length).fill(-1);
    this.bids = new Int8Array(bidOrder.length);
    this.won = new Int8Array(bidOrder.length);
    this.#trick = new Trick(view.rules.ties === 'cancel');
    this.#start = {
      bids: bidOrder.flatMap((seat) => view.bids[seat] ?? []),
      won: bidOrder.map((seat) => view.won[seat] ?? 0),
      leader: bidOrder.indexOf(view.playOrder[0] ?? view.seat),
      trick: view.trick.flatMap(({ card }) => (card === null ? [] : [cardValue(view, card)])),
    };
  }

  /** Takes up the sampler's deal, in which each place has `counts` cards. */
  deal(sampler: Sampler, counts: readonly number[], random: Random): void {
    for (let place = 0; place < counts.length; place++) {
      const [to, from] = [place * this.#view.handSize, sampler.from(place)];
      for (let at = 0; at < (counts[place] ?? 0); at++) {
        this.#dealt[to + at] = sampler.cards[from + at] ?? 0;
        this.#whims[to + at] = sampler.styles[place] === CARELESS ? random.fraction() : -1;
      }
    }
  }

  /** Plays the hand out after the viewer's `choice`: a bid, or the index of a card. */
  run(choice: number): void {
    const { handSize, tricks, phase } = this.#view;
    const places = this.bids.length;
    const trick = this.#trick;
    this.#hands.set(this.#dealt);
    this.#bid(choice);
    let forced = phase === 'bid' ? -1 : choice;
    let { leader } = this.#start;
    trick.clear();
    for (const value of this.#start.trick) trick.lay((leader + trick.laid) % places, value);
    for (let count = handSize - tricks.length; count > 0; count--) {
      for (; trick.laid < places; forced = -1) {
        const place = (leader + trick.laid) % places;
        const from = place * handSize;
        const at = from + (forced >= 0 ? forced : this.#pick(place, count));
        trick.lay(place, this.#hands[at] ?? 0);
        this.#hands[at] = this.#hands[from + count - 1] ?? 0;
      }
      if (trick.holder !== NO_PLACE) {
        leader = trick.holder;
        this.won[leader] = (this.won[leader] ?? 0) + 1;
      }
      trick.clear();
    }
  }

  #bid(choice: number): void {
    const { bids, won } = this.#start;
    let sum = 0;
    for (let place = 0; place < this.bids.length; place++) {
      const bid = bids[place] ?? (place === bids.length ? choice : this.#guessBid(place, sum));
      this.bids[place] = bid;
      this.won[place] = won[place] ?? 0;
      sum += bid;
    }
  }

  #guessBid(place: number, bidSoFar: number): number {
    const { handSize } = this.#view;
    const { least, barred } = bidLimits(this.#view, place, bidSoFar);
    const whim = this.#whims[place * handSize] ?? -1;
    const aim =
      whim >= 0
        ? whim * (handSize + 1) - 0.5
        : this.#judgement.expectedTricks(this.#hands, place * handSize, handSize) - BID_LEAN;
    const bid = Math.max(least, Math.round(aim));
    if (bid !== barred) return bid;
    return bid === least || (aim > bid && bid < handSize) ? bid + 1 : bid - 1;
  }

  #pick(place: number, count: number): number {
    if (count === 1) return 0;
    const from = place * this.#view.handSize;
    const whim = this.#whims[from + count - 1] ?? -1;
    if (whim >= 0) return Math.floor(whim * count);
    return this.#judgement.rate(
      this.#hands,
      from,
      count,
      (this.bids[place] ?? 0) - (this.won[place] ?? 0),
      this.#trick,
    );
  }
}
