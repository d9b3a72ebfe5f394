import type { Context } from './context.js';
import type { Forgery } from './frames.js';
import { greetMs } from './timings.js';

const REPEATS = 6;

/** Spreads the proof of a forgery. It needs no ring, which the forger could block: the signatures speak for themselves. */
export class Alarm {
  #left = REPEATS;
  #repeatAt = -Infinity;

  constructor(
    private readonly context: Context,
    readonly forgery: Forgery,
  ) {}

  get done(): boolean {
    return this.#left === 0;
  }

  get deadline(): number {
    return this.done ? Infinity : this.#repeatAt;
  }

  advance(now: number): void {
    if (now < this.deadline) return;
    const { log, self, timings } = this.context;
    for (const node of log.voters(0)) {
      if (node !== self) this.context.tell(node, { kind: 'forgery', body: this.forgery });
    }
    this.#left--;
    this.#repeatAt = now + greetMs(timings);
  }
}
