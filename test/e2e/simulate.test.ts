import { expect, test } from 'vitest';
import { run } from './harness.js';

test('the simulator plays the games that its flags choose, and prints their totals', async () => {
  const { status, events } = await run(
    'simulate --games 3 --seed 7 --game pandemic-chess --faults loss,delay --json'.split(' '),
  );
  expect(status).toBe(0);
  expect(events).toMatchObject([{ games: 3, finished: 3, failed: 0, faults: 0, failures: [] }]);
});

test.each([
  ['--games 2.5', /--games must be a whole number from 1 to 10000000, not "2.5"/],
  ['--game pandemic-chess --nodes 3', /not for 3 nodes\. Give --nodes 2/],
  ['--faults loss,fire', /no fault "fire"/],
])('simulate %s is refused', async (flags, message) => {
  const refused = { status: 2, stdout: '', stderr: expect.stringMatching(message) };
  expect(await run(['simulate', ...flags.split(' ')])).toMatchObject(refused);
});

test('with a cheat, it counts what that one tried and gained', async () => {
  const { status, events } = await run('simulate --games 1 --seed 5 --nodes 3 --faults cheat --json'.split(' '));
  expect(status).toBe(0);
  expect(events).toMatchObject([{ cheats: { tried: 1, won: 0, framed: 0, unnamed: 0 } }]);
});
