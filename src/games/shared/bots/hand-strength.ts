// How good a hand looks to whoever holds it, from its cards and the table alone. It is worked out backwards from the
// last card, supposing that every other player lays the best of a few cards drawn afresh from the deck.

import { memoized } from '../../../bots/search/memo.js';
import {
  cardsLeft,
  fromLeader,
  type Hand,
  isOver,
  laidOf,
  lay,
  leaderOf,
  levelAt,
  manilhaAt,
  NOBODY,
  type Shape,
  shownManilhas,
  type Table,
  takerOf,
  teamLeads,
  topOf,
  trickOf,
  turnOf,
  withCard,
  without,
  withShown,
  ZAP,
} from './tricks.js';

/** Ten bits for each card, lowest first: the team's chance of the hand if it is laid now. Off turn, one for all. */
export type Estimate = number;

const CERTAIN = 1023;
const RECENT_BITS = 12;
const NO_ROW = new Int32Array();
/** By trick, of how many cards another player's is the best: when it needs the trick, and when its team leads. */
const DRAWS = { contesting: [1.8, 1.5, 1.15], ahead: [1.2, 1, 1.15] };

export const chanceWith = (estimate: Estimate, at: number): number => ((estimate >> (10 * at)) & CERTAIN) / CERTAIN;
const bestOf = (estimate: Estimate): number => Math.max(estimate & CERTAIN, (estimate >> 10) & CERTAIN, estimate >> 20);
export const chanceOf = (estimate: Estimate): number => bestOf(estimate) / CERTAIN;

/** The lowest of the cards that look best. */
export function favourite(estimate: Estimate): number {
  const second = (estimate >> 10) & CERTAIN;
  if (estimate >> 20 > Math.max(estimate & CERTAIN, second)) return 2;
  return second > (estimate & CERTAIN) ? 1 : 0;
}

/** Every hand, by its number of cards; `NUMBER` has each one's position in its list, and `MANILHAS` its set of those. */
const HANDS: Hand[][] = [[0]];
const NUMBER = new Int16Array(4096);
const MANILHAS = new Int8Array(4096);
for (let size = 1; size <= 3; size++) {
  const hands: Hand[] = [];
  for (const fewer of HANDS[size - 1] ?? []) {
    for (let level = ZAP; level >= Math.max(1, levelAt(fewer, Math.max(0, size - 2))); level--) {
      const hand = withCard(fewer, level);
      NUMBER[hand] = hands.push(hand) - 1;
      MANILHAS[hand] = (MANILHAS[fewer] ?? 0) | manilhaAt(level);
    }
  }
  HANDS.push(hands);
}

const LEVELS = Array.from({ length: ZAP + 1 }, (_, level) => level);
/** The rows of a hand that is over, when at most one card is left. */
const endRow = (chance: number): Int32Array => new Int32Array(ZAP).fill(chance * CERTAIN);
const ENDS = { lost: endRow(0), tied: endRow(0.5), won: endRow(1) };

/** `deck` has the level of every card in play. */
export const handStrengthFor = memoized(
  (places: number, deck: readonly number[]) => `${places}/${deck}`,
  (places, deck) => new HandStrength(places, deck),
);

export class HandStrength {
  readonly #shape: Shape;
  /** By table and place: the estimate of every hand that the place could hold there. */
  readonly #rows = new Map<number, Int32Array>();
  /** A turn asks for the same few rows thousands of times, and finds them here quicker than in the map. */
  readonly #recentKeys = new Int32Array(2 ** RECENT_BITS).fill(-1);
  readonly #recentRows = Array.from(this.#recentKeys, (): Int32Array => NO_ROW);
  /** As `DRAWS`, and then by level: the chance that another player's card is no higher. */
  readonly #atMost: Record<keyof typeof DRAWS, number[][]>;

  constructor(places: number, deck: readonly number[]) {
    this.#shape = { places, tiesFavourMano: false, senior: null };
    const shares = LEVELS.map((level) => deck.filter((other) => other <= level).length / deck.length);
    const bestOfSome = (draws: number): number[] => shares.map((share) => share ** draws);
    this.#atMost = { contesting: DRAWS.contesting.map(bestOfSome), ahead: DRAWS.ahead.map(bestOfSome) };
  }

