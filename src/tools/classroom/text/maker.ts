/** Below this, one lap differs from the next by chance alone, and says nothing of a second token. */
const SHORTEST_LEAST_MS = 50;

/** The maker's watch over the token, as the active monitor keeps it in IEEE 802.5. */
export class Maker {
  /** When a token is to be made, if none has come by then. */
  dueAt: number;
  #passedAt: number | undefined;
  #shortestLapMs: number | undefined;
  #timed = true;

  /**
   * A config of four lines names no least time. It is then half of the shortest lap seen: of two tokens on one ring,
   * one always follows the other by half a lap or less.
   */
  constructor(
    firstAt: number,
    private readonly timeoutMs: number,
    private readonly leastMs: number | undefined,
  ) {
    this.dueAt = firstAt;
  }

  passed(now: number): void {
    this.#passedAt = now;
    this.#timed = true;
    this.dueAt = now + this.timeoutMs;
  }

  /** Whether a token that arrives now may stay. */
  admits(now: number): boolean {
    if (this.#passedAt === undefined) return true;
    const lapMs = now - this.#passedAt;
    const learnt = (this.#shortestLapMs ?? 0) / 2;
    if (lapMs < (this.leastMs ?? (learnt < SHORTEST_LEAST_MS ? 0 : learnt))) {
      // If the laps so far were slow by chance, this was the only token. The other would be here within a lap.
      if (this.leastMs === undefined) this.dueAt = Math.min(this.dueAt, now + 3 * learnt);
      return false;
    }
    if (this.#timed) this.#shortestLapMs = Math.min(lapMs, this.#shortestLapMs ?? lapMs);
    return true;
  }

  /** The next token to come may not be the one that was passed, so its time is no lap. */
  addedByHand(): void {
    this.#timed = false;
  }

  /** The ring may have changed, so its laps are measured anew. */
  forget(): void {
    this.#shortestLapMs = undefined;
  }
}
