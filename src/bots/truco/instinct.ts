// How good a hand looks to whoever holds it, from its cards and the table alone. The search supposes that players bet
// and play by this. It is worked out on first use from fixed deals, so it is the same whatever was asked before.

import { seededRandom } from '../../games/random.js';
import { memoized } from '../search/memo.js';
import {
  cardsLeft,
  fromLeader,
  type Hand,
  isOver,
  laidOf,
  lay,
  leaderOf,
  levelAt,
  NOBODY,
  type Shape,
  sizeOf,
  type Table,
  takerOf,
  teamLeads,
  topOf,
  turnOf,
  withCard,
  without,
  wonFirstTrick,
} from './tricks.js';

/** A byte for each card, lowest first: the team's chance of the hand if it is laid now. Off turn, one byte for all. */
export type Hunch = number;

const DEALS = 1024;
const PLAYOUTS = 32;
const CERTAIN = 2 * PLAYOUTS;

export const chanceWith = (hunch: Hunch, at: number): number => ((hunch >> (8 * at)) & 255) / CERTAIN;
export const chanceOf = (hunch: Hunch): number => Math.max(hunch & 255, (hunch >> 8) & 255, hunch >> 16) / CERTAIN;

/** The lowest of the cards that look best. */
export function favourite(hunch: Hunch): number {
  const second = (hunch >> 8) & 255;
  if (hunch >> 16 > Math.max(hunch & 255, second)) return 2;
  return second > (hunch & 255) ? 1 : 0;
}

/** `deck` has the level of every card in play, lowest first. */
export const instinctFor = memoized(
  ({ places, tiesFavourMano }: Shape, deck: readonly number[]) => `${places}/${tiesFavourMano}/${deck}`,
  (shape, deck) => new Instinct({ ...shape, senior: null }, deck),
);

export class Instinct {
  readonly #shape: Shape;
  readonly #hunches = new Map<number, Hunch>();
  /** By deal, place and number of cards: a hand, and above its 12 bits the set of its levels that only one card has. */
  readonly #deals: Int32Array;
  readonly #hands: Int32Array;
  readonly #dealt: Int32Array;

  constructor(shape: Shape, deck: readonly number[]) {
    this.#shape = shape;
    this.#hands = new Int32Array(shape.places);
    this.#dealt = new Int32Array(shape.places);
    this.#deals = new Int32Array(DEALS * shape.places * 4);
    const random = seededRandom('instinct');
    const unique = deck.filter((level) => deck.indexOf(level) === deck.lastIndexOf(level));
    for (let deal = 0; deal < DEALS; deal++) {
      const cards = [...deck];
      for (let at = deal * shape.places * 4; at < (deal + 1) * shape.places * 4; at++) {
        if (at % 4 === 0) continue;
        const [level = 0] = cards.splice(Math.floor(random.fraction() * cards.length), 1);
        const fewer = this.#deals[at - 1] ?? 0;
        const mark = unique.includes(level) ? 4096 << level : 0;
        this.#deals[at] = (fewer & ~4095) | mark | withCard(fewer & 4095, level);
      }
    }
  }

  hunch(table: Table, place: number, hand: Hand): Hunch {
    const { places, tiesFavourMano } = this.#shape;
    if (tiesFavourMano) return this.#recall(table, place, hand);
    const offset = place - leaderOf(table);
    return this.#recall(fromLeader(table, places), offset < 0 ? offset + places : offset, hand);
  }

  #recall(table: Table, place: number, hand: Hand): Hunch {
    const key = (table << 15) | (place << 12) | hand;
    let hunch = this.#hunches.get(key);
    if (hunch === undefined) {
      hunch = this.#workOut(table, place, hand, Math.imul(key, 0x9e3779b1) >>> 22);
      this.#hunches.set(key, hunch);
    }
    return hunch;
  }

  #workOut(table: Table, place: number, hand: Hand, firstDeal: number): Hunch {
    const { places } = this.#shape;
    const onTurn = turnOf(table, places) === place;
    const seen = (1 << levelAt(hand, 0)) | (1 << levelAt(hand, 1)) | (1 << levelAt(hand, 2)) | (1 << topOf(table));
    let hunch = 0;
    for (let deal = firstDeal, played = 0; played < PLAYOUTS; deal = (deal + 1) % DEALS) {
      let marks = 0;
      for (let other = 0; other < places; other++) {
        const dealt =
          other === place ? hand : this.#deals[(deal * places + other) * 4 + cardsLeft(table, other, places)];
        marks |= (dealt ?? 0) >> 12;
        this.#dealt[other] = (dealt ?? 0) & 4095;
      }
      if (marks & seen) continue;
      played++;
      for (let at = 0; at < (onTurn ? sizeOf(hand) : 1); at++) {
        const taker = this.#playOut(table, onTurn ? at : -1);
        hunch += (taker === NOBODY ? 1 : taker === (place & 1) ? 2 : 0) << (8 * at);
      }
    }
    return hunch;
  }

  #playOut(start: Table, firstCard: number): number {
    const { places } = this.#shape;
    for (let place = 0; place < places; place++) this.#hands[place] = this.#dealt[place] ?? 0;
    let table = start;
    for (let chosen = firstCard; !isOver(table); chosen = -1) {
      const place = turnOf(table, places);
      const hand = this.#hands[place] ?? 0;
      const at = chosen >= 0 ? chosen : plainCard(table, place & 1, hand, laidOf(table) === places - 1);
      this.#hands[place] = without(hand, at);
      table = lay(this.#shape, table, levelAt(hand, at));
    }
    return takerOf(table);
  }
}

/** Goes for the trick with the highest card, or the cheapest if it is the last; otherwise throws the lowest away. */
function plainCard(table: Table, team: number, hand: Hand, isLast: boolean): number {
  const highest = sizeOf(hand) - 1;
  const needed = topOf(table) + (wonFirstTrick(table, team) ? 0 : 1);
  if (levelAt(hand, highest) < needed || (isLast && teamLeads(table, team))) return 0;
  if (!isLast) return highest;
  let at = 0;
  while (levelAt(hand, at) < needed) at++;
  return at;
}
