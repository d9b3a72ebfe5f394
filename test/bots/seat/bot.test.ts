import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { botPlayer, type Decide, withStandIns, withTurnTimeout } from '../../../src/bots/seat/index.js';
import type { PeerEvent, SeatControls } from '../../../src/core/peer/events.js';
import { seededRandom } from '../../../src/core/random.js';
import { bid, fakeSeat, turn } from './fake-seat.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const bot = (paceMs: number, decide: Decide = () => bid(1), onFault = vi.fn()) =>
  botPlayer({ decide, random: seededRandom(1), paceMs, onFault });

function person() {
  const heard: PeerEvent[] = [];
  let seat: SeatControls | undefined;
  const make = (controls: SeatControls) => {
    seat = controls;
    return { hear: ({ event }: { event: PeerEvent }) => void heard.push(event), close: async () => {} };
  };
  return { heard, make, move: (number: number) => seat?.move(number, bid(0)) };
}

test('an unpaced bot answers while it is still being told of its turn', () => {
  const seat = fakeSeat(bot(0));
  seat.hear(turn(7));
  expect(seat.moves).toEqual([[7, bid(1)]]);
});

test('a paced bot waits, and drops a turn that ends or a node that closes meanwhile', async () => {
  const seat = fakeSeat(bot(500));
  seat.hear(turn(1));
  seat.hear(turn(2));
  vi.advanceTimersByTime(499);
  seat.hear({ event: 'turn_over', turn: 1, seat: 0 });
  seat.hear(turn(3));
  vi.advanceTimersByTime(1);
  await seat.player.close();
  expect([seat.moves, vi.getTimerCount()]).toEqual([[[2, bid(1)]], 0]);
});

test('a promised move is played only if its turn is still open', async () => {
  const seat = fakeSeat(bot(0, async () => bid(1)));
  seat.hear(turn(1));
  seat.hear({ event: 'turn_over', turn: 1, seat: 0 });
  seat.hear(turn(2));
  await vi.runAllTimersAsync();
  expect(seat.moves).toEqual([[2, bid(1)]]);
});

test.each<[string, Decide]>([
  ['That is not one of the legal moves.', () => bid(9)],
  ['thrown', () => expect.fail('thrown')],
  ['rejected', () => Promise.reject(new Error('rejected'))],
])('a bot that fails (%s) is reported, and the table does not wait', async (reason, decide) => {
  const onFault = vi.fn();
  const seat = fakeSeat(bot(0, decide, onFault));
  seat.hear(turn(1));
  await vi.runAllTimersAsync();
  expect([seat.moves, onFault.mock.calls]).toEqual([[[1, bid(0)]], [[reason]]]);
});

test("a stand-in plays another seat's turns, which the person never sees", () => {
  const own = person();
  const seat = fakeSeat(withStandIns(own.make, 0, bot(0)));
  for (const event of [turn(1, 1), { event: 'relinking' } as const, turn(2, 0)]) seat.hear(event);
  expect(seat.moves).toEqual([[1, bid(1)]]);
  expect(own.heard).toEqual([{ event: 'relinking' }, turn(2, 0)]);
});

test('a bot moves for a person who idles, and only then', () => {
  const own = person();
  const seat = fakeSeat(withTurnTimeout(own.make, 1000, bot));
  seat.hear(turn(1));
  own.move(1);
  seat.hear(turn(2));
  vi.advanceTimersByTime(1000);
  expect(seat.moves).toEqual([
    [1, bid(0)],
    [2, bid(1)],
  ]);
  expect(own.heard).toEqual([turn(1), turn(2), { event: 'turn_over', turn: 2, seat: 0 }]);
});

test('a bot stops pausing once all the people for whom it pauses are out', () => {
  const options = { decide: () => bid(1), random: seededRandom(1), paceMs: 500, onFault() {} };
  const seat = fakeSeat(botPlayer({ ...options, pausesFor: [1, 2] }));
  for (const person of [1, 2]) {
    seat.hear({ event: 'eliminated', seat: person, reason: 'lives' });
    seat.hear(turn(person));
  }
  expect(seat.moves).toEqual([[2, bid(1)]]);
});
