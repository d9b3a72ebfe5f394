import { expect, onTestFinished, test, vi } from 'vitest';
import { botPlayer } from '../../../src/bots/seat/index.js';
import type { PeerEvent } from '../../../src/core/peer/events.js';
import { seededRandom } from '../../../src/core/random.js';
import { CATALOG, GAMES } from '../../../src/games/catalog.js';
import { pandemicChess } from '../../../src/games/pandemic/rules/index.js';
import { Backlog } from '../../../src/ui/web/backlog.js';
import { openWebTable } from '../../../src/ui/web/index.js';
import { BOT_RETURNS_MS, WebSeat } from '../../../src/ui/web/seat.js';
import { isInPlainSight } from '../../../src/ui/words/index.js';
import { bid, fakeSeat, turn } from '../../bots/seat/fake-seat.js';
import { builtPages, visit } from './client.js';

const bidsOne = (paceMs: number) => botPlayer({ decide: () => bid(1), random: seededRandom(1), paceMs, onFault() {} });

async function open() {
  const table = await openWebTable({ catalog: CATALOG, page: 'games/page', port: 0, directory: builtPages() });
  onTestFinished(() => table.close());
  return table;
}

test('a page that comes late is asked the open turn, and two pages answer it once', async () => {
  const table = await open();
  const seat = fakeSeat(table.player());
  seat.hear(turn(1));
  const [first, second] = [visit(table.link()), visit(table.link())];
  for (const page of [first, second]) {
    expect(await page.next()).toMatchObject({ holder: 'page', past: [{ event: { event: 'turn', turn: 1 } }] });
  }
  first.send({ type: 'move', turn: 1, move: bid(0) });
  expect(await second.next()).toMatchObject({ event: { event: 'turn_over', turn: 1 } });
  second.send({ type: 'move', turn: 1, move: bid(1) });
  second.send('a message to wait for');
  await second.next();
  expect(seat.moves).toEqual([[1, bid(0)]]);
  expect(await visit(table.link()).next()).toMatchObject({ past: [] });
});

test('a result is owed to a page that went silent with its socket open, until a page has really had it', async () => {
  const table = await open();
  const seat = fakeSeat(table.player());
  const silent = visit(table.link(), { autoPong: false });
  await silent.next();
  seat.hear({ event: 'game_over', winners: [0], digest: 'd' });
  const seen = vi.fn();
  const waiting = table.resultSeen(new AbortController().signal).then(seen);
  await silent.next();
  expect(seen).not.toHaveBeenCalled();
  const back = visit(table.link());
  await waiting;
  expect(back.heard[0]).toMatchObject({ past: [{ event: { event: 'game_over' } }] });
});

test('junk and an illegal move are refused with a reason, and the turn stays open', async () => {
  const table = await open();
  const seat = fakeSeat(table.player());
  seat.hear(turn(1));
  const page = visit(table.link());
  await page.next();
  for (const junk of [
    '{',
    'null',
    '{"type":"say","text":5}',
    '{"type":"move","turn":1,"move":{"type":"bid","bid":9}}',
  ]) {
    page.socket.send(junk);
    expect(await page.next()).toMatchObject({ type: 'refused' });
  }
  page.send({ type: 'move', turn: 1, move: bid(1) });
  await page.next();
  expect(seat.moves).toEqual([[1, bid(1)]]);
});

test('spectators see the events, are asked nothing, and can do nothing', async () => {
  const table = await open();
  const seat = fakeSeat(table.onlooker);
  const page = visit(table.link());
  expect(await page.next()).toMatchObject({ holder: 'none' });
  seat.hear(turn(1));
  seat.hear({ event: 'bid', seat: 0, bid: 1 });
  expect(await page.next()).toMatchObject({ event: { event: 'bid' } });
  for (const message of [{ type: 'move', turn: 1, move: bid(0) }, { type: 'quit' }]) {
    page.send(message);
    expect(await page.next()).toEqual({
      type: 'refused',
      reason: 'This page only watches.',
      cause: { code: 'page_only_watches' },
    });
  }
  expect(seat.moves).toEqual([]);
  expect(seat.controls.quit).not.toHaveBeenCalled();
});

