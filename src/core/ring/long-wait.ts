import type { Delay } from './output.js';
import type { State } from './state.js';
import type { Parts } from './state-machine.js';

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

  /** A node is said to owe an answer only if one is late by its own link, not while it may be on its way. */
  #awaited(state: State, now: number): Omit<Delay, 'roundTripMs'> {
    const { self, log, peers, timers } = this.parts;
    if ('watchdog' in state) {
      const { watched } = state.watchdog;
      if (timers.isRunning('noAnswer') && peers.isLate(watched, now)) return { awaited: [watched], why: 'answer' };
      const { members } = state.passing.view;
      return { awaited: [members.at(members.indexOf(self) - 1) ?? self], why: 'token' };
    }
    const nodes = state.name === 'proposing' ? state.passing.view.members : log.voters();
    const others = nodes.filter((node) => node !== self);
    const late = others.filter((node) => peers.isLate(node, now) && !peers.isPresent(node, now));
    return late.length > 0 ? { awaited: late, why: 'answer' } : { awaited: others, why: 'ring' };
  }
}
