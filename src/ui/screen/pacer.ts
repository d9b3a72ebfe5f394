import type { Report } from '../../core/peer/events.js';

/** With more events than this waiting, none is held: a player who is far behind must catch up. */
const MOST_BEHIND = 120;
/** Holds may use this share of what is left of a timed turn that waits behind them. */
const SHARE_OF_A_TURN = 1 / 4;

/**
 * `player`: held, unless far behind. `watcher`: held however far behind, since nobody waits for this seat.
 * `none`: never held.
 */
export type Pace = 'player' | 'watcher' | 'none';

interface Audience {
  /** Returns how long the next must wait. */
  show(report: Report): number;
  /** When the first timed turn runs out, by `performance.now()`. */
  dueAt(): number;
  changed(): void;
}

/** Lets reports through one at a time, each held for long enough to read, however fast the others play. */
export class Pacer {
  #queue: Report[] = [];
  #hold: { timer: ReturnType<typeof setTimeout>; until: number } | undefined;

  constructor(
    public pace: Pace,
    private readonly audience: Audience,
  ) {}

  get holding(): boolean {
    return this.#hold !== undefined;
  }

  get waiting(): readonly Report[] {
    return this.#queue;
  }

  add(report: Report): void {
    this.#queue.push(report);
    if (this.#mustCatchUp) this.#release();
    else if (this.#hold && report.event.event === 'turn') this.#holdFor(this.#hold.until - performance.now());
  }

  drop(which: (report: Report) => boolean): void {
    this.#queue = this.#queue.filter((report) => !which(report));
  }

  /** Shows all up to the next hold. */
  drain(): void {
    while (!this.holding) {
      const report = this.#queue.shift();
      if (!report) break;
      const holdMs = this.audience.show(report);
      if (holdMs > 0 && !this.#mustCatchUp) this.#holdFor(holdMs);
    }
    this.audience.changed();
  }

  /** Ends the present hold. */
  skip(): void {
    this.#release();
    this.drain();
  }

  get #mustCatchUp(): boolean {
    return this.pace === 'none' || (this.pace === 'player' && this.#queue.length >= MOST_BEHIND);
  }

  #holdFor(wantedMs: number): void {
    this.#release();
    const now = performance.now();
    const asked = this.#queue.some(({ event }) => event.event === 'turn');
    const ms = asked ? Math.min(wantedMs, (this.audience.dueAt() - now) * SHARE_OF_A_TURN) : wantedMs;
    this.#hold = { timer: setTimeout(() => this.skip(), Math.max(0, ms)), until: now + ms };
  }

  #release(): void {
    clearTimeout(this.#hold?.timer);
    this.#hold = undefined;
  }
}
