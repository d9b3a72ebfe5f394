import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { Referee } from '../../src/core/table/referee.js';
import { findBot, gameNamed } from '../../src/games/catalog.js';

const GAMES = 80;

test.each([
  [
    'accepts a falta envido with 26',
    ({ bet, tantos }) => bet?.chain.at(-1) === 'falta envido' && tantos >= 26 && 'quiero',
  ],
  ['calls a falta envido in every hand', () => 'falta envido'],
])('search wins five games in eight against one who %s', { timeout: 120_000 }, (_, callOf) => {
  const game = gameNamed('truco-argentino');
  let wins = 0;
  for (let seed = 0; seed < GAMES; seed++) {
    const [search, heuristic] = ['search', 'heuristic'].map((name) => findBot(name));
    const setup = { seats: [0, 1], dealer: seed % 2, rules: game.rules.parse({}) };
    const winners = new Referee(game, setup, seededRandom(seed)).playOut((view, moves, random) => {
      if (view.seat === 0) return search(view, moves, random);
      const wanted = view.asks !== 'truco' && callOf(view);
      return moves.find(({ call }) => call === wanted) ?? heuristic(view, moves, random);
    });
    if (winners.includes(0)) wins++;
  }
  expect(wins / GAMES).toBeGreaterThanOrEqual(5 / 8);
});
