/** `anel play --web`: the links that it prints, and the seats behind them. */

import { expect, it } from 'vitest';
import { visit } from '../ui/web/client.js';
import { Anel } from './harness.js';

async function nextTurn(page: ReturnType<typeof visit>) {
  for (;;) {
    const message = await page.next();
    const reports = message.type === 'hello' ? message.past : message.type === 'report' ? [message] : [];
    for (const { event } of reports) if (event.event === 'turn') return event;
  }
}

it('seats two people at one page for a board game, and ends when they leave', async () => {
  const anel = new Anel(['play', 'pandemic-chess', '--two', 'opponents', '--web']);
  const page = visit((await anel.said(/http:\S+\n/)).trim());
  const first = await nextTurn(page);
  page.send({ type: 'move', turn: first.turn, move: first.moves[0] });
  expect([first.seat, (await nextTurn(page)).seat]).toEqual([0, 1]);
  page.send({ type: 'quit' });
  expect([await anel.exited, anel.stdout, anel.stderr.match(/http:/g)?.length]).toEqual([0, '', 1]);
});

it('gives each of two people a page of their own for a card game', async () => {
  const anel = new Anel(['play', 'fodinha', '--players', 2, '--two', 'opponents', '--web', '--lang', 'en']);
  const [dealer, other] = await Promise.all(
    [/(?<=Player 1's table: )\S+\n/, /(?<=Player 2's table: )\S+\n/].map(async (link) =>
      visit((await anel.said(link)).trim()),
    ),
  );
  const first = await nextTurn(other);
  other.send({ type: 'move', turn: first.turn, move: first.moves[0] });
  expect([first.seat, (await nextTurn(dealer)).seat]).toEqual([1, 0]);
});
