/** A node's time. A lab passes one that runs slowly or stands still. */
export interface Clock {
  /** Monotonic milliseconds. */
  now(): number;
  /** Calls `fire` once, later, and returns a function that cancels the call. */
  after(ms: number, fire: () => void): () => void;
}

const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => performance.now(),
  after(ms, fire) {
    // Firing from setImmediate lets the socket drain first: after a pause, the silence may be only ours.
    let immediate = ms > 0 ? undefined : setImmediate(fire);
    const drain = (): void => {
      immediate = setImmediate(fire);
    };
    const timeout = ms > 0 ? setTimeout(drain, Math.min(Math.ceil(ms), LONGEST_TIMEOUT_MS)) : undefined;
    return () => {
      clearTimeout(timeout);
      clearImmediate(immediate);
    };
  },
};

/**
 * One timer for a deadline that moves with every datagram. It is armed again only when the deadline moves
 * earlier, so it may ring early, and never late.
 */
export class Alarm {
  readonly #clock: Clock;
  readonly #ring: () => void;
  #armedFor = Number.POSITIVE_INFINITY;
  #cancel: (() => void) | undefined;

  constructor(clock: Clock, ring: () => void) {
    this.#clock = clock;
    this.#ring = ring;
  }

  ringBy(deadline: number): void {
    if (deadline >= this.#armedFor) return;
    this.cancel();
    this.#armedFor = deadline;
    this.#cancel = this.#clock.after(deadline - this.#clock.now(), () => {
      this.#armedFor = Number.POSITIVE_INFINITY;
      this.#ring();
    });
  }

  cancel(): void {
    this.#cancel?.();
    this.#armedFor = Number.POSITIVE_INFINITY;
  }
}
