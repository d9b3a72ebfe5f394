/** Tables that outlast a game, as scripts see them. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type Anel, makeTable, run, SHORT } from './harness.js';
import { BOT, hostedTable, peopleIn, QUICK, resultsOf } from './hosted.js';

const exits = (...all: Anel[]) => Promise.all(all.map(({ exited }) => exited));

test('a table refuses a wrong code and a taken name, outlives its host, keeps the score and saves a config', async () => {
  const table = await hostedTable();
  const file = join(table.dir, 'saved.json');
  const ana = table.host(...QUICK, ...BOT, '--players=3', '--games=1', `--save=${file}`);
  const { code } = await ana.heard('table');
  const wrong = table.join(
    'Zé',
    code.replace(/^\d/, (digit) => String((Number(digit) + 1) % 10)),
    ...BOT,
  );
  const twin = table.join('ana', code, ...BOT);
  const bia = table.join('Bia', code.replace('-', ''), ...BOT, '--games=2');
  expect(await exits(wrong, twin)).toEqual([2, 2]);
  expect([wrong.stderr, twin.stderr]).toEqual([
    expect.stringContaining('Wrong code'),
    expect.stringContaining('already has that name'),
  ]);
  await ana.heard('lobby', (event) => peopleIn(event) === 'Ana,Bia');
  expect(ana.all('start')).toEqual([]);

  const caio = table.join('Caio', code, ...BOT, '--games=2');
  await bia.said(/The host, Ana, is gone.*Bia is the host now/);
  await bia.said(/On a phone: http:/);
  expect(await exits(ana, bia, caio)).toEqual([0, 0, 0]);
  expect([resultsOf(ana), resultsOf(caio).length]).toEqual([resultsOf(bia).slice(0, 1), 2]);
  expect(resultsOf(caio)).toEqual(resultsOf(bia));
  const wins = bia
    .all('game_over')
    .flatMap(({ winners }, game) => winners.map((seat) => bia.all('start')[game]?.settings.seats[seat]?.name));
  const { games, score } = bia.all('score').at(-1);
  const expected = ['Ana', 'Bia', 'Caio'].map((name) => ({
    name,
    wins: wins.filter((one) => one === name).length,
    games: name === 'Ana' ? 1 : 2,
  }));
  expect([games, score]).toEqual([2, expect.arrayContaining(expected)]);

  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({
    rules: { lives: 1 },
    players: ['Ana', 'Bia', 'Caio'].map((name) => ({ name })),
  });
  expect((await run(['doctor', '--offline', '--config', file])).status).toBe(0);
});

test('after kill -9 the same commands come back to the same table and seats, and a latecomer watches with no cards', async () => {
  const table = await hostedTable();
  const host = () => table.host('--rule=lives=2', '--rule=maxCards=2', '--json', '--players=2', '--games=2');
  const first = host();
  const { code, link } = await first.heard('table');
  const guest = () => table.join('Bia', code, '--json', '--games=2');
  const second = guest();
  const { gameId } = await first.heard('start');
  await second.heard('turn');
  await Promise.all([first.kill('SIGKILL'), second.kill('SIGKILL')]);

  const [ana, bia] = [host(), guest()];
  expect([await ana.heard('table'), await ana.heard('start'), await bia.heard('start')]).toMatchObject([
    { code, link },
    { gameId, seat: 0, resumed: true },
    { gameId, seat: 1, resumed: true },
  ]);
  const caio = table.join('Caio', code, ...BOT, '--games=1');
  await caio.heard('watching');
  for (const person of [ana, bia]) person.playOn();
  expect(await exits(ana, bia, caio)).toEqual([0, 0, 0]);
  expect([resultsOf(bia), resultsOf(caio)]).toEqual([resultsOf(ana), resultsOf(ana)]);
  const watched = caio.events
    .slice(
      0,
      caio.events.findIndex(({ event }) => event === 'game_over'),
    )
    .map(({ event }) => event);
  expect([watched.includes('play'), watched.includes('hand'), ana.all('start')[1]?.settings.seats.length]).toEqual([
    true,
    false,
    3,
  ]);
});

test('a name in another letter case comes back to its seat', async () => {
  const table = await hostedTable();
  const { code } = await table.host(...QUICK, '--json', '--players=2').heard('table');
  const first = table.join('Bia', code, '--json');
  const { gameId } = await first.heard('start');
  await first.heard('turn');
  await first.kill('SIGKILL');
  expect(await table.join('bia', code, '--json').heard('start')).toMatchObject({ gameId, seat: 1, resumed: true });
});

test('with --games, the nodes of a config stay through an elimination and hear every result', async () => {
  const table = await makeTable(3, SHORT);
  const nodes = [table.bot(0, ['--games=3']), table.bot([1, 2], ['--games=3'])];
  expect(await exits(...nodes)).toEqual([0, 0]);
  const results = resultsOf(nodes[0]);
  expect([new Set(results.map(({ digest }) => digest)).size, resultsOf(nodes[1])]).toEqual([
    3,
    results.flatMap((result) => [result, result]),
  ]);
  expect(nodes[0].all('score').map(({ games }) => games)).toEqual([1, 2, 3]);

  const ring = await run(['ring', ...table.flags, '--json', '--games=2']);
  expect([ring.status, resultsOf(ring).length, ring.stderr]).toEqual([0, 2, '']);
});

test('--at that leads to the node of a config says so', async () => {
  const table = await makeTable(2);
  await table.bot(0).heard('waiting');
  const stray = await run([
    'join',
    '1234-5678',
    `--at=127.0.0.1:${table.ports[0]}`,
    '--bind=127.0.0.1',
    `--state-dir=${table.dir}`,
  ]);
  expect([stray.status, stray.stderr]).toEqual([2, expect.stringMatching(/"anel node".*older release/)]);
});
