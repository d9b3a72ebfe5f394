import { on, once } from 'node:events';
import { readdirSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { SOCKET_PATH } from '../../src/ui/web/server/contract.js';
import { Anel, expectOneEnding, makeTable, run, tempDir } from './harness.js';

const EXAMPLE = fileURLToPath(new URL('../../examples/botwars/bot.mjs', import.meta.url));

function exampleBot() {
  const bot = new Anel([0], { command: [process.execPath, EXAMPLE] });
  return bot.until('its address', () => /ws:\S+/.exec(bot.stdout)?.[0]);
}

/** The address of a server that hangs up on whoever calls. */
async function brokenBot() {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return `ws://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test('the example bot plays a series without a fault, which leaves no file behind', async () => {
  const [url, temp] = [await exampleBot(), tempDir()];
  const flags = ['--games', 2, '--rule', 'target=15', '--json'];
  const { status, events } = await run(['botwars', url, ...flags], { env: { TMPDIR: temp, TEMP: temp } });
  expect([status, events.map(({ event }) => event), readdirSync(temp)]).toEqual([0, ['game', 'game', 'result'], []]);
  const games = events.slice(0, 2);
  for (const { points, winner } of games) expect(points.map((own) => own >= 15)).toEqual([winner === 0, winner === 1]);
  const wins = (bot: number) => games.filter(({ winner }) => winner === bot).length;
  expect(events[2].bots).toEqual(
    [url, 'heuristic'].map((name, bot) => ({ name, wins: wins(bot), faults: 0, forfeits: 0 })),
  );
});

test("a spectator is shown the first bot's hand, and Ctrl-C ends the series with its result", async () => {
  const series = new Anel(['botwars', await brokenBot(), '--web', '--pace', 600_000, '--json']);
  const { host, origin, hash } = new URL(await series.said(/http:\S+(?=\n)/));
  const page = new WebSocket(`ws://${host}${SOCKET_PATH}?key=${hash.slice(1)}`, { origin });
  for await (const [frame] of on(page, 'message')) {
    const message = JSON.parse(frame);
    const dealt = (message.past ?? [message]).find(({ event }) => event?.event === 'hand');
    if (!dealt) continue;
    expect([dealt.view.seat, dealt.view.hands[1].map(({ card }) => card)]).toEqual([0, [null, null, null]]);
    break;
  }
  expect([await series.kill('SIGINT'), series.events]).toMatchObject([1, [{ event: 'result', games: 0 }]]);
});

test('where both bots are down, each is named and neither wins', async () => {
  const urls = [await brokenBot(), await brokenBot()];
  const { status, stdout, stderr } = await run(['botwars', ...urls, '--games', 1]);
  expect([status, stdout.split('\n')[0]]).toEqual([1, 'Game 1 of 1: both bots failed (0-0)']);
  for (const url of urls) expect(stderr).toContain(`${url} cannot be reached`);
});

test("a bot takes a node's seat", async () => {
  const table = await makeTable(2, { game: 'truco-argentino', rules: { target: 15 } });
  const seat = table.node([0, 1], ['--botwars', await exampleBot(), '--pace', 0]);
  await expectOneEnding([seat], 2);
  expect([seat.stderr, seat.all('eliminated')]).toEqual(['', []]);
});

test('a node refuses to seat a bot at another game', async () => {
  const table = await makeTable(2);
  const { status, stderr } = await run(['node', ...table.flags, '--seat', 0, '--botwars', await brokenBot()]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('--game truco-argentino')]);
});
