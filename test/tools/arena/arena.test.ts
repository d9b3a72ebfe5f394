import { expect, test } from 'vitest';
import { findGame } from '../../../src/games/catalog.js';
import playBatch from '../../../src/tools/arena/batch.js';
import { lineups, parseEntrant } from '../../../src/tools/arena/contest.js';
import { rateOf, Standings } from '../../../src/tools/arena/statistics.js';

function contest(game, players, bots, rules = {}) {
  const entrants = bots.map(parseEntrant);
  return { game, players, entrants, rules: findGame(game).rules.parse(rules), seed: 5, patienceMs: 10_000 };
}

async function standingsOf(batch) {
  const standings = new Standings();
  for (const outcome of await playBatch(batch)) standings.add(outcome);
  return standings;
}

test.each([
  [81, 263, 0.2553, 0.3662],
  [0, 20, 0, 0.1611],
  [20, 20, 0.8389, 1],
])("%i wins in %i games have Wilson's interval", (wins, games, low, high) => {
  expect(rateOf(wins, games).interval).toEqual([expect.closeTo(low, 4), expect.closeTo(high, 4)]);
});

test('A sits alone in each seat of fodinha, and fills each team of truco', () => {
  expect(lineups(findGame('fodinha'), 3).map((sides) => sides.join(''))).toEqual(['011', '101', '110']);
  expect(lineups(findGame('truco-argentino'), 6).map((sides) => sides.join(''))).toEqual(['010101', '101010']);
});

test.each([
  ['fodinha', 4, {}, 0.25],
  ['truco-mineiro', 4, {}, 0.5],
  ['truco-argentino', 2, { target: 15 }, 0.5],
])('in %s deals are mirrored, so a bot against itself wins exactly its share', async (game, players, rules, par) => {
  const standings = await standingsOf({
    contest: contest(game, players, ['random', 'random'], rules),
    first: 0,
    count: 24,
  });
  expect(standings.overall()).toMatchObject({ games: 24, winRate: par });
});

test('a game depends on its number, not on the batch that holds it', async () => {
  const shares = async (first, count) =>
    (await playBatch({ contest: contest('fodinha', 2, ['random', 'random']), first, count })).map(
      ({ share, times }) => [share, times[0].length],
    );
  expect([...(await shares(0, 3)), ...(await shares(3, 5))]).toEqual(await shares(0, 8));
});

test('a bot that always runs loses to one that always raises', async () => {
  const batch = { contest: contest('truco-paulista', 2, ['always-raise', 'always-run']), first: 0, count: 6 };
  expect((await standingsOf(batch)).overall().winRate).toBe(1);
});
