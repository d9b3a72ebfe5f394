import type { Clock } from '../../src/node/system/clock.js';

/** Time that moves only when a test says so. */
export class ManualClock implements Clock {
  armed = 0;
  #now = 0;
  readonly #timers = new Set<{ at: number; fire: () => void }>();

  now() {
    return this.#now;
  }

  after(ms: number, fire: () => void) {
    const timer = { at: this.#now + ms, fire };
    this.armed++;
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  advance(ms: number) {
    this.#now += ms;
    for (const timer of [...this.#timers]) if (timer.at <= this.#now && this.#timers.delete(timer)) timer.fire();
  }
}
