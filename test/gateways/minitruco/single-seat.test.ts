import { expect, onTestFinished, test } from 'vitest';
import { botPlayer } from '../../../src/bots/seat/index.js';
import type { MakePlayer } from '../../../src/core/peer/player.js';
import { seededRandom } from '../../../src/core/random.js';
import { findBot } from '../../../src/games/catalog.js';
import { listen, SingleSeat } from '../../../src/gateways/minitruco/index.js';
import { Client, enter } from './client.js';
import { refereeRing } from './referee-ring.js';

const DECK = ['4p', '7c', '5o', '4o', '4e', '4c', '6o', '6e', '6c', '5e', '5c', '5p'];
const bot = (paceMs: number, decide = findBot('heuristic')) =>
  botPlayer({ decide, random: seededRandom(1), paceMs, onFault: expect.unreachable });

/** The second of four seats is the client's, and the others play their first card. `through` filters what it hears. */
async function table({ standInPaceMs = 600_000, through = (player: MakePlayer) => player } = {}) {
  const notices: string[] = [];
  const names = ['Ana Maria', 'Bia', 'C|d', 'Davi'];
  const seat = new SingleSeat({
    mode: 'V',
    names,
    at: 1,
    bot: bot(standInPaceMs),
    notice: (text) => notices.push(text),
  });
  const server = await listen(seat, { addr: '127.0.0.1', port: 0, keepalive: undefined });
  const stop = new AbortController();
  const plain = bot(0, (_view, moves) => moves[0]);
  const players = [plain, through(seat.player), plain, plain];
  const game = { game: 'truco-manilha-velha', rules: ['counterRaise=false'], players, dealer: 3, signal: stop.signal };
  const ended = refereeRing([DECK])(game);
  onTestFinished(async () => {
    stop.abort();
    await server.close();
  });
  return { port: server.port, notices, stop, ended };
}

test('a client that comes late is told the hand so far, and a second one is refused', async () => {
  const { port } = await table();
  const client = await enter(port, 'x', 'PUB P');
  await client.until('V 2');
  expect(client.lines).toEqual([
    'N x',
    'I Ana_Maria|Bia|Cd|Davi V 2 PUB',
    'P 2',
    'M 1 4o 4e 4c',
    'V 1 F',
    'J 1 4p',
    'V 2 F',
  ]);
  expect(await new Client(port).send('E PUB V', 'J 4o').drain()).toEqual(['X SI']);
  expect(await client.send('Q').drain()).toEqual([]);
});

test('a client that drops and returns gets the score and the present hand, and plays on', async () => {
  const { port } = await table();
  const first = await enter(port, 'x', 'PUB V');
  await first.play(/^O /);
  await first.until('V 2');
  first.socket.end();
  await first.closed;
  const second = await enter(port, 'x', 'PUB V');
  expect(await second.play()).toMatch(/^G /);
  const missed = first.lines.slice(first.lines.indexOf('O 1 0'));
  expect(second.lines.slice(2, 3 + missed.length)).toEqual(['P 2', ...missed]);
});

test('a bot plays on for a client that drops', async () => {
  const { port, ended, notices } = await table({ standInPaceMs: 0 });
  const client = await enter(port, 'x', 'PUB V');
  client.socket.destroy();
  await ended;
  expect(notices.at(-1)).toContain('A bot plays');
});

test('a bot finishes a hand whose beginning the node did not see', async () => {
  const resumed =
    (make: MakePlayer): MakePlayer =>
    (controls) => {
      const player = make(controls);
      let awake = false;
      return {
        hear(report) {
          awake ||= report.event.event === 'turn';
          if (awake) player.hear(report);
        },
        close: () => player.close(),
      };
    };
  const client = await enter((await table({ standInPaceMs: 0, through: resumed })).port, 'x', 'PUB V');
  await client.until('M ');
  expect(client.lines.slice(2, 5)).toEqual(['P 2', expect.stringMatching(/^O /), expect.stringMatching(/^M 2 /)]);
});

test('a move that comes before the node can take it is kept until it can', async () => {
  let release = () => {};
  const relinking =
    (make: MakePlayer): MakePlayer =>
    (controls) => {
      const player = make(controls);
      return {
        hear(report) {
          if (report.event.event === 'turn') release = () => player.hear(report);
          else player.hear(report);
        },
        close: () => player.close(),
      };
    };
  const client = await enter((await table({ through: relinking })).port, 'x', 'PUB V');
  await client.until('V 2');
  expect(await client.send('J 4e').drain()).toEqual([]);
  release();
  expect(await client.next()).toBe('J 2 4e');
});

test('a node that stops aborts the game for its client', async () => {
  const { port, stop } = await table();
  const client = await enter(port, 'x', 'PUB V');
  await client.until('V 2');
  stop.abort();
  expect(await client.next()).toMatch(/^A 2 \d+$/);
});
