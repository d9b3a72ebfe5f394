import { type Clock, systemClock } from '../../../node/system/clock.js';

interface Timer {
  readonly dueAt: number;
  readonly fire: () => void;
  cancel?: (() => void) | undefined;
}

/** A clock that can be stopped and then moved by hand. Every timeout of a node hangs on it, so a pause is no silence. */
export class LabClock implements Clock {
  readonly #timers = new Set<Timer>();
  /** The time when it last started or stopped, and the real time then, if it runs. */
  #base = 0;
  #runningSince: number | undefined;

  constructor(private readonly real: Clock = systemClock) {
    this.#runningSince = real.now();
  }

  get running(): boolean {
    return this.#runningSince !== undefined;
  }

  now(): number {
    return this.#base + (this.#runningSince === undefined ? 0 : this.real.now() - this.#runningSince);
  }

  after(ms: number, fire: () => void): () => void {
    const timer: Timer = { dueAt: this.now() + ms, fire };
    this.#timers.add(timer);
    this.#arm(timer);
    return () => {
      timer.cancel?.();
      this.#timers.delete(timer);
    };
  }

  run(running: boolean): void {
    this.#base = this.now();
    this.#runningSince = running ? this.real.now() : undefined;
    for (const timer of this.#timers) this.#arm(timer);
  }

  advance(ms: number): void {
    this.#base += ms;
    for (const timer of this.#timers) this.#arm(timer);
  }

  #arm(timer: Timer): void {
    timer.cancel?.();
    const left = timer.dueAt - this.now();
    if (left > 0 && !this.running) return;
    timer.cancel = this.real.after(left, () => {
      this.#timers.delete(timer);
      timer.fire();
    });
  }
}
