import { PassThrough } from 'node:stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { JsonLines } from '../../../src/ui/json/index.js';
import { bid, fakeSeat, turn } from '../../bots/seat/fake-seat.js';

const line = (amount: number) => `${JSON.stringify(bid(amount))}\n`;

function pipes() {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const lines = new JsonLines(output, input);
  const type = async (text: string, end = false) => {
    input.write(text);
    if (end) input.end();
    await new Promise(setImmediate);
  };
  const printed = () =>
    String(output.read())
      .trimEnd()
      .split('\n')
      .map((one) => JSON.parse(one));
  return { lines, type, printed, output };
}

test('lines typed ahead answer turns in order, and the seat quits once they run out', async () => {
  const { lines, type } = pipes();
  const seat = fakeSeat(lines.player());
  await type(line(1) + line(0).trimEnd(), true);
  seat.hear(turn(1));
  await new Promise(setImmediate);
  expect(seat.controls.quit).not.toHaveBeenCalled();
  seat.hear(turn(2));
  seat.hear(turn(3));
  expect(seat.moves).toEqual([
    [1, bid(1)],
    [2, bid(0)],
  ]);
  expect(seat.controls.quit).toHaveBeenCalledOnce();
});

test('the answer to a turn that is over is dropped, not played in the next', async () => {
  const { lines, type } = pipes();
  const seat = fakeSeat(lines.player());
  seat.hear(turn(1));
  seat.hear({ event: 'turn_over', turn: 1, seat: 0 });
  seat.hear(turn(2));
  await type(line(1) + line(0));
  expect(seat.moves).toEqual([[2, bid(0)]]);
});

test.each([
  ['no JSON', ['bid 1\n'], /not JSON/, { code: 'line_not_json' }],
  ['an illegal move', [line(9)], /not one of the legal moves/, { code: 'move_not_legal' }],
  [
    'megabytes',
    [...Array(40).fill(' '.repeat(65_536)), line(1)],
    /longer than 4096/,
    { code: 'line_too_long', max: 4096 },
  ],
])('a line of %s gets an error and the turn again', async (_what, chunks, message, cause) => {
  const { lines, type, printed } = pipes();
  const seat = fakeSeat(lines.player());
  seat.hear(turn(1));
  for (const chunk of chunks) await type(chunk);
  expect(printed()).toEqual([
    turn(1),
    { event: 'error', turn: 1, message: expect.stringMatching(message), cause },
    turn(1),
  ]);
  await type(line(0).replace('\n', '\r\n'));
  expect(seat.moves).toEqual([[1, bid(0)]]);
});

test('seats that share the streams mark their events, and are answered in the order in which they asked', async () => {
  const { lines, type, printed } = pipes();
  const [first, second] = [fakeSeat(lines.player(0)), fakeSeat(lines.player(1))];
  second.hear(turn(1, 1));
  first.hear(turn(1, 0));
  await type(line(1) + line(0));
  expect(printed().map(({ node }) => node)).toEqual([1, 0]);
  expect([first.moves, second.moves]).toEqual([[[1, bid(0)]], [[1, bid(1)]]]);
});

test('a flood of bad lines is answered a few at a time, and not at all while the answers go unread', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const { lines, type, printed, output } = pipes();
  fakeSeat(lines.player()).hear(turn(1));
  await type('zzz\n'.repeat(100_000));
  expect(printed().length).toBeLessThan(100);
  vi.advanceTimersByTime(60_000);
  expect(output.writableLength / 2 ** 20).toBeCloseTo(1, 1);
});
