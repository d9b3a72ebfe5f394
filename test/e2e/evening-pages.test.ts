/** Tables from a config, for a person at a page. */

import { expect, test } from 'vitest';
import { visit } from '../ui/web/client.js';
import { Anel, makeTable } from './harness.js';

const linkOf = async (anel: Anel) => (await anel.said(/http:\S+\n/)).trim();

/** Bids as high as it may, until it hears an event that fits. */
async function playUntil(page: ReturnType<typeof visit>, fits: (event) => unknown) {
  for (;;) {
    const message = await page.next();
    const reports = message.type === 'hello' ? message.past : message.type === 'report' ? [message] : [];
    for (const { event } of reports) {
      if (event.event === 'turn') page.send({ type: 'move', turn: event.turn, move: event.moves.at(-1) });
      if (fits(event)) return event;
    }
  }
}

test('a person who is eliminated leaves the ring, and their page still talks, outlives a crash, follows the game and gets the score', async () => {
  const table = await makeTable(3, { game: 'fodinha-classic', rules: { lives: 4, maxCards: 7 } });
  const start = () => new Anel(['node', ...table.flags, '--seat=Ana', '--seat=Bia', '--web', '--pace=0', '--seed=1']);
  const first = start();
  const caio = table.node(2, ['--seed=1']);
  const link = await linkOf(first);
  const page = visit(link);
  const out = playUntil(page, ({ event }) => event === 'watching');
  for (let turn = 0; turn < 8; turn++)
    caio.type(JSON.stringify((await caio.until('a turn', () => caio.all('turn')[turn])).moves[0]));
  await out;
  await caio.heard('ring', ({ members }) => members.join() === '1,2');
  page.send({ type: 'say', text: 'Boa sorte' });
  expect(await caio.heard('chat')).toMatchObject({ seat: 0, text: 'Boa sorte' });

  await first.kill('SIGKILL');
  const ana = start();
  expect(await linkOf(ana)).toBe(link);
  const reloaded = visit(link);
  expect(await playUntil(reloaded, ({ event }) => event === 'chat')).toMatchObject({ seat: 0, text: 'Boa sorte' });

  reloaded.socket.terminate();
  caio.playOn(8);
  expect(await caio.exited).toBe(0);
  const back = visit(link);
  expect(await playUntil(back, ({ event }) => event === 'game_over')).toEqual(caio.all('game_over')[0]);
  await ana.said(/Score: /);
  back.send({ type: 'wish', wish: { type: 'leave' } });
  expect(await ana.exited).toBe(0);
});

test('a page whose seat has left is told so, and is not left frozen, while a bot plays on in the second seat', async () => {
  const table = await makeTable(3);
  const ana = new Anel(['node', ...table.flags, '--seat=Ana', '--seat=Bia', '--web', '--pace=0']);
  const caio = table.node(2);
  const page = visit(await linkOf(ana));
  await playUntil(page, ({ event }) => event === 'hand');
  page.send({ type: 'quit' });
  await caio.heard('ring', ({ members }) => members.join() === '1,2');
  let message = await page.next();
  while (message.type !== 'farewell') message = await page.next();
  expect(message).toMatchObject({ why: { en: 'You left the game.' }, final: true });
});

test('anel ring plays again at the same link, another game too, and its bots come along', async () => {
  const table = await makeTable(3, { rules: { lives: 1, maxCards: 2 } });
  const ring = new Anel(['ring', ...table.flags, '--web', '--pace=0', '--bot=heuristic']);
  const page = visit(await linkOf(ring));
  await playUntil(page, ({ event }) => event === 'game_over');
  page.send({ type: 'rematch' });
  await playUntil(page, ({ event }) => event === 'game_over');
  await ring.said(/Score: .* of 2[\s\S]*Are you in/);
  for (const wish of [
    { type: 'game', game: 'truco-paulista' },
    { type: 'ready', on: true },
  ])
    page.send({ type: 'wish', wish });
  const { settings } = await playUntil(page, ({ event }) => event === 'start');
  expect(settings).toMatchObject({
    game: 'truco-paulista',
    seats: ['Ana', 'Bia', 'Caio', 'Bot 1'].map((name) => ({ name })),
  });
  page.send({ type: 'quit' });
  expect([await ring.exited, ring.stderr.match(/http:/g)?.length]).toEqual([0, 1]);
  expect(ring.stderr).not.toContain('stays until the game ends');
});
