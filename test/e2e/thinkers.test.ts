import { expect, test } from 'vitest';
import { expectOneEnding, makeTable } from './harness.js';

test('search and a module play a game on the ring, and their processes end', async () => {
  const table = await makeTable(2);
  const nodes = ['search', 'examples/bots/cautious.mjs'].map((bot, seat) =>
    table.node(seat, ['--bot', bot, '--pace', 0]),
  );
  await expectOneEnding(nodes, 2);
  expect(nodes.map(({ stderr }) => stderr)).toEqual(['', '']);
});

test('a node whose bot cannot be started says so, and takes no seat', async () => {
  const node = (await makeTable(2)).node(0, ['--bot', 'missing.js']);
  expect(await node.exited).toBe(2);
  expect(node).toMatchObject({ events: [], stderr: expect.stringMatching(/missing\.js: there is no such file/) });
});
