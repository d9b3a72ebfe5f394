// The cards of one deal, played to the end with nobody running. Bets do not change which card a player likes, so the
// betting can then be worked out along this one line, with exact odds instead of dice.

import { HABIT, type Habit, habitualCard, NO_RULE } from './habits.js';
import { chanceOf, favourite, type HandStrength } from './hand-strength.js';
import { isOver, lay, levelAt, type Shape, sizeOf, type Table, takerOf, turnOf, without } from './tricks.js';

const MOST_STEPS = 19;

/** Step 0 is the table at the start, and each card laid is a step more. */
export class Line {
  /** The number of cards laid. */
  length = 0;
  taker = 0;
  /** By place. A whim is a number in [0, 1), from which a careless player picks its cards. */
  readonly habits: Habit[];
  readonly whims: Float64Array;
  readonly #tables = new Int32Array(MOST_STEPS);
  readonly #hands: Int32Array;
  /** Below 0 until it is asked for. */
  readonly #chances: Float64Array;

  constructor(
    private readonly shape: Shape,
    private readonly handStrength: HandStrength,
  ) {
    this.whims = new Float64Array(shape.places);
    this.habits = Array.from(this.whims, () => HABIT.careful);
    this.#hands = new Int32Array(MOST_STEPS * shape.places);
    this.#chances = new Float64Array(MOST_STEPS * shape.places);
  }

  /** `hands` are by place. `firstCard` is the position in its hand of the card laid first, if that is given. */
  play(start: Table, hands: Int32Array, firstCard?: number): void {
    const { places } = this.shape;
    for (let place = 0; place < places; place++) this.#hands[place] = hands[place] ?? 0;
    let [table, step] = [start, 0];
    for (; !isOver(table); step++) {
      const [place, from] = [turnOf(table, places), step * places];
      const hand = this.#hands[from + place] ?? 0;
      const estimate = this.handStrength.estimate(table, place, hand);
      const habit = this.habits[place] ?? HABIT.careful;
      const habitual =
        habit === HABIT.careless
          ? Math.floor((this.whims[place] ?? 0) * 6) % sizeOf(hand)
          : habitualCard(habit, table, hand, places);
      const liked = habitual === NO_RULE ? favourite(estimate) : habitual;
      const at = step === 0 ? (firstCard ?? liked) : liked;
      for (let other = 0; other < places; other++) {
        this.#hands[from + places + other] = other === place ? without(hand, at) : (this.#hands[from + other] ?? 0);
        this.#chances[from + other] = other === place ? chanceOf(estimate) : -1;
      }
      this.#tables[step] = table;
      table = lay(this.shape, table, levelAt(hand, at));
    }
    this.length = step;
    this.taker = takerOf(table);
  }

  table(step: number): Table {
    return this.#tables[step] ?? 0;
  }

  /** How good the hand looks to `place` at that step. */
  chance(step: number, place: number): number {
    const at = step * this.shape.places + place;
    const known = this.#chances[at] ?? 0;
    if (known >= 0) return known;
    const chance = chanceOf(this.handStrength.estimate(this.table(step), place, this.#hands[at] ?? 0));
    this.#chances[at] = chance;
    return chance;
  }
}
