import { LabClock } from '../clock.js';
import { HOP_MS, type Speed } from '../scene.js';
import type { Line } from './line.js';

/** What a hop costs of the ring's time: about what it does on a busy network. */
const HOP_COST_MS = 4;
/** Well under the resend timer, so that no node gets far ahead of another. */
const TICK_MS = 10;
/** One step waits at most this long for a token: over a heartbeat, and half a silence. */
const MOST_A_STEP_MS = 500;
const MAX_QUEUED_STEPS = 8;

/**
 * Slow motion and pause. All the nodes' clocks are stopped, and each token waits at its receiver's door. A step lets
 * it in; or, if no token is on its way, moves all the clocks together until one is. So the timers keep their order,
 * and however long a class looks at one hop, no node has waited at all.
 */
export class Pacer {
  /** The ring's time. */
  readonly clock = new LabClock();
  #speed: Speed = 'real';
  #timer: NodeJS.Timeout | undefined;
  #queued = 0;

  constructor(private readonly lines: readonly Line[]) {}

  get speed(): Speed {
    return this.#speed;
  }

  setSpeed(speed: Speed): void {
    this.#speed = speed;
    this.#queued = Math.min(this.#queued, 1);
    this.clock.run(speed === 'real');
    for (const line of this.lines) this.instruct(line);
    clearInterval(this.#timer);
    if (speed === 'slow' || speed === 'brisk') {
      this.#timer = setInterval(() => this.#queued === 0 && this.step(), HOP_MS[speed]);
    }
  }

  instruct(line: Line): void {
    line.order({ order: 'clock', running: this.clock.running });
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
    return this.lines.some((line) => line.holding);
  }

  /** Only a door that is known to hold a token is opened: the next one would let the same token through. */
  async #advance(ms: number, admit: boolean): Promise<void> {
    if (this.clock.running) return;
    this.clock.advance(ms);
    await Promise.all(this.lines.map((line) => line.advance(ms, admit && line.holding)));
  }
}
