import { DEFAULT_TIMINGS, type Timings } from '../../core/ring/time/timers.js';
import { refuse } from './error.js';
import { type Item, placeOf } from './item.js';

/** How many of each must fit in a silence, so that one lost datagram does not break the ring. */
const PER_SILENCE = [
  ['heartbeatMs', 2],
  ['resendMs', 4],
] as const;

/** Scales the timings that were left out with `silenceMs`, and checks that all three fit together. */
export function settleTimings(given: Partial<Timings>, root: Item): Partial<Timings> {
  const silenceMs = given.silenceMs ?? DEFAULT_TIMINGS.silenceMs;
  const settled = { ...given };
  for (const [key, count] of PER_SILENCE) {
    const value = given[key] ?? (DEFAULT_TIMINGS[key] * silenceMs) / DEFAULT_TIMINGS.silenceMs;
    if (value * count > silenceMs) {
      refuse(placeOf(root, 'timings', key), {
        en: `silenceMs (${silenceMs}) must be at least ${count} times ${key} (${value}). Raise silenceMs to ${value * count}, or lower ${key} to ${silenceMs / count}.`,
        pt: `silenceMs (${silenceMs}) deve ser pelo menos ${count} vezes ${key} (${value}). Suba silenceMs para ${value * count} ou baixe ${key} para ${silenceMs / count}.`,
      });
    }
    if (given.silenceMs !== undefined) settled[key] = value;
  }
  return settled;
}
