import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { CATALOG } from '../../../src/games/catalog.js';
import { SeatFeed } from '../../../src/ui/screen/index.js';
import { fakeControls, news, SEATS, story, turnWhere } from '../story.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const FODINHA = { game: 'fodinha', players: 4, rules: { lives: 2 } };

function seated() {
  const controls = fakeControls();
  const feed = new SeatFeed(controls, { catalog: CATALOG, language: 'en', seats: SEATS, drawn: true, onChange() {} });
  return { feed, controls, texts: () => feed.notices.map(({ text }) => text) };
}

/** Has heard a whole game at once, with none of its own turns, and now shows the first event that `fits`. */
function showing(table, fits) {
  const all = seated();
  const reports = [...story(table)].filter(({ event }) => event.event !== 'turn');
  const at = reports.findIndex(({ event }) => fits(event));
  expect(at).toBeGreaterThan(0);
  for (const report of reports.slice(0, at)) all.feed.hear({ ...report, past: true });
  return { ...all, reports: reports.slice(at), hear: (some) => some.map((report) => all.feed.hear(report)) };
}

it('stops saying that a node has other settings once it has mended them, or has given up in mid-game', () => {
  const causes = [{ code: 'not_seated' }];
  const differs = news({ event: 'disagreement', seat: 1, differences: [], causes });
  const says = ({ texts }) => texts().some((text) => text.includes('Bia has other settings'));
  const before = seated();
  before.feed.hear(differs);
  before.feed.hear(news({ event: 'waiting', for: [1, 2] }));
  vi.advanceTimersByTime(60_000);
  expect(says(before)).toBe(true);
  before.feed.hear(news({ event: 'waiting', for: [2] }));
  expect(says(before)).toBe(false);

  const during = showing(FODINHA, ({ event }) => event === 'bid');
  during.feed.hear(differs);
  expect(says(during)).toBe(true);
  vi.advanceTimersByTime(10_000);
  expect(says(during)).toBe(false);
});

it('holds the next hand back for over four seconds of summary, and keeps the last summary for good', () => {
  const { feed, reports, hear } = showing({ ...FODINHA, rules: { lives: 3 } }, ({ event }) => event === 'update_hp');
  hear(reports.slice(0, 10));
  vi.advanceTimersByTime(4500);
  expect([feed.summary?.title, feed.view.handNumber]).toEqual(['End of hand 1', 1]);
  feed.skip();
  expect([feed.summary, feed.view.handNumber]).toEqual([undefined, 2]);
  hear(reports.slice(10));
  vi.runAllTimers();
  expect([feed.ending, feed.summary?.title]).toEqual([
    expect.stringMatching(/^Game over/),
    expect.stringMatching(/^End of hand/),
  ]);
});

it('cuts a summary short rather than let it use up a timed turn', () => {
  const { feed, reports, hear } = showing(FODINHA, ({ event }) => event === 'update_hp');
  hear([reports[0], { ...turnWhere(FODINHA).report, dueAt: performance.now() + 4000 }]);
  vi.advanceTimersByTime(1000);
  expect(feed.msLeft).toBe(3000);
});

it.each([
  ['an elimination', FODINHA, 'eliminated', /ran out of lives/],
  ['an envido', { game: 'truco-argentino', players: 2 }, 'bet_won', /^Envido to/],
  ['an infection', { game: 'pandemic-chess', players: 2 }, 'infected', /infected/],
])('keeps %s on the screen for over two seconds, however fast the game goes on', (_, table, name, words) => {
  const { reports, hear, texts } = showing(table, ({ event }) => event === name);
  hear(reports.slice(0, 30));
  const text = texts().find((one) => words.test(one));
  vi.advanceTimersByTime(2300);
  expect(texts()).toContain(text ?? 'no notice');
});

it('keeps a timed-out turn on the screen through the next turn, and then lets it go', () => {
  const { feed, texts } = seated();
  const { report, turn } = turnWhere(FODINHA);
  feed.hear({ ...report, dueAt: performance.now() + 1000 });
  vi.advanceTimersByTime(1000);
  feed.hear(news({ event: 'turn_over', turn: turn.turn, seat: 0 }));
  feed.hear({ ...report, event: { ...turn, turn: 99 } });
  vi.advanceTimersByTime(4000);
  expect([texts(), feed.ticking]).toEqual([['Time ran out, so a bot moved for you.'], true]);
  vi.advanceTimersByTime(2000);
  expect([texts(), feed.ticking]).toEqual([[], false]);
});

