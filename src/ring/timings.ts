/** The three timings that a user may set. All others follow from them. */
export interface Timings {
  /** Between resends of an unacknowledged token. */
  resendMs: number;
  /** Between the laps of a resting token. */
  heartbeatMs: number;
  /** Without a token before the ring counts as broken. At least twice `heartbeatMs`. */
  silenceMs: number;
}

export const DEFAULT_TIMINGS: Timings = { resendMs: 50, heartbeatMs: 400, silenceMs: 1000 };

/** Long enough that a busy ring's next token makes the acknowledgement needless. */
export const ackDelayMs = (timings: Timings): number => timings.resendMs * 0.4;
/** Between repeats of a question: who is there, a proposal, a fetch. */
export const repeatMs = (timings: Timings): number => timings.resendMs;
/** How long stragglers have to answer before a ring forms without them. */
export const gatherMs = (timings: Timings): number => timings.silenceMs * 0.3;
/** Between greetings, and between calls to a node that has long been silent. */
export const greetMs = (timings: Timings): number => timings.silenceMs * 0.25;
/** How long a departing node waits to hear that the others know. */
export const lingerMs = (timings: Timings): number => timings.silenceMs * 4;
/** How long an answer shows that its sender is there. */
export const freshMs = (timings: Timings): number => timings.silenceMs * 0.75;
