import type { Timers } from '../time/timers.js';
import type { NodeId } from '../wire/entry.js';
import type { Control, Forgery } from '../wire/frames.js';

const REPEATS = 6;

/**
 * Spreads the proof of a forgery by flooding: whoever gets it sends it to all. It needs no ring, which the forger could
 * block, since the signatures speak for themselves.
 */
export class ForgeryBroadcast {
  #repeatsLeft = REPEATS;

  constructor(
    readonly forgery: Forgery,
    private readonly others: readonly NodeId[],
    private readonly timers: Timers,
    now: number,
  ) {
    timers.start('accuse', now, 0);
  }

  get done(): boolean {
    return this.#repeatsLeft === 0;
  }

  /** The frames that are due. */
  step(now: number): Control[] {
    if (!this.timers.expired('accuse', now)) return [];
    if (--this.#repeatsLeft > 0) this.timers.start('accuse', now);
    return this.others.map((to) => ({ to, kind: 'forgery', body: this.forgery }));
  }
}
