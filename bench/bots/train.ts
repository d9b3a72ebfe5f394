// `npm run bots:train`: trains the betting base of `search`, writes its table, and says how near equilibrium it is.

import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { seededRandom } from '../../src/core/random.js';
import {
  ALWAYS,
  firstGuess,
  GRADES,
  PAGE,
  ROW,
  readStrategy,
  SPOTS,
  strategyOf,
} from '../../src/games/shared/bots/spots.js';
import { edge, train } from './regret.js';
import { VARIANTS } from './variants.js';

const TABLE = new URL('../../src/games/shared/bots/base-table.ts', import.meta.url);
const DEALS_PER_ROUND = 2500;

const { values } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, rounds: { type: 'string', default: '1600' } },
});
const rounds = Number(values.rounds);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error(`--rounds takes a whole number, not "${values.rounds}"`);

const course = { variants: VARIANTS, rounds, dealsPerRound: DEALS_PER_ROUND, random: seededRandom(values.seed) };
const { odds } = train(course);
const guessed = strategyOf(firstGuess).odds;
const text = Array.from({ length: SPOTS / ROW }, (_, row) => {
  const line = digits(odds, row * ROW);
  return line === digits(guessed, (row * ROW) % PAGE) ? '' : line;
}).join('\n');
const heading = `// Written by \`npm run bots:train -- --seed ${values.seed} --rounds ${rounds}\`. spots.ts says how to read it.`;
writeFileSync(TABLE, `${heading}\nexport const BASE_TABLE: string = \`${text}\`;\n`);
console.log(`${rounds * DEALS_PER_ROUND} deals in ${(process.cpuUsage().user / 1e6).toFixed(0)} s of CPU`);

const base = readStrategy(text);
const response = train({ ...course, rounds: Math.ceil(rounds / 3), against: base });
const gain = edge(response, base, VARIANTS, 100 * rounds, course.random);
console.log(`A best response over the same spots gains ${gain.toFixed(4)} a hand, where a plain hand is worth 1.`);

/** The row that starts at `from`, with a space between one question and the next. */
function digits(all: Float32Array, from: number): string {
  const digit = (chance: number, at: number): string =>
    (at > 0 && at % GRADES.length === 0 ? ' ' : '') + Math.round(chance * ALWAYS).toString(32);
  return Array.from(all.subarray(from, from + ROW), digit).join('');
}
