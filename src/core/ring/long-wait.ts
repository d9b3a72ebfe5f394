import type { State } from './state.js';
import type { Parts } from './state-machine.js';
import type { NodeId } from './wire/entry.js';

/** What a node has long been waiting for from these nodes: an `answer`, the `token`, or their agreement on a `ring`. */
export interface Delay {
  awaited: NodeId[];
  why: 'answer' | 'token' | 'ring';
  /** To the slowest node. */
  roundTripMs: number;
}

/**
 * Tells the player for whom a long wait is. The timers that act on a wait grow with the round trip, and a person's
 * patience does not, so this has one of its own. It decides nothing.
 */
export class LongWait {
  #since: number;
  #delivered = 0;

  constructor(
    private readonly parts: Parts,
    now: number,
  ) {
    this.#since = now;
  }

  /** After every input. `isExplained`: the player already knows what this node waits for. */
  step(state: State, isExplained: boolean, now: number): void {
    const { log, timers, output } = this.parts;
    const isLinked = state.name === 'linked';
    if (isExplained || log.delivered > this.#delivered || (isLinked && state.passing.holding)) this.#since = now;
    this.#delivered = log.delivered;
    const ms = timers.ms(isLinked ? 'longLap' : 'longWait');
    if (now >= this.#since + ms) {
      this.#since = now;
      // A process that was paused has waited for nobody.
      if (!timers.overslept(now))
        output.notices.push({ kind: 'delayed', ...this.#awaited(state, now), roundTripMs: timers.roundTrips.to() });
    }
    timers.start('longWait', this.#since, ms);
  }

  #awaited(state: State, now: number): Omit<Delay, 'roundTripMs'> {
    const { self, log, peers, timers } = this.parts;
    if (state.name === 'proposing') {
      // With every promise in, a proposer fetches the best log.
      const { best, awaited } = state.proposal;
      return { awaited: best ? [best[0]] : awaited, why: 'answer' };
    }
    if ('passing' in state) {
      const { members, successor } = state.passing.view;
      if (timers.isRunning('tokenResend')) return { awaited: [successor.to], why: 'answer' };
      return { awaited: [members.at(members.indexOf(self) - 1) ?? self], why: 'token' };
    }
    const others = log.voters().filter((node) => node !== self);
    const silent = others.filter((node) => !peers.isPresent(node, now));
    return silent.length > 0 ? { awaited: silent, why: 'answer' } : { awaited: others, why: 'ring' };
  }
}
