import { expect, test, vi } from 'vitest';
import { Alarm } from '../../../src/node/system/clock.js';
import { ManualClock } from '../manual-clock.js';

test('an alarm is armed again only for an earlier deadline, and rings once', () => {
  const [clock, ring] = [new ManualClock(), vi.fn()];
  const alarm = new Alarm(clock, ring);
  for (const deadline of [50, 60, 70, 50, Number.POSITIVE_INFINITY]) alarm.ringBy(deadline);
  expect(clock.armed).toBe(1);
  alarm.ringBy(20);
  clock.advance(20);
  expect(ring).toHaveBeenCalledTimes(1);
  clock.advance(100);
  expect(ring).toHaveBeenCalledTimes(1);
  alarm.ringBy(200);
  clock.advance(80);
  expect(ring).toHaveBeenCalledTimes(2);
});