  estimate(table: Table, place: number, hand: Hand): Estimate {
    const key = table * 8 + place;
    const slot = Math.imul(key, 0x9e3779b1) >>> (32 - RECENT_BITS);
    if (this.#recentKeys[slot] !== key) {
      this.#recentKeys[slot] = key;
      this.#recentRows[slot] = this.#row(table, place);
    }
    return this.#recentRows[slot]?.[NUMBER[hand] ?? 0] ?? 0;
  }

  #row(seen: Table, seenPlace: number): Int32Array {
    const { places } = this.#shape;
    // In the first trick and among six, the manilhas shown are left out: so the rows can be worked out within a turn.
    const table = fromLeader(trickOf(seen) === 0 || places > 4 ? withShown(seen, 0) : seen, places);
    const place = seenPlace - leaderOf(seen) + (seenPlace < leaderOf(seen) ? places : 0);
    let row = this.#rows.get(table * 8 + place);
    if (!row) {
      row = turnOf(table, places) === place ? this.#onTurn(table, place) : this.#offTurn(table, place);
      this.#rows.set(table * 8 + place, row);
    }
    return row;
  }

  #onTurn(table: Table, place: number): Int32Array {
    const size = cardsLeft(table, place, this.#shape.places);
    const hands = HANDS[size] ?? [];
    const after = LEVELS.map((level) => this.#after(table, place, level));
    const row = new Int32Array(hands.length);
    for (let number = 0; number < row.length; number++) {
      const hand = hands[number] ?? 0;
      for (let at = 0; at < size; at++) {
        const chance = bestOf(after[levelAt(hand, at)]?.[NUMBER[without(hand, at)] ?? 0] ?? 0);
        row[number] = (row[number] ?? 0) | (chance << (10 * at));
      }
    }
    return row;
  }

  #offTurn(table: Table, place: number): Int32Array {
    const hands = HANDS[cardsLeft(table, place, this.#shape.places)] ?? [];
    const atMost = this.#atMost[teamLeads(table, laidOf(table) & 1) ? 'ahead' : 'contesting'][trickOf(table)] ?? [];
    const gone = shownManilhas(table) | manilhaAt(topOf(table));
    const cards: NextCard[] = [];
    // All the cards below the top one come to the same.
    const lowest = Math.max(1, topOf(table) - 1);
    for (let level = lowest; level <= ZAP; level++) {
      const odds = (atMost[level] ?? 0) - (level === lowest ? 0 : (atMost[level - 1] ?? 0));
      const manilha = level === lowest ? 0 : manilhaAt(level);
      if (odds > 0 && !(manilha & gone)) cards.push({ odds, manilha, after: this.#after(table, place, level) });
    }
    return averaged(cards, hands);
  }

  /** The row of `place` once the player on turn has laid `level`. */
  #after(table: Table, place: number, level: number): Int32Array {
    const next = withShown(lay(this.#shape, table, level), shownManilhas(table));
    if (!isOver(next)) return this.#row(next, place);
    return takerOf(next) === NOBODY ? ENDS.tied : takerOf(next) === (place & 1) ? ENDS.won : ENDS.lost;
  }
}

/** A card that another player may lay next, and the row that follows it. */
interface NextCard {
  readonly odds: number;
  readonly manilha: number;
  readonly after: Int32Array;
}

/** For each hand, the mean over those cards that are not its own manilhas. */
function averaged(cards: readonly NextCard[], hands: readonly Hand[]): Int32Array {
  const row = new Int32Array(hands.length);
  for (let number = 0; number < row.length; number++) {
    const own = MANILHAS[hands[number] ?? 0] ?? 0;
    let sum = 0;
    let weight = 0;
    for (let at = 0; at < cards.length; at++) {
      const card = cards[at];
      if (!card || card.manilha & own) continue;
      sum += card.odds * chanceOf(card.after[number] ?? 0);
      weight += card.odds;
    }
    row[number] = Math.round((CERTAIN * sum) / weight);
  }
  return row;
}
