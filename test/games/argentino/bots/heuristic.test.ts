import { expect, it } from 'vitest';
import { seededRandom } from '../../../../src/core/random.js';
import { Referee } from '../../../../src/core/table/referee.js';
import { argentinoHeuristic } from '../../../../src/games/argentino/bots/heuristic.js';
import { trucoArgentino } from '../../../../src/games/argentino/rules/index.js';

it.each([2, 4, 6])('wins nine games in ten against random at %i seats', { timeout: 30_000 }, (size) => {
  const seats = Array.from({ length: size }, (_, seat) => seat);
  let wins = 0;
  for (let seed = 0; seed < 20; seed++) {
    const setup = { seats, dealer: seed % size, rules: trucoArgentino.rules.parse({ flor: seed % 4 > 1 }) };
    const winners = new Referee(trucoArgentino, setup, seededRandom(seed)).playOut((view, moves, random) =>
      view.seat % 2 === 0 ? argentinoHeuristic(view, moves, random) : random.pick(moves),
    );
    if (winners.includes(0)) wins++;
  }
  expect(wins).toBeGreaterThanOrEqual(18);
});

it('holds its own in the envido against an opponent who calls one in every hand', () => {
  const net = [0, 0];
  for (let seed = 0; seed < 30; seed++) {
    const setup = { seats: [0, 1], dealer: seed % 2, rules: trucoArgentino.rules.parse({}) };
    const referee = new Referee(trucoArgentino, setup, seededRandom(seed));
    referee.playOut((view, moves, random) => {
      const opening = view.seat === 1 && !view.bet && moves.find(({ call }) => call === 'envido');
      return opening || argentinoHeuristic(view, moves, random);
    });
    for (const { event, winners, points } of referee.events) if (event === 'bet_won') net[winners[0]] += points;
  }
  expect(net[0] / net[1]).toBeGreaterThan(0.85);
});