it('announces a leaving, which stays to explain a game that it ended', () => {
  const { feed } = seated();
  feed.hear(news({ event: 'eliminated', seat: 1, reason: 'left' }));
  expect(feed.notices).toEqual([{ kind: 'news', text: 'Bia left the game.' }]);
  feed.hear(news({ event: 'game_over', winners: [0], digest: '' }));
  vi.advanceTimersByTime(60_000);
  expect(feed.notices).toEqual([{ kind: 'status', text: 'Bia left the game.' }]);
});

it('tells the wait for players calmly, and a latecomer that it watches for as long as it does', () => {
  const { feed } = seated();
  feed.hear(news({ event: 'waiting', for: [1] }));
  expect(feed.notices).toEqual([{ kind: 'status', text: 'Waiting for Bia to join.' }]);
  feed.hear(news({ event: 'ring', members: [1, 2], epoch: '1.1' }));
  feed.hear(news({ event: 'watching', reason: 'late' }));
  vi.advanceTimersByTime(600_000);
  expect(feed.notices).toEqual([{ kind: 'status', text: expect.stringMatching(/forfeited.*You are watching/) }]);
});

it('keeps the warning of a weakened table, even on a screen that was opened later, until the player moves', () => {
  const { feed, texts } = seated();
  const { report, turn } = turnWhere(FODINHA);
  for (const one of [news({ event: 'weakened', seats: [1], missing: [] }), report]) feed.hear({ ...one, past: true });
  expect(texts()).toEqual([expect.stringContaining('less safe')]);
  feed.answer(turn.turn, turn.moves[0]);
  expect(texts()).toEqual([]);
});

it('lets a player who is out follow the rest of the game, or skip to its result', () => {
  const table = { game: 'fodinha-classic', players: 8, rules: { lives: 12 } };
  const { seat } = [...story(table)].find(({ event }) => event.event === 'eliminated').event;
  const { feed, reports, hear } = showing({ ...table, seat }, ({ event }) => event === 'eliminated');
  hear(reports.slice(0, 2));
  expect([feed.watching, feed.maySkipToResult]).toEqual(['You are out, and watching.', false]);
  hear(reports.slice(2));
  vi.advanceTimersByTime(5000);
  expect([feed.ending, feed.maySkipToResult]).toEqual([undefined, true]);
  feed.skipToResult();
  expect([feed.ending, feed.holding, feed.notices]).toEqual([expect.stringMatching(/^Game over/), false, []]);
});

it('offers no skip past the hand that puts the player out', () => {
  const { feed, reports, hear } = showing(
    { ...FODINHA, rules: { lives: 1 }, seed: 22 },
    ({ event }) => event === 'round_won',
  );
  hear(reports);
  expect([feed.over, feed.watching, feed.maySkipToResult]).toEqual([true, undefined, false]);
  while (!feed.watching) feed.skip();
  expect(feed.maySkipToResult).toBe(true);
});

it.each([
  ['forehead', 1],
  ['blind', 1],
  ['ordinary', 0],
])('plays a lone card by itself only if it cannot be seen: %s', (oneCard, moves) => {
  const { feed, controls } = seated();
  feed.hear(turnWhere({ ...FODINHA, rules: { oneCard } }, ({ view }) => view.phase === 'play').report);
  expect(controls.move).toHaveBeenCalledTimes(moves);
});

it('says that chat waits for the ring, until it gets round or never can', () => {
  const { feed, texts } = seated();
  const { report } = turnWhere(FODINHA);
  for (const text of ['one', 'two']) feed.say(text, 'all');
  expect(texts()).toEqual([]);
  vi.advanceTimersByTime(2000);
  feed.hear({ ...report, event: { event: 'chat', seat: 1, to: null, text: 'one', private: false } });
  expect(texts()).toHaveLength(2);
  feed.hear({ ...report, event: { event: 'chat', seat: 0, to: null, text: 'one', private: false } });
  expect(texts()).toEqual(['Not sent yet: “two”. It goes as soon as the ring is back.']);
  feed.hear(news({ event: 'withdrawn' }));
  expect([texts(), feed.lines.at(-1)?.text]).toEqual([['Never sent: “two”.'], 'Never sent: “two”.']);
});
