import { appendFileSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeLine } from '../../src/node/journal/lines.js';
import { Anel, expectOneEnding, MAIN, makeTable, run, THREE_CARDS } from '../e2e/harness.js';

test.each([
  ['in mid-line', 20],
  ["at a line's end", 0],
])('a journal that is cut %s, back to before a forfeit, starts no second history', async (_where, extra) => {
  const table = await makeTable(3, { ...THREE_CARDS, grace: 1.5 });
  const [ana, bia, caio] = [table.node(0, ['--watch']), table.node(1, ['--watch']), table.node(2)];
  await Promise.all([ana, bia, caio].map((node) => node.heard('end_shuffle')));
  const [journal = ''] = table.journals(0);
  const before = statSync(journal).size;
  await caio.kill('SIGKILL');
  // Seat 2 is a voter for a lap beyond its forfeit, but no longer when the next hand is dealt.
  await Promise.all([ana, bia].map((node) => node.heard('end_shuffle', ({ dealer }) => dealer === 1)));
  await Promise.all([ana, bia].map((node) => node.kill('SIGTERM')));
  truncateSync(journal, before + extra);

  const minority = [table.bot(0), table.bot(2)];
  expect(await Promise.all(minority.map((node) => node.exited))).toEqual([3, 3]);
  expect(minority.flatMap((node) => node.all('ring'))).toEqual([]);
  expect(minority[0].stderr).toMatch(/The journal .* with no vote/);

  const all = [table.bot(0, ['--watch', '--grace', 60]), table.bot(1, ['--watch', '--grace', 60])];
  await expectOneEnding(all, 2);
  expect(await all[0].heard('eliminated')).toMatchObject({ seat: 2, reason: 'absent' });
});

test('a seat resumes after its address changes, and after a power cut has zeroed a page of its journal', async () => {
  const table = await makeTable(3, THREE_CARDS);
  const env = { XDG_STATE_HOME: table.dir };
  const start = () =>
    table.seats.map(
      (seat) => new Anel(['node', '--config', table.config, '--seat', seat, '--json', '--watch'], { env }),
    );
  const before = start();
  const hands = await Promise.all(before.map((node) => node.heard('hand')));
  await Promise.all(before.map((node) => node.kill('SIGKILL')));
  writeFileSync(table.config, readFileSync(table.config, 'utf8').replace('127.0.0.1', '127.0.0.2'));
  const journal = `${table.dir}/anel/127.0.0.1_${table.ports[1]}/seat-1-game-0001.jsonl`;
  const bytes = readFileSync(journal);
  writeFileSync(journal, bytes.fill(0, bytes.length - 700, bytes.length - 200));

  const after = start().map((node) => node.playOn());
  await expectOneEnding(after, 3);
  expect(after.map((node) => node.all('start')[0]?.gameId)).toEqual(before.map((node) => node.all('start')[0]?.gameId));
  expect(after.map((node) => node.all('hand')[0])).toEqual(hands);
  expect(after.map(({ stderr }) => /damaged at line/.test(stderr))).toEqual([false, true, false]);
});

test('a journal of 63 MiB is verified with a heap of 64 MiB', async () => {
  const table = await makeTable(2, THREE_CARDS);
  const nodes = [table.node(0), table.node(1)];
  await Promise.all(nodes.map((node) => node.heard('end_shuffle')));
  await Promise.all(nodes.map((node) => node.kill('SIGTERM')));
  const [journal = ''] = table.journals(0);
  const lines = readFileSync(journal, 'utf8').trimEnd().split('\n');
  const last = JSON.parse(lines.findLast((line) => line.startsWith('{"type":"entry"')) ?? '');
  let { index } = last;
  const chat = () => {
    const entry = {
      ...last.entry,
      kind: 'data',
      seq: ++index,
      body: { type: 'chat', to: null, text: 'oi'.repeat(100) },
    };
    return makeLine({ type: 'entry', index, entry }) + makeLine({ type: 'delivered', count: index + 1 });
  };
  while (statSync(journal).size < 63 * 2 ** 20) appendFileSync(journal, Array.from({ length: 500 }, chat).join(''));

  const small = [process.execPath, '--max-old-space-size=64', MAIN];
  expect((await run(['verify', journal], { command: small })).stdout).toMatch(
    `all ${index + 1} entries follow the rules`,
  );
});
