/** The exit statuses that scripts branch on. */

import { writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { makeTable, run, SHORT } from '../e2e/harness.js';
import { bindUdp } from '../e2e/ports.js';
import { expectFieldsKept, onBoth } from './compare.js';
import { TODAY } from './release.js';

test.for([
  'dance',
  'node --seat 0 --dance',
  'node --seat Zoe',
  'node --seat 0 --game chess',
  'node --seat 0 --rule lives=0',
  'node --seat 0 --loss 200%',
  'node --seat 0 --config missing.json',
  'ring --game pandemic-chess',
  'play --players 9',
  'arena --bots random',
  'arena --bots random,./missing.mjs',
  'simulate --faults meteors',
  'init 127.0.0.1 127.0.0.1',
])('anel %s exits 2, and says why on standard error', async (line) => {
  const { dir } = await makeTable(3);
  const result = await run(line.split(' '), { ...TODAY, cwd: dir, env: { XDG_STATE_HOME: dir } });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/^anel: \S/) });
});

test('a broken config exits 2, and a busy port 1', async () => {
  const statuses = await onBoth(async (version) => {
    const table = await makeTable(2);
    const holder = await bindUdp(table.ports[0]);
    onTestFinished(() => void holder.close());
    const busy = await table.bot(0, [], version).exited;
    writeFileSync(table.config, '{ "players": [');
    return [await table.bot(0, [], version).exited, busy];
  });
  expect(statuses).toEqual({ released: [2, 1], today: [2, 1] });
});

test('SIGTERM exits 1, and the node that it leaves with no majority exits 3', async () => {
  const { released, today } = await onBoth(async (version) => {
    const table = await makeTable(2, { ...SHORT, grace: 1 });
    const [stopped, left] = table.seats.map((seat) => table.node(seat, [], version));
    await left.heard('turn');
    expect([await stopped.kill('SIGTERM'), await left.exited]).toEqual([1, 3]);
    return left.all('stalled')[0];
  });
  expect(today.for).toEqual([0]);
  expectFieldsKept(today, released);
});
