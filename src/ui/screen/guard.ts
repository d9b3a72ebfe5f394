/** Nobody reads a question and answers it in less: a quicker press was meant for what stood there before. */
export const ARMING_MS = 250;
/** The second half of a double tap, or of a key that bounced, comes within this of the first. */
export const DOUBLE_PRESS_MS = 550;

/**
 * Keeps a press that was meant for one thing from landing on the next. A screen says what it has just painted, and asks
 * before any press that moves, confirms or leaves. Times are milliseconds on the caller's clock.
 */
export class InputGuard {
  #subject: readonly unknown[] = [];
  #armedAt = 0;
  #pressedAt = -Infinity;

  /** `subject` is all that decides what a press would do: the question, and whatever lies over it. */
  painted(subject: readonly unknown[], now: number): void {
    if (this.#shows(subject)) return;
    this.#subject = subject;
    this.#armedAt = Math.max(now + ARMING_MS, this.#pressedAt + DOUBLE_PRESS_MS);
  }

  /** How long until a press on `subject` counts: 0 if it does now, and Infinity until it has been painted. */
  msToWait(subject: readonly unknown[], now: number): number {
    return this.#shows(subject) ? Math.max(0, this.#armedAt - now) : Infinity;
  }

  /** Whether this press counts. One that does not is forgotten, so that impatience cannot lock a player out. */
  press(subject: readonly unknown[], now: number): boolean {
    if (this.msToWait(subject, now) > 0) return false;
    this.#pressedAt = now;
    return true;
  }

  /** A press that needs no leave, such as one that closes a dialog. It may still be the first half of a double tap. */
  touched(now: number): void {
    this.#pressedAt = now;
  }

  #shows(subject: readonly unknown[]): boolean {
    return subject.length === this.#subject.length && subject.every((part, at) => part === this.#subject[at]);
  }
}
