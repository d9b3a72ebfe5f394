/** Released nodes and today's relink, catch up and forfeit together, whichever of them proposes. */

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { type Anel, expectOneEnding, makeTable, run, THREE_CARDS, tempDir } from '../e2e/harness.js';
import { expectJournalKept, SIDES } from './compare.js';
import { RELEASED } from './release.js';

const ringOf = (node: Anel, size: number) => node.heard('ring', ({ members }) => members.length === size);

test.for(SIDES)('a node whose files are gone watches a game beside $name ones', async ({ first, second }) => {
  const table = await makeTable(3, { ...THREE_CARDS, grace: 1 });
  const [others, lost] = [table.node([0, 1], ['--watch'], first), table.node(2, [], second)];
  await lost.heard('hand');
  await lost.kill('SIGKILL');
  const stranger = table.node(2, ['--state-dir', tempDir(), '--watch'], second);
  expect(await stranger.heard('watching')).toMatchObject({ reason: 'stranger' });
  await others.heard('eliminated');
  await expectOneEnding([others.playOn(), stranger], 3);
});

test.for(SIDES)('a killed node is linked out, returns and catches up beside $name ones', async ({ first, second }) => {
  const table = await makeTable(4, { ...THREE_CARDS, dealing: 'fair' });
  const nodes = [first, second, first, second].map((version, seat) => table.node(seat, ['--watch'], version));
  const { cards } = await nodes[3].heard('hand');
  await nodes[3].kill('SIGKILL');
  const survivors = nodes.slice(0, 3);
  for (const node of survivors) {
    expect((await ringOf(node, 3)).members).toEqual([0, 1, 2]);
    expect(await node.heard('absent')).toMatchObject({ seat: 3, graceMs: expect.any(Number) });
  }
  const back = table.node(3, ['--watch'], second);
  for (const node of survivors) await node.heard('returned', ({ seat }) => seat === 3);
  await expectOneEnding(
    [...survivors, back].map((node) => node.playOn()),
    4,
  );
  expect(back.all('turn')[0].view.hand.map(({ card }) => card)).toEqual(cards);
  for (const node of survivors) expect(node.all('relinking')).not.toEqual([]);
  await expectJournalKept(table.journals(second === RELEASED ? 3 : 0)[0]);
  // Today's journal has times, and a note of the fault.
  const [noted] = table.journals(second === RELEASED ? 0 : 1);
  expect(readFileSync(noted, 'utf8')).toContain('"noted":[{"event":"relinking"');
  expect(await run(['verify', noted], RELEASED)).toMatchObject({ status: 0, stderr: '' });
});

test.for(SIDES)('a $name proposer that dies is forfeited, and a seat may leave', async ({ first, second }) => {
  const table = await makeTable(5, { ...THREE_CARDS, dealing: 'fair', grace: 1 });
  const [dying, leaving] = [table.node(0, [], first), table.node(4, [], second)];
  const rest = [table.node([1, 3], ['--watch'], second), table.node(2, ['--watch'], first)];
  await dying.heard('hand');
  await dying.kill('SIGKILL');
  for (const node of rest) await node.heard('eliminated', ({ seat, reason }) => seat === 0 && reason === 'absent');
  expect(await leaving.kill('SIGINT')).toBe(0);
  for (const node of rest) await node.heard('eliminated', ({ seat, reason }) => seat === 4 && reason === 'left');
  await expectOneEnding(
    rest.map((node) => node.playOn()),
    3,
  );
  await expectJournalKept(table.journals(second === RELEASED ? 1 : 2)[0]);
});

test.for(SIDES)('a link that is cut beside a $name node takes a detour', async ({ first, second }) => {
  const table = await makeTable(3);
  const nodes = [
    table.bot(0, ['--watch', '--cut', 1], first),
    table.bot(1, ['--watch', '--cut', 0], second),
    table.bot(2, ['--watch'], second),
  ];
  await expectOneEnding(nodes, 3);
  expect(nodes[0].all('detour')[0]).toMatchObject({ from: 0, to: 1, via: 2 });
});
