import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { Referee } from '../../src/core/table/referee.js';
import { findBot, findGame, GAMES } from '../../src/games/catalog.js';
import { scriptedGame } from '../games/scripted-game.js';

const heuristic = findBot('heuristic');
const choice = (game, seat, seed = 0, moves = game.moves(seat)) =>
  heuristic(game.view(seat), moves, seededRandom(seed));

function playOut(game, count, seed, bot, rules = {}) {
  const seats = Array.from({ length: count }, (_, seat) => seat);
  const setup = { seats, dealer: seed % count, rules: game.rules.parse(rules) };
  return new Referee(game, setup, seededRandom('strength', seed)).playOut(bot);
}

test.each(GAMES)(
  'heuristic bots finish $name with legal moves, at its smallest and largest tables',
  (game) => {
    for (const count of [game.seatCounts[0], game.seatCounts.at(-1)]) {
      expect(playOut(game, count, 1, heuristic)).not.toEqual([]);
    }
  },
  30_000,
);

test.each([
  ['fodinha', { oneCard: 'blind', maxCards: 1 }],
  ['truco-paulista', { blindIronHand: true, target: 3 }],
])('heuristic bots finish %s without seeing their cards', (name, rules) => {
  for (let seed = 0; seed < 10; seed++) expect(playOut(findGame(name), 4, seed, heuristic, rules)).not.toEqual([]);
});

test.each([
  ['fodinha', [0]],
  ['truco-paulista', [0, 2]],
])(
  'in %s, heuristic in seats %j wins most games against random',
  (name, seats) => {
    const bot = (view, moves, random) =>
      findBot(seats.includes(view.seat) ? 'heuristic' : 'random')(view, moves, random);
    const wins = Array.from({ length: 30 }, (_, seed) => playOut(findGame(name), 4, seed, bot));
    expect(wins.filter((winners) => winners.includes(0)).length).toBeGreaterThanOrEqual(25);
  },
  30_000,
);

test.each([
  ['4o', 1],
  ['6p', 0],
])('facing %s on a forehead, the fodinha bot bids %i', (card, bid) => {
  expect(choice(scriptedGame('fodinha', { seats: [1, 2], deals: [`Kp ${card} 5c`] }), 1)).toEqual({ type: 'bid', bid });
});

describe('the truco bot', () => {
  const deals = ['4o 4e 5o | 6p 6c 3o | 4c 4p 5e | 7o 2e 3c | 5c'];

  test('runs with nothing and raises back with the best cards', () => {
    const game = scriptedGame('truco-paulista', { deals });
    game.act(1, { type: 'raise', to: 3 });
    expect(choice(game, 2)).toEqual({ type: 'raise', to: 6 });
    game.act(2, { type: 'raise', to: 6 });
    expect(choice(game, 3)).toEqual({ type: 'run' });
  });

  test('never runs when running loses the game', () => {
    const game = scriptedGame('truco-paulista', { deals, state: { score: [0, 9] } });
    game.act(1, { type: 'raise', to: 3 });
    game.act(2, { type: 'raise', to: 6 });
    expect(choice(game, 3).type).not.toBe('run');
  });

  test("throws its weakest card under its partner's winning one", () => {
    const game = scriptedGame('truco-paulista', { deals: ['4o 4e 5o | Kp 7c 7e | 4c 4p 5e | 2e 7o 3c | 5c'] });
    game.play('4o Kp 4c');
    const plays = game.moves(4).filter(({ type }) => type === 'play');
    expect(choice(game, 4, 0, plays)).toEqual({ type: 'play', slot: 10 });
  });

  test('bluffs now and then', () => {
    const game = scriptedGame('truco-paulista', { deals });
    const bluffs = Array.from({ length: 60 }, (_, seed) => choice(game, 1, seed)).filter(
      ({ type }) => type === 'raise',
    );
    expect(bluffs.length).toBeGreaterThan(0);
    expect(bluffs.length).toBeLessThan(15);
  });
});
