import { expect, it } from 'vitest';
import { InputGuard } from '../../../src/ui/screen/guard.js';

it('takes no press on what is not yet painted, or was painted a moment ago', () => {
  const guard = new InputGuard();
  guard.painted(['bid'], 1000);
  expect([guard.press(['bid'], 1100), guard.press(['card'], 5000), guard.press(['bid'], 1250)]).toEqual([
    false,
    false,
    true,
  ]);
});

it('keeps the second half of a slow double tap off what the first half brought up', () => {
  const guard = new InputGuard();
  guard.painted(['menu'], 0);
  expect([guard.press(['menu'], 1000), guard.press(['menu'], 1010)]).toEqual([true, true]);
  guard.painted(['leave'], 1020);
  expect(guard.press(['leave'], 1500)).toBe(false);
  guard.painted(['leave'], 1550);
  expect(guard.press(['leave'], 1560)).toBe(true);
});

it('counts a double tap from a touch that it was not asked about', () => {
  const guard = new InputGuard();
  guard.touched(1000);
  guard.painted(['table'], 1020);
  expect([guard.press(['table'], 1400), guard.press(['table'], 1550)]).toEqual([false, true]);
});
