// The abstraction of truco's betting. Every bet is a yes or a no, asked at a spot: the moment of the hand, the terms of
// the bet (its rung and what the score makes of it), and how good the cards look. A strategy is the odds of a yes.

import { firstTrickTied, laidOf, type Table, teamLeads, trickOf, wonFirstTrick } from './tricks.js';

/**
 * `raise` is asked on a player's turn. One who is raised is asked whether to `stay`, and if so whether to `counter`.
 * The last of a team to answer, whose no ends the hand, is asked the `last` two instead.
 */
export const ASK = { raise: 0, stay: 1, counter: 2, lastStay: 3, lastCounter: 4 } as const;
const ASKS = 5;

/** The chance of the hand at which each grade of cards begins. Grade 0 cannot win, and the highest cannot lose. */
export const GRADES: readonly number[] = [0, 0.005, 0.08, 0.16, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.84, 0.92, 0.99];
/** Where each class of a team's break-even chance begins. In class 0, running loses the game anyway. */
export const PRICES: readonly number[] = [0, 0.001, 0.2, 0.29, 0.42];
/** The first raise, the second, and any later one. */
const RUNGS = 3;
/** Seven standings of the tricks, by seven turns of a trick between teams and two head to head. */
const MOMENTS = 7 * 9;

/** The entries of one moment and terms, of one moment, and of a whole strategy. */
export const ROW = ASKS * GRADES.length;
export const PAGE = RUNGS * PRICES.length ** 2 * ROW;
export const SPOTS = MOMENTS * PAGE;

export interface Strategy {
  /** By `moment * stride + terms + entry`. */
  readonly odds: Float32Array;
  /** `PAGE`, or 0 for a strategy that is the same at every moment. */
  readonly stride: number;
}

const classOf = (bounds: readonly number[], value: number): number => bounds.findLastIndex((bound) => value >= bound);
const GRADE_AT = Int8Array.from({ length: 1001 }, (_, permille) => classOf(GRADES, permille / 1000));

/** From 0 to `MOMENTS`, as `team` sees the table. Six players count as four. */
export function momentOf(table: Table, team: number, places: number): number {
  const first = firstTrickTied(table) ? 0 : wonFirstTrick(table, team) ? 1 : 2;
  const standing = trickOf(table) === 0 ? 0 : 3 * trickOf(table) - 2 + first;
  const laid = laidOf(table) > 2 && places > 4 ? laidOf(table) - 2 : laidOf(table);
  if (places === 2) return 9 * standing + 7 + laid;
  return 9 * standing + (laid === 0 ? 0 : 2 * laid - Number(teamLeads(table, team)));
}

/** Where in a page the row for a raise above `rung` starts, by each team's break-even chance for staying in. */
export function termsOf(rung: number, ours: number, theirs: number): number {
  const prices = classOf(PRICES, ours) * PRICES.length + classOf(PRICES, theirs);
  return (Math.min(rung, RUNGS - 1) * PRICES.length ** 2 + prices) * ROW;
}

/** Where in a row the answer to `ask` is. */
export const entryOf = (ask: number, chance: number): number =>
  ask * GRADES.length + (GRADE_AT[(chance * 1000) | 0] ?? 0);

/** A spot in plain numbers. The chance and the two break-even chances are the middles of their classes. */
export interface Spot {
  readonly ask: number;
  readonly chance: number;
  readonly rung: number;
  readonly ourPrice: number;
  readonly theirPrice: number;
}

/** The strategy that follows one rule at every moment. */
export function strategyOf(rule: (spot: Spot) => number): Strategy {
  const middles = (bounds: readonly number[], end: number): number[] =>
    bounds.map((bound, at) => (at === 0 ? 0 : (bound + (bounds[at + 1] ?? end)) / 2));
  const [chances, prices] = [middles(GRADES, 1.01), middles(PRICES, 0.55)];
  const odds = new Float32Array(PAGE);
  for (let row = 0; row < PAGE / ROW; row++) {
    const rung = Math.floor(row / PRICES.length ** 2);
    const ourPrice = prices[Math.floor(row / PRICES.length) % PRICES.length] ?? 0;
    const theirPrice = prices[row % PRICES.length] ?? 0;
    for (let at = 0; at < ROW; at++) {
      const chance = chances[at % GRADES.length] ?? 0;
      odds[row * ROW + at] = rule({ ask: Math.floor(at / GRADES.length), chance, rung, ourPrice, theirPrice });
    }
  }
  return { odds, stride: 0 };
}

/** Where training says nothing: bet on good cards, and stay when the price is right. */
export const firstGuess = ({ ask, chance, ourPrice, theirPrice }: Spot): number =>
  ask === ASK.stay || ask === ASK.lastStay
    ? Number(ourPrice === 0 || chance > ourPrice + 0.2)
    : Number(theirPrice > 0 && (ourPrice === 0 || chance > 0.84));

/** As text, each of the odds is one digit in base 32, from `0` for never to `v` for always. */
export const ALWAYS = 31;
const ODDS_BY_CODE = Float32Array.from(
  { length: 128 },
  (_, code) => Number.parseInt(String.fromCharCode(code), 32) / ALWAYS,
);

/** A row is a line, which is empty if it is as `firstGuess` has it. */
export function readStrategy(text: string): Strategy {
  const rows = text.replaceAll(' ', '').split('\n');
  if (rows.length !== SPOTS / ROW) throw new Error(`a strategy has ${SPOTS / ROW} rows, not ${rows.length}`);
  const odds = new Float32Array(SPOTS);
  const guessed = strategyOf(firstGuess).odds;
  for (let moment = 0; moment < MOMENTS; moment++) odds.set(guessed, moment * PAGE);
  for (let row = 0; row < rows.length; row++) {
    const digits = rows[row] ?? '';
    for (let at = 0; at < digits.length; at++) odds[row * ROW + at] = ODDS_BY_CODE[digits.charCodeAt(at)] ?? 0;
  }
  return { odds, stride: PAGE };
}
