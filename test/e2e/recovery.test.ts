import { appendFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectOneEnding, makeTable, THREE_CARDS, tempDir } from './harness.js';

test('a seat killed on its turn resumes with the same hand, though its last line was torn', async () => {
  const table = await makeTable(4, { ...THREE_CARDS, dealing: 'fair' });
  const [victim, others] = [table.node(0), table.bot([1, 2, 3], ['--watch'])];
  const before = await victim.heard('turn');
  await victim.kill('SIGKILL');
  await others.heard('ring', ({ members }) => members.join() === '1,2,3');
  appendFileSync(table.journals(0)[0] ?? '', '{"type":"entry","ind');
  const back = table.node(0, ['--watch']);
  expect((await back.heard('start')).resumed).toBe(true);
  expect((await back.heard('turn')).view).toEqual(before.view);
  await expectOneEnding([back.playOn(), others], 4);
  expect(others.all('eliminated').filter(({ reason }) => reason !== 'lives')).toEqual([]);
});

test('a seat whose journal was deleted comes back on its secrets alone', async () => {
  const table = await makeTable(3, THREE_CARDS);
  const [victim, others] = [table.node(0), table.bot([1, 2], ['--watch'])];
  const before = await victim.heard('turn');
  expect(await victim.kill('SIGTERM')).toBe(1);
  expect(victim.stderr).toMatch(/The same command resumes the seat/);
  rmSync(table.journals(0)[0] ?? '');
  const back = table.node(0, ['--watch']);
  expect((await back.heard('turn')).view).toEqual(before.view);
  await expectOneEnding([back.playOn(), others], 3);
});

test('a seat that is restarted with the wrong --state-dir is told so, and resumes with the right one', async () => {
  const table = await makeTable(3, THREE_CARDS);
  const [victim, others] = [table.node(0), table.bot([1, 2], ['--watch'])];
  const before = await victim.heard('turn');
  await victim.kill('SIGTERM');
  const astray = table.node(0, ['--state-dir', tempDir()]);
  await astray.said(/seat 0.*the --state-dir that it began with/);
  await astray.kill('SIGINT');
  const back = table.node(0, ['--watch']);
  expect((await back.heard('turn')).view).toEqual(before.view);
  await expectOneEnding([back.playOn(), others], 3);
});

test.each(['truco-paulista', 'truco-argentino'])(
  'a game of %s ends though the person whom a bot advises leaves',
  async (game) => {
    const table = await makeTable(4, { game, rules: {} });
    const [person, partner, others] = [table.node(0), table.bot(2, ['--advise', '0']), table.bot([1, 3])];
    await person.heard('turn');
    await person.kill('SIGINT');
    await partner.heard('stand_in');
    await expectOneEnding([partner, others], 3);
  },
);

test('four killed nodes resume their game, and a mistyped flag in between loses nothing', async () => {
  const table = await makeTable(4, THREE_CARDS);
  const start = () => [table.node(0, ['--watch']), ...[1, 2, 3].map((seat) => table.bot(seat, ['--watch']))] as const;
  const killed = start();
  const before = await killed[0].heard('turn');
  await Promise.all(killed.map((node) => node.kill('SIGKILL')));
  const mistyped = table.node(0, ['--rule', 'lives=9']);
  await mistyped.heard('waiting');
  await mistyped.kill('SIGINT');
  const again = start();
  expect((await again[0].heard('turn')).view).toEqual(before.view);
  expect(again[0].all('start')[0]?.gameId).toBe(killed[0].all('start')[0]?.gameId);
  again[0].playOn();
  await expectOneEnding([...again], 4);
});

test('a seat absent beyond --grace is forfeited, and is told so when it comes back', async () => {
  const table = await makeTable(4, { ...THREE_CARDS, grace: 1.5 });
  const [victim, person, bots] = [table.node(0), table.node(1, ['--watch']), table.bot([2, 3], ['--watch'])];
  await victim.heard('turn');
  await victim.kill('SIGKILL');
  expect(await person.heard('absent')).toMatchObject({ seat: 0 });
  expect(await person.heard('eliminated')).toMatchObject({ seat: 0, reason: 'absent' });
  const late = table.node(0);
  expect(await late.heard('watching')).toMatchObject({ reason: 'late' });
  await expectOneEnding([person.playOn(), bots, late], 4);
});

test('a node without a majority says whom it waits for, and gives up with status 3', async () => {
  const table = await makeTable(2, { ...THREE_CARDS, grace: 0.3 });
  const [left, victim] = [table.node(0), table.bot(1)];
  await left.heard('turn');
  await victim.kill('SIGKILL');
  expect(await left.exited).toBe(3);
  expect(left.all('stalled')[0]?.for).toEqual([1]);
  expect(left.all('game_over')).toEqual([]);
  expect(left.stderr).toMatch(/Too few nodes answer.*resumes the game/);
});

test('after Ctrl-C on every node, the same commands play a game to its end', async () => {
  const table = await makeTable(4, THREE_CARDS);
  const start = () => [table.node(0, ['--watch']), ...[1, 2, 3].map((seat) => table.bot(seat, ['--watch']))] as const;
  const first = start();
  await first[0].heard('turn');
  expect(await Promise.all(first.map((node) => node.kill('SIGINT')))).toEqual([0, 0, 0, 0]);
  const again = start();
  again[0].playOn();
  await expectOneEnding([...again], 4);
  expect(again[0].all('play').length).toBeGreaterThan(0);
});

test('a link that is cut in mid-game is named and detoured', async () => {
  const table = await makeTable(3, { ...THREE_CARDS, timings: { silenceMs: 400 } });
  const [sound, others] = [table.node(0), table.bot([1, 2], ['--watch'])];
  await sound.heard('turn');
  await sound.kill('SIGTERM');
  const cut = table.bot(0, ['--watch', '--cut', 'Bia']);
  expect(await cut.heard('detour')).toMatchObject({ from: 0, to: 1, via: 2 });
  await expectOneEnding([cut, others], 3);
});
