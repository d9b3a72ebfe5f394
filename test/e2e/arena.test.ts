import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findGame } from '../../src/games/catalog.js';
import { run, tempDir } from './harness.js';

const python = ['python3', 'python'].find((name) => spawnSync(name, ['--version']).status === 0);
const arena = (bots, ...flags) => run(['arena', '--bots', bots, '--seed', 1, '--json', ...flags]);

function file(name, text) {
  const path = join(tempDir(), name);
  writeFileSync(path, text);
  return path;
}
const program = (text) => `exec:"${process.execPath}" "${file('my bot.cjs', text)}"`;

test('the arena prints one object, which does not depend on the number of threads', async () => {
  const runs = await Promise.all(
    [1, 2].map((threads) => arena('heuristic,random', '--games', 21, '--threads', threads)),
  );
  const [one, two] = runs.map(({ events }) => events.map(({ bots: _, ...figures }) => figures));
  expect(one).toEqual([expect.objectContaining({ game: 'fodinha', players: 4, games: 21 })]);
  expect(one[0].win_rate).toBeGreaterThan(0.7);
  expect(two).toEqual(one);
});

test.skipIf(!python)('the Python example beats the module example, and neither fails', async () => {
  const bots = `exec:${python} examples/bots/simple.py,examples/bots/cautious.mjs`;
  const [result] = (await arena(bots, '--games', 10, '--players', 2)).events;
  expect(result.bots).toMatchObject([{ faults: 0 }, { faults: 0 }]);
  expect(result.win_rate).toBeGreaterThan(0.5);
});

test.each([
  ['a module that throws', () => file('bot.mjs', 'export default () => { throw new Error("oops"); };'), /oops/],
  ['a module that loops', () => file('bot.mjs', 'export default () => { for (;;); };'), /no answer in 0.2 s/, 0.2],
  ['a program that exits', () => program('process.exit(3)'), /ended without answering/],
  ['a program that stalls', () => program('setInterval(() => {}, 1000)'), /no answer in 0.2 s/, 0.2],
  ['a program that chats', () => program('console.log("hello")'), /"hello", which is not JSON/],
])('%s loses each game', async (_, bot, reason, seconds = 60) => {
  const { default: playBatch } = await import('../../dist/tools/arena/batch.js');
  const { parseEntrant } = await import('../../dist/tools/arena/contest.js');
  const [entrants, rules] = [[bot(), 'random'].map(parseEntrant), findGame('fodinha').rules.parse({})];
  const contest = { game: 'fodinha', rules, players: 2, entrants, seed: 1, patienceMs: seconds * 1000 };
  const lost = { share: 0, fault: { side: 0, reason: expect.stringMatching(reason) } };
  expect(await playBatch({ contest, first: 0, count: 2 })).toMatchObject([lost, lost]);
});

test('a fault is reported, and what a module prints stays out of the JSON', async () => {
  const bot = file('bot.mjs', 'export default () => { console.log("thinking"); return { type: "win" }; };');
  const { status, events, stderr } = await arena(`random,${bot}`, '--games', 2, '--players', 2);
  expect(status).toBe(0);
  expect(events).toMatchObject([{ games: 2, win_rate: 1, bots: [{ faults: 0 }, { faults: 2 }] }]);
  expect(stderr).toMatch(/bot\.mjs loses game 2: .*not one of "moves"/);
});

test.each([
  ['random', /two bots/],
  ['random,clever', /no bot "clever".*exec:COMMAND/],
  ['random,missing.js', /missing\.js: there is no such file/],
  ['exec:anel-has-no-such-bot,random', /Cannot run the bot anel-has-no-such-bot/],
])('--bots %s is refused before any game', async (bots, message) => {
  expect(await arena(bots)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});
