interface Item {
  at: number;
  run(): void;
}

/** The virtual clock: it jumps from one appointment to the next. Equal times keep their order. */
export class Agenda {
  now = 0;
  /** Latest first. It stays short, since little is in flight on a ring. */
  readonly #items: Item[] = [];

  at(at: number, run: () => void): void {
    const item = { at: Math.max(at, this.now), run };
    this.#items.splice(this.#items.findLastIndex((other) => other.at > item.at) + 1, 0, item);
  }

  after(delayMs: number, run: () => void): void {
    this.at(this.now + delayMs, run);
  }

  /** Runs the next appointment. With none before `until`, goes there and returns false. */
  step(until: number): boolean {
    const item = this.#items.at(-1);
    if (item === undefined || item.at > until) {
      this.now = until;
      return false;
    }
    this.#items.pop();
    this.now = item.at;
    item.run();
    return true;
  }
}
