import { LabClock } from '../common/clock.js';
import { HOP_COST_MS, HOP_MS, MOST_A_STEP_MS, type Speed } from '../common/scene.js';
import type { ProbeConnection } from './probe-connection.js';

/** Well under the resend timer, so that no node gets far ahead of another. */
const TICK_MS = 10;
const MAX_QUEUED_STEPS = 8;

/**
 * Slow motion and pause. All the nodes' clocks are stopped, and each token waits at its receiver's gate. A step lets
 * it in; or, if no token is on its way, moves all the clocks together until one is. So the timers keep their order,
 * and however long a class looks at one hop, no node has waited at all.
 */
export class Pacer {
  /** The ring's time. */
  readonly clock = new LabClock();
  #speed: Speed = 'real';
  #timer: NodeJS.Timeout | undefined;
  #queued = 0;

  constructor(private readonly probes: readonly ProbeConnection[]) {}

  get speed(): Speed {
    return this.#speed;
  }

  setSpeed(speed: Speed): void {
    this.#speed = speed;
    this.#queued = Math.min(this.#queued, 1);
    this.clock.run(speed === 'real');
    for (const probe of this.probes) this.instruct(probe);
    clearInterval(this.#timer);
    if (speed === 'slow' || speed === 'brisk') {
      this.#timer = setInterval(() => this.#queued === 0 && this.step(), HOP_MS[speed]);
    }
  }

  instruct(probe: ProbeConnection): void {
    probe.order({ order: 'clock', running: this.clock.running });
  }

  step(): void {
    if (this.#queued < MAX_QUEUED_STEPS && ++this.#queued === 1) void this.#work();
  }

  close(): void {
    clearInterval(this.#timer);
    this.#queued = 0;
  }

  async #work(): Promise<void> {
    for (; this.#queued > 0; this.#queued--) {
      await this.#advance(0, false);
      if (this.#held) await this.#advance(HOP_COST_MS, true);
      else for (let ms = 0; ms < MOST_A_STEP_MS && !this.#held; ms += TICK_MS) await this.#advance(TICK_MS, false);
    }
  }

  get #held(): boolean {
    return this.probes.some((probe) => probe.holding);
  }

  /** Only a gate that is known to hold a token is opened: the next one would let the same token through. */
  async #advance(ms: number, admit: boolean): Promise<void> {
    if (this.clock.running) return;
    this.clock.advance(ms);
    await Promise.all(this.probes.map((probe) => probe.advance(ms, admit && probe.holding)));
  }
}
