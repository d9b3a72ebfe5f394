import { expect, it } from 'vitest';
import { argentinoHeuristic } from '../../../src/bots/argentino/heuristic.js';
import { trucoArgentino } from '../../../src/games/argentino/index.js';
import { seededRandom } from '../../../src/games/random.js';
import { Referee } from '../../../src/games/referee.js';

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
