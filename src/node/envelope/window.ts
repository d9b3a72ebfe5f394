/** How many later datagrams may overtake one before it is refused. */
export const WINDOW_SIZE = 1024;

/** Lets each counter above `floor` through once, in any order, in fixed memory. */
export class ReplayWindow {
  /** At `counter % WINDOW_SIZE`, the last counter admitted there. */
  readonly #seen: Float64Array;
  #highest: number;

  constructor(floor: number) {
    this.#seen = new Float64Array(WINDOW_SIZE).fill(floor);
    this.#highest = floor;
  }

  admit(counter: number): boolean {
    const cell = counter % WINDOW_SIZE;
    if (counter <= this.#highest - WINDOW_SIZE || counter <= (this.#seen[cell] ?? counter)) return false;
    this.#seen[cell] = counter;
    this.#highest = Math.max(this.#highest, counter);
    return true;
  }
}