test('a bot plays until a page opens, and again once it has been gone a while or hands the seat back', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { player, hear, moves } = fakeSeat(
    (controls) => new WebSeat(controls, { show() {}, holderChanged() {} }, bidsOne(100)),
  );
  if (!(player instanceof WebSeat)) throw new Error('no seat');
  const playedAfter = (ms: number) => {
    vi.advanceTimersByTime(ms);
    return moves.map(([number]) => number);
  };
  hear(turn(1));
  expect(playedAfter(100)).toEqual([1]);
  hear(turn(2));
  player.attended(true);
  expect(playedAfter(BOT_RETURNS_MS * 2)).toEqual([1]);
  player.attended(false);
  expect(playedAfter(BOT_RETURNS_MS - 1)).toEqual([1]);
  expect(playedAfter(101)).toEqual([1, 2]);
  player.attended(true);
  hear(turn(3));
  player.obey({ type: 'autoplay', on: true });
  player.attended(true);
  expect(playedAfter(100)).toEqual([1, 2, 3]);
});

function boardTurn(number: number, seat: number) {
  const state = pandemicChess.start({ seats: [0, 1], dealer: 0, rules: pandemicChess.rules.parse({}) });
  return { ...turn(number, seat), view: pandemicChess.view(state, seat, new Map()) };
}

test("a guest's turn is its bot's until the page asks, and is never taken for the first seat's of that number", async () => {
  const table = await open();
  const [first, second] = [fakeSeat(table.player(bidsOne(60_000))), fakeSeat(table.guest(bidsOne(60_000)))];
  onTestFinished(async () => void (await Promise.all([first.player.close(), second.player.close()])));
  second.hear(boardTurn(1, 1));
  const page = visit(table.link());
  expect(await page.next()).toMatchObject({ holder: 'borrowed', guest: 'bot', past: [] });
  page.send({ type: 'share', on: true });
  expect(await page.next()).toMatchObject({ guest: 'borrowed' });
  expect(await page.next()).toMatchObject({ event: { event: 'turn', turn: -1, seat: 1 } });
  page.send({ type: 'move', turn: 1, move: bid(1) });
  page.send({ type: 'move', turn: -1, move: bid(0) });
  expect(await page.next()).toMatchObject({ event: { event: 'turn_over', turn: -1 } });
  expect([first.moves, second.moves]).toEqual([[], [[1, bid(0)]]]);
  page.send({ type: 'autoplay', on: true });
  expect(await page.next()).toEqual({ type: 'holder', holder: 'bot', guest: 'bot' });
});

test("no card game shares a page, and a guest's cards and whispers would not reach one", async () => {
  expect(GAMES.map(({ name }) => name).filter((name) => isInPlainSight(CATALOG, name))).toEqual(['pandemic-chess']);
  const table = await open();
  const [first, second] = [fakeSeat(table.player()), fakeSeat(table.guest())];
  second.hear(turn(1, 1));
  second.hear({ event: 'hand', cards: ['3c'] });
  second.hear({ event: 'chat', seat: 0, to: 1, text: 'secret', private: true });
  first.hear(turn(1));
  expect(await visit(table.link()).next()).toMatchObject({ past: [{ event: { event: 'turn', seat: 0 } }] });
});

test('a long past is cut short, but keeps the ring, the open turn and the time that an absent seat has left', () => {
  const backlog = new Backlog();
  const hear = (event: PeerEvent) => backlog.hear({ event, view: () => undefined }, 1000);
  hear({ event: 'ring', members: [0], epoch: '1.0' });
  hear({ event: 'absent', seat: 1, graceMs: 60_000 });
  hear(turn(7));
  for (let n = 0; n < 1000; n++) hear({ event: 'chat', seat: 0, to: null, text: `${n}`, private: false });
  const events = backlog.replay(11_000).map(({ event }) => event);
  expect(events.length).toBe(301);
  expect(events.slice(0, 2)).toMatchObject([{ event: 'ring' }, { turn: 7 }]);
  expect(events.slice(-2)).toMatchObject([{ text: '999' }, { event: 'absent', graceMs: 50_000 }]);
});
