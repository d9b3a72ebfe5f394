import { expect, test } from 'vitest';
import { bestPlaced } from '../../../src/tools/report/faults.js';

test('an outage is timed by the last node that had the token, and not by one that slept through it', () => {
  const early = { tokenAt: 0, noticedAt: 1400, repairedAt: 6200 };
  const last = { tokenAt: 300, noticedAt: 1300, repairedAt: 6200 };
  const asleep = { tokenAt: 6010, noticedAt: 6020, repairedAt: 6200 };
  expect(bestPlaced([early, asleep, last])).toBe(last);
});
