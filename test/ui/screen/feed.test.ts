import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { CATALOG } from '../../../src/games/catalog.js';
import { cardScene, SeatFeed } from '../../../src/ui/screen/index.js';
import { fakeControls, news, SEATS, story, turnWhere } from '../story.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function seated() {
  const controls = fakeControls();
  return {
    controls,
    feed: new SeatFeed(controls, { catalog: CATALOG, language: 'en', seats: SEATS, drawn: true, onChange() {} }),
  };
}

/** A feed that has heard, all at once, a trick and the turn after it, and is now showing the trick's end. */
function afterATrick() {
  const { feed, controls } = seated();
  const reports = [...story({ game: 'fodinha-classic', players: 4 })];
  const won = reports.findIndex(({ event }) => event.event === 'round_won');
  const next = reports.findIndex(({ event }, at) => at > won && event.event === 'turn');
  for (const report of reports.slice(0, won)) if (report.event.event !== 'turn') feed.hear(report);
  feed.flush();
  for (const report of reports.slice(won, next + 1)) feed.hear(report);
  return { feed, controls, turn: reports[next].event };
}

it('holds a finished trick on the table for over a second, and only then offers the next turn', () => {
  const { feed, controls, turn } = afterATrick();
  vi.advanceTimersByTime(1200);
  expect(cardScene(feed.view, feed.words, feed.voice, feed).trick).toHaveLength(4);
  feed.answer(turn.turn, turn.moves[0]);
  expect(controls.move).not.toHaveBeenCalled();
  vi.runAllTimers();
  feed.answer(turn.turn, turn.moves[0]);
  feed.answer(turn.turn, turn.moves[1]);
  expect(controls.move.mock.calls).toEqual([[turn.turn, turn.moves[0]]]);
});

it('never shows a turn that ended while it waited', () => {
  const { feed, turn } = afterATrick();
  feed.hear(news({ event: 'turn_over', turn: turn.turn, seat: 0 }));
  vi.runAllTimers();
  expect(feed.turn).toBeUndefined();
});

it('catches up when it is far behind', () => {
  const { feed } = seated();
  const table = { game: 'fodinha-classic', players: 4, rules: { lives: 40 } };
  const [winner] = [...story(table)].at(-1).event.winners;
  const reports = [...story({ ...table, seat: winner })];
  expect(reports.length).toBeGreaterThan(400);
  for (const report of reports) feed.hear(report);
  let holds = 0;
  for (; feed.holding; holds++) feed.skip();
  expect(holds).toBeLessThanOrEqual(121);
  expect(feed.ending).toMatch(/^Game over/);
});

it('makes a forced declaration without asking', () => {
  const { feed, controls } = seated();
  const { report, turn } = turnWhere({ game: 'truco-argentino', players: 2 }, ({ view }) => view.asks === 'tantos');
  feed.hear(report);
  expect(controls.move.mock.calls).toEqual([[turn.turn, turn.moves[0]]]);
  expect(feed.turn).toBeUndefined();
});

it('counts down a grace period, which stands still while there is no ring', () => {
  const { feed } = seated();
  feed.hear(news({ event: 'absent', seat: 1, graceMs: 60_000 }));
  vi.advanceTimersByTime(10_000);
  feed.hear(news({ event: 'stalled', for: [2], giveUpMs: 120_000 }));
  vi.advanceTimersByTime(20_000);
  expect(feed.troubles()).toEqual([
    'Bia dropped off the ring: 50 s to come back.',
    'Too few to go on without Caio. Giving up in 100 s.',
  ]);
  feed.hear(news({ event: 'ring', members: [0, 2, 3], epoch: '3.0' }));
  vi.advanceTimersByTime(5000);
  expect(feed.troubles()).toEqual(['Bia dropped off the ring: 45 s to come back.']);
  feed.hear(news({ event: 'returned', seat: 1 }));
  expect(feed.troubles()).toEqual([]);
});

it('says for whom a long wait is, and blames the network only if it is slow', () => {
  const { feed } = seated();
  feed.hear(news({ event: 'delayed', for: [1, 2], why: 'answer', roundTripMs: 2010 }));
  feed.hear(news({ event: 'delayed', for: [3], why: 'token', roundTripMs: 2 }));
  expect(feed.notices.map(({ text }) => text)).toEqual([
    'Still waiting for an answer from Bia and Caio. The network is slow: 2010 ms there and back.',
    'Still waiting for the token to come from Davi.',
  ]);
});

it.each([
  { event: 'ring', members: [0, 1, 2, 3], epoch: '4.0' },
  { event: 'eliminated', seat: 0, reason: 'absent' },
])('says that it sits out, through the rings of the others, until its own $event', (end) => {
  const { feed } = seated();
  feed.hear(
    news({ event: 'start', seat: 0, gameId: 'g', settings: { game: 'fodinha', seats: SEATS }, resumed: false }),
  );
  feed.hear(news({ event: 'sitting_out', why: 'flapping' }));
  feed.hear(news({ event: 'ring', members: [1, 2, 3], epoch: '3.1' }));
  feed.hear(news({ event: 'eliminated', seat: 2, reason: 'lives' }));
  expect(feed.troubles()).toEqual([expect.stringMatching(/keeps dropping out/)]);
  feed.hear(news(end));
  expect(feed.troubles()).toEqual([]);
});

it('counts down from when the node asked, and says so when the time runs out', () => {
  const feed = new SeatFeed(fakeControls(), { catalog: CATALOG, language: 'en', drawn: true, onChange() {} });
  const { report, turn } = turnWhere({ game: 'fodinha', players: 4 });
  for (const one of [
    { ...report, event: { event: 'hand_void', seat: 1 } },
    { ...report, dueAt: performance.now() + 10_000 },
  ])
    feed.hear(one);
  expect(feed.msLeft).toBeUndefined();
  vi.advanceTimersByTime(3000);
  expect(feed.msLeft).toBe(7000);
  vi.advanceTimersByTime(7000);
  feed.hear(news({ event: 'turn_over', turn: turn.turn, seat: 0 }));
  expect([feed.msLeft, feed.lines.at(-1)?.text]).toEqual([undefined, 'Time ran out, so a bot moved for you.']);
});
