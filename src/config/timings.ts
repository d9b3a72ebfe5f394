import { refuse } from './error.js';
import { type Item, placeOf } from './item.js';

export interface Timings {
  resendMs?: number;
  heartbeatMs?: number;
  silenceMs?: number;
}

/** The ring's defaults, which this folder may not import. A test holds them equal. */
const DEFAULTS = { resendMs: 50, heartbeatMs: 400, silenceMs: 1000 };
/** How many of each must fit in a silence, so that one lost datagram does not break the ring. */
const PER_SILENCE = [
  ['heartbeatMs', 2],
  ['resendMs', 4],
] as const;

/** Scales the timings that were left out with `silenceMs`, and checks that all three fit together. */
export function settleTimings(given: Timings, root: Item): Timings {
  const silenceMs = given.silenceMs ?? DEFAULTS.silenceMs;
  const settled = { ...given };
  for (const [key, count] of PER_SILENCE) {
    const value = given[key] ?? (DEFAULTS[key] * silenceMs) / DEFAULTS.silenceMs;
    if (value * count > silenceMs) {
      const fault = `silenceMs (${silenceMs}) must be at least ${count} times ${key} (${value})`;
      const cure = `Raise silenceMs to ${value * count}, or lower ${key} to ${silenceMs / count}.`;
      refuse(placeOf(root, 'timings', key), fault, cure);
    }
    if (given.silenceMs !== undefined) settled[key] = value;
  }
  return settled;
}
