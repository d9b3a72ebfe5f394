import type { Sequence } from '../../figures/sequence.js';
import type { Diagram } from './index.js';

export function sequenceOf({ lanes, subject, hops }: Diagram): Sequence {
  const rows = hops.map(({ atMs, from, to, label, lost }) => ({
    time: String(atMs),
    from,
    to,
    label,
    ...(lost && ({ ink: 'miss', end: 'lost' } as const)),
  }));
  return { lanes, subject, rows };
}
