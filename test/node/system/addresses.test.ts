import { expect, test, vi } from 'vitest';
import { AddressBook } from '../../../src/node/system/addresses.js';
import { ManualClock } from '../manual-clock.js';

function bookOf(addr: string) {
  const clock = new ManualClock();
  const resolve = vi.fn<(name: string) => Promise<string[]>>().mockResolvedValue([]);
  const onUnknown = vi.fn();
  const book = new AddressBook([{ id: 1, addr, port: 20001 }], { clock, resolve, onUnknown });
  /** The address of a send made a second later, once any lookup is answered. */
  async function later() {
    clock.advance(1000);
    book.find(1);
    await new Promise(setImmediate);
    return (
      book
        .find(1)
        .map(({ ip }) => ip)
        .join() || undefined
    );
  }
  return { book, resolve, onUnknown, later };
}

test.each([
  ['127.0.0.2', '127.0.0.2'],
  ['::1', '::1'],
  ['localhost', '127.0.0.1'],
])('%s needs no resolver', async (addr, ip) => {
  const { resolve, later } = bookOf(addr);
  expect(await later()).toBe(ip);
  expect(resolve).not.toHaveBeenCalled();
});

test('a name is asked for until it answers, not once a send, and its absence is told once', async () => {
  const { resolve, onUnknown, later } = bookOf('bia');
  for (let second = 0; second < 30; second++) expect(await later()).toBeUndefined();
  expect([resolve.mock.calls.length, onUnknown.mock.calls.length]).toEqual([30, 1]);
  resolve.mockResolvedValue(['127.0.0.5']);
  expect(await later()).toBe('127.0.0.5');
});

test('a name is left alone while its seat is on the ring, and followed when the seat falls silent', async () => {
  const { book, resolve, later } = bookOf('bia');
  resolve.mockResolvedValueOnce(['127.0.0.5']);
  await later();
  book.setLinked([0, 1]);
  await later();
  expect(resolve).toHaveBeenCalledTimes(1);
  book.setLinked([0]);
  expect(await later()).toBe('127.0.0.5');
  resolve.mockResolvedValue(['127.0.0.6']);
  expect(await later()).toBe('127.0.0.6');
});

test('a name with several addresses is tried at all, then where its seat is heard, and at all if that keeps failing', async () => {
  const { book, resolve, later } = bookOf('bia');
  resolve.mockResolvedValue(['127.0.0.5', '::1']);
  expect([await later(), book.likeliest(1)]).toEqual(['127.0.0.5,::1', undefined]);
  expect(book.seatAt('::1', 20001)).toBe(1);
  const rings = [];
  for (let count = 0; count < 3; count++) {
    book.setLinked([0, 1]);
    rings.push(await later());
    book.setLinked([]);
  }
  expect(rings).toEqual(['::1', '::1', '127.0.0.5,::1']);
});
