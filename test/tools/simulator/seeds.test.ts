import { expect, test } from 'vitest';
import { findGame, GAMES } from '../../../src/games/catalog.js';
import { makeScenario, simulate } from '../../../src/tools/simulator/index.js';

function failures(seeds, choices) {
  const results = seeds.map((seed) => ({ seed, ...simulate(makeScenario(seed, choices)) }));
  return {
    broken: results.filter(({ failure }) => failure),
    finished: results.filter((r) => r.verdict === 'finished').length,
  };
}
const range = (from, count) => Array.from({ length: count }, (_, at) => from + at);

test('200 games of fodinha all finish under loss, duplication, corruption and reordering', () => {
  const choices = {
    game: findGame('fodinha'),
    dealing: 'dealer',
    faults: ['loss', 'duplication', 'corruption', 'delay'],
  };
  expect(failures(range(0, 200), choices)).toEqual({ broken: [], finished: 200 });
});

test.each(GAMES.map(({ name }) => name))('%s keeps every promise under every fault, with either dealing', (name) => {
  const game = findGame(name);
  const nodes = game.seatCounts.includes(4) ? 4 : 2;
  const trusted = failures(range(1, 3), { game, nodes, dealing: 'dealer' });
  const fair = failures([4], { game, nodes, dealing: 'fair' });
  expect([...trusted.broken, ...fair.broken]).toEqual([]);
  expect(trusted.finished + fair.finished).toBeGreaterThan(0);
});

test('one seed gives one game, to the datagram', () => {
  const run = () => {
    const moments = [];
    return [simulate(makeScenario(5, { nodes: 3 }), ({ atMs, kind }) => moments.push(`${atMs} ${kind}`)), moments];
  };
  expect(run()).toEqual(run());
});
