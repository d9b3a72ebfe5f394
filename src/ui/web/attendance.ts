import { BOT_RETURNS_MS } from './seat.js';

/** Whether anyone is at a person's pages, and has had the last result. A page that has just dropped off is expected back. */
export class Attendance {
  #open = false;
  #leftAt = -Infinity;
  #resultOwed = false;
  #onDelivery: (() => void) | undefined;

  /** How long no page has been open: 0 if one is, and Infinity if none ever was. */
  get absentMs(): number {
    return this.#open ? 0 : performance.now() - this.#leftAt;
  }

  get resultOwed(): boolean {
    return this.#resultOwed;
  }

  note(open: boolean): void {
    if (this.#open && !open) this.#leftAt = performance.now();
    this.#open = open;
  }

  /** An open socket is no proof that a result has arrived: a phone that loses its Wi-Fi closes nothing. */
  oweResult(owed: boolean): void {
    this.#resultOwed = owed;
    if (!owed) this.#onDelivery?.();
  }

  /** Settles when no result is owed, when no page is expected to come for it, or when `signal` is aborted. */
  async resultSeen(signal: AbortSignal): Promise<void> {
    const leftMs = BOT_RETURNS_MS - this.absentMs;
    if (!this.#resultOwed || leftMs <= 0 || signal.aborted) return;
    await new Promise<void>((resolve) => {
      const done = (): void => {
        clearTimeout(timer);
        resolve();
      };
      const timer = setTimeout(done, leftMs);
      this.#onDelivery = done;
      signal.addEventListener('abort', done, { once: true });
    });
  }
}
