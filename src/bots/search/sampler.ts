// What every `search` bot shares: imagining the hidden cards, and each player's style, in proportion to how well they
// explain what that player has done. A place is a seat's index in whatever order the caller likes.

import type { Random } from '../../core/random.js';

export interface HiddenCards {
  /** The cards whose place is unknown, as small integers. */
  readonly cards: readonly number[];
  /** How many of them each place has. The rest were not dealt. */
  readonly counts: readonly number[];
  /** Each place's chance of having each style, before this hand. */
  readonly priors: readonly (readonly number[])[];
  /** Multiplies each style's `odds` by the chance of the place's actions, had it the cards that start at `from`. */
  weigh(place: number, cards: Int8Array, from: number, odds: Float64Array): void;
}

interface Pile {
  readonly place: number;
  readonly from: number;
  readonly count: number;
  /** By style, for the cards it has now; `trial` is for the cards proposed. */
  odds: Float64Array;
  trial: Float64Array;
  weight: number;
  readonly styleTally: Float64Array;
}

const MOST_SWAPS = 3;
/** Warming up goes on past the least while some pile is all but impossible, as one that belies a claim is. */
const WARM_UP = { least: 8, most: 400, impossible: 1e-9 };

/** A Metropolis chain over deals: it swaps a few cards between two piles, and mostly keeps what explains more. */
export class Sampler {
  /** Each place's cards in turn, then those not dealt. */
  readonly cards: Int8Array;
  /** The style drawn for each place in this deal. */
  readonly styles: Int8Array;
  readonly #hidden: HiddenCards;
  readonly #random: Random;
  readonly #piles: Pile[];
  readonly #pileAt: Pile[];
  readonly #swapped = new Int8Array(2 * MOST_SWAPS);
  #deals = 0;

  constructor(hidden: HiddenCards, random: Random) {
    this.#hidden = hidden;
    this.#random = random;
    this.cards = new Int8Array(hidden.cards);
    for (let at = this.cards.length - 1; at > 0; at--) this.#exchange(at, this.#below(at + 1));
    this.styles = new Int8Array(hidden.counts.length);
    const undealt = hidden.counts.reduce((left, count) => left - count, hidden.cards.length);
    let next = 0;
    this.#piles = [...hidden.counts, undealt].map((count, place) => {
      const byStyle = (): Float64Array => new Float64Array(hidden.priors[place]?.length ?? 0);
      next += count;
      return { place, from: next - count, count, odds: byStyle(), trial: byStyle(), weight: 1, styleTally: byStyle() };
    });
    this.#pileAt = this.#piles.flatMap((pile) => Array<Pile>(pile.count).fill(pile));
    for (const pile of this.#piles) keep(pile, this.#try(pile));
    const isCold = (): boolean => this.#piles.some(({ weight }) => weight < WARM_UP.impossible);
    for (let sweep = 0; sweep < WARM_UP.least || (sweep < WARM_UP.most && isCold()); sweep++) this.#sweep();
  }

  /** Where a place's cards start in `cards`. */
  from(place: number): number {
    return this.#piles[place]?.from ?? 0;
  }

  /** Moves on to another deal, which is less like the last for more `sweeps`. */
  next(sweeps = 1): void {
    for (let sweep = 0; sweep < sweeps; sweep++) this.#sweep();
    this.#deals++;
    for (const { place, odds, weight, styleTally } of this.#piles) {
      let draw = this.#random.fraction();
      for (let style = 0; style < odds.length; style++) {
        const chance = (odds[style] ?? 0) / weight;
        styleTally[style] = (styleTally[style] ?? 0) + chance;
        if (draw >= 0) this.styles[place] = style;
        draw -= chance;
      }
    }
  }

  /** Each place's chance of having each style, over the deals so far. */
  posteriors(): number[][] {
    return this.#piles.slice(0, -1).map(({ styleTally }) => Array.from(styleTally, (sum) => sum / this.#deals));
  }

  #sweep(): void {
    for (let place = 0; place < this.styles.length; place++) {
      const pile = this.#piles[place];
      if (pile && pile.count > 0) this.#propose(pile);
    }
  }

  #propose(pile: Pile): void {
    const outside = this.#below(this.cards.length - pile.count);
    const other = this.#pileAt[outside < pile.from ? outside : outside + pile.count];
    if (!other) return;
    const swaps = 1 + this.#below(Math.min(MOST_SWAPS, pile.count + 1));
    for (let swap = 0; swap < swaps; swap++) {
      this.#swapped[2 * swap] = pile.from + this.#below(pile.count);
      this.#swapped[2 * swap + 1] = other.from + this.#below(other.count);
      this.#swap(swap);
    }
    const weight = this.#try(pile);
    const otherWeight = this.#try(other);
    if (this.#random.fraction() * pile.weight * other.weight < weight * otherWeight) {
      keep(pile, weight);
      keep(other, otherWeight);
    } else for (let swap = swaps - 1; swap >= 0; swap--) this.#swap(swap);
  }

  #try({ place, from, trial }: Pile): number {
    const prior = this.#hidden.priors[place];
    if (!prior) return 1;
    for (let style = 0; style < trial.length; style++) trial[style] = prior[style] ?? 0;
    this.#hidden.weigh(place, this.cards, from, trial);
    let weight = 0;
    for (let style = 0; style < trial.length; style++) weight += trial[style] ?? 0;
    return weight;
  }

  #swap(swap: number): void {
    this.#exchange(this.#swapped[2 * swap] ?? 0, this.#swapped[2 * swap + 1] ?? 0);
  }

  #exchange(one: number, other: number): void {
    const card = this.cards[one] ?? 0;
    this.cards[one] = this.cards[other] ?? 0;
    this.cards[other] = card;
  }

  #below(bound: number): number {
    return Math.floor(this.#random.fraction() * bound);
  }
}

function keep(pile: Pile, weight: number): void {
  const { odds, trial } = pile;
  pile.odds = trial;
  pile.trial = odds;
  pile.weight = weight;
}
