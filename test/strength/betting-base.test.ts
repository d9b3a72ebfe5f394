import { expect, test } from 'vitest';
import { edge, train } from '../../bench/bots/regret.js';
import { brazilian } from '../../bench/bots/variants.js';
import { seededRandom } from '../../src/core/random.js';
import { BASE_TABLE } from '../../src/games/shared/bots/base-table.js';
import { chanceOf, handStrengthFor } from '../../src/games/shared/bots/hand-strength.js';
import { firstGuess, readStrategy, strategyOf } from '../../src/games/shared/bots/spots.js';
import { base, strategies } from '../../src/games/shared/bots/styles.js';
import { FRESH_TABLE, lay, withCard, ZAP } from '../../src/games/shared/bots/tricks.js';

const variants = [brazilian('truco-paulista', 4, true)];

test('the base gains from every style that follows a rule of thumb', () => {
  for (const style of strategies().filter((one) => one !== base())) {
    expect(edge(base(), style, variants, 1000, seededRandom(1))).toBeGreaterThan(0);
  }
});

test('training finds what beats a fixed opponent, and its seed repeats', () => {
  const coward = strategyOf(() => 0);
  const course = () => ({ variants, rounds: 3, dealsPerRound: 400, random: seededRandom(1), against: coward });
  const [response, again] = [train(course()), train(course())];
  const gain = (strategy) => edge(strategy, coward, variants, 300, seededRandom(2));
  expect(gain(response)).toBeGreaterThan(gain(strategyOf(firstGuess)) + 0.1);
  expect(Buffer.from(again.odds.buffer).equals(Buffer.from(response.odds.buffer))).toBe(true);
});

test('the table is under 1 MB, and one of another shape is refused', () => {
  expect(BASE_TABLE.length).toBeLessThan(1_000_000);
  expect(() => readStrategy(`${BASE_TABLE}\n`)).toThrow(/rows/);
});

test('a hand looks certain only when it is', () => {
  const [{ shape, deck }] = variants;
  const chance = (laid, place, levels) =>
    chanceOf(
      handStrengthFor(4, deck).estimate(
        laid.reduce((table, level) => lay(shape, table, level), FRESH_TABLE),
        place,
        levels.reduce(withCard, 0),
      ),
    );
  expect(chance([], 0, [ZAP, ZAP - 1, 2])).toBe(1);
  expect(chance([], 0, [ZAP, 10, 2])).toBeLessThan(0.99);
  // With the zap gone, the next manilha is the best card.
  expect(chance([ZAP, 2, 2, 2], 0, [ZAP - 1, 3])).toBe(1);
  expect(chance([10, 2, 2, 2, ZAP], 1, [ZAP - 1, ZAP - 2])).toBe(0);
});
