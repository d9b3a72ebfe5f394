import { expect, it } from 'vitest';
import { seededRandom } from '../../../../src/core/random.js';
import { Referee } from '../../../../src/core/table/referee.js';
import { pandemicHeuristic } from '../../../../src/games/pandemic/bots/heuristic.js';
import { pandemicChess } from '../../../../src/games/pandemic/rules/index.js';

it.each([
  ['doctors', 0],
  ['infected', 1],
])('wins nine games in ten against random with the %s', { timeout: 30_000 }, (_, seat) => {
  let wins = 0;
  for (let seed = 0; seed < 20; seed++) {
    const setup = { seats: [0, 1], dealer: 0, rules: pandemicChess.rules.parse({ map: 1 + (seed % 2) }) };
    const winners = new Referee(pandemicChess, setup, seededRandom(seed)).playOut((view, moves, random) =>
      view.seat === seat ? pandemicHeuristic(view, moves, random) : random.pick(moves),
    );
    if (winners.includes(seat)) wins++;
  }
  expect(wins).toBeGreaterThanOrEqual(18);
});
