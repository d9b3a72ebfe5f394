import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { OFFER_LAPSES_MS, RematchOffer } from '../../../src/ui/web/rematch.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function offered(signal = new AbortController().signal) {
  const offer = new RematchOffer(() => {});
  offer.attended(true);
  return { offer, wanted: offer.make(signal) };
}

test('the offer outlasts a reload, and is taken once', async () => {
  const { offer, wanted } = offered();
  offer.attended(false);
  vi.advanceTimersByTime(OFFER_LAPSES_MS - 1);
  offer.attended(true);
  vi.advanceTimersByTime(10 * OFFER_LAPSES_MS);
  offer.answer(true);
  expect([await wanted, offer.open]).toEqual([true, false]);
});

test('a page that is offline for a minute at the result still has the offer, and one that never opened has not', async () => {
  const { offer } = offered();
  const unseen = new RematchOffer(() => {});
  const wanted = unseen.make(new AbortController().signal);
  offer.attended(false);
  vi.advanceTimersByTime(60_000);
  expect([offer.open, await wanted]).toEqual([true, false]);
});

test('the offer lapses once every page is closed', async () => {
  const { offer, wanted } = offered();
  offer.attended(false);
  vi.advanceTimersByTime(OFFER_LAPSES_MS);
  expect(await wanted).toBe(false);
});

test('an interrupt withdraws the offer, and leaves no timer', async () => {
  const interrupted = new AbortController();
  const { offer, wanted } = offered(interrupted.signal);
  offer.attended(false);
  interrupted.abort();
  expect([await wanted, await offer.make(interrupted.signal), vi.getTimerCount()]).toEqual([false, false, 0]);
});
