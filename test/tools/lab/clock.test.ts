import { expect, test } from 'vitest';
import { LabClock } from '../../../src/tools/lab/common/clock.js';

function fakeTime() {
  let now = 1000;
  const timers = new Set<{ at: number; fire(): void }>();
  return {
    now: () => now,
    after(ms: number, fire: () => void) {
      const timer = { at: now + ms, fire };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    pass(ms: number) {
      now += ms;
      for (const timer of [...timers]) if (timer.at <= now && timers.delete(timer)) timer.fire();
    },
  };
}

test('a timer keeps what it has left across a pause of any length', () => {
  const real = fakeTime();
  const clock = new LabClock(real);
  const fired: number[] = [];
  clock.after(100, () => fired.push(clock.now()));
  real.pass(60);
  clock.run(false);
  real.pass(3_600_000);
  clock.run(true);
  real.pass(39);
  expect(fired).toEqual([]);
  real.pass(1);
  expect(fired).toEqual([100]);
});

test('a stopped clock fires what is due once it is moved, once, and not what was cancelled', () => {
  const real = fakeTime();
  const clock = new LabClock(real);
  clock.run(false);
  const fired: string[] = [];
  clock.after(0, () => fired.push('now'));
  clock.after(20, () => fired.push('later'));
  clock.after(5, () => fired.push('cancelled'))();
  clock.advance(10);
  real.pass(500);
  expect(fired).toEqual(['now']);
  clock.advance(10);
  clock.advance(10);
  real.pass(0);
  expect(fired).toEqual(['now', 'later']);
});
