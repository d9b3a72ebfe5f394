import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { Faults } from '../../src/node/faults.js';
import { ManualClock } from './manual-clock.js';

function link() {
  const clock = new ManualClock();
  const sent: [number, number[]][] = [];
  const faults = new Faults(clock, (to, bytes) => sent.push([to, [...bytes]]), seededRandom('faults').fraction);
  return { clock, sent, faults };
}

test.each([
  [{ loss: 0.2 }, 0.8],
  [{ duplicate: 0.2 }, 1.2],
])('%j lets about %d datagrams through for each one sent', (set, share) => {
  const { sent, faults } = link();
  faults.set(set);
  for (let count = 0; count < 2000; count++) faults.send(1, Uint8Array.of(0));
  expect(sent.length / 2000).toBeCloseTo(share, 1);
});

test('corruption flips one bit of a copy, since the peer will send the original again', () => {
  const { sent, faults } = link();
  const original = Buffer.alloc(8);
  faults.set({ corrupt: 1 });
  faults.send(1, original);
  expect(
    sent[0]?.[1]
      .map((byte) => byte.toString(2))
      .join('')
      .replaceAll('0', ''),
  ).toBe('1');
  expect(original).toEqual(Buffer.alloc(8));
});

test('one link can be cut and healed while the others carry on', () => {
  const { sent, faults } = link();
  faults.set({ cut: true }, 1);
  for (const to of [1, 2]) faults.send(to, Uint8Array.of(7));
  faults.heal();
  faults.send(1, Uint8Array.of(8));
  expect(sent).toEqual([
    [2, [7]],
    [1, [8]],
  ]);
});

test('a delayed datagram leaves once, when it is due or when the node closes', () => {
  const { clock, sent, faults } = link();
  faults.set({ delayMs: 30 });
  faults.send(1, Uint8Array.of(1));
  clock.advance(29);
  faults.send(1, Uint8Array.of(2));
  expect(sent).toEqual([]);
  clock.advance(1);
  expect(sent).toEqual([[1, [1]]]);
  faults.release();
  clock.advance(100);
  expect(sent).toEqual([
    [1, [1]],
    [1, [2]],
  ]);
});
