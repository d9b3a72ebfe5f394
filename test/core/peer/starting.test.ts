import { expect, test } from 'vitest';
import { partition } from '../../../src/tools/simulator/faults.js';
import { crash, finish, MINUTE, stage, told, untilTold } from '../../tools/simulator/stage.js';

/** Starts one node again with other settings. */
function restartWith(world, node, change) {
  const host = world.host(node);
  host.crash('intact');
  host.forget();
  host.scenario = { ...world.scenario, settings: { ...world.scenario.settings, ...change } };
  host.start();
}

test('nodes that start minutes apart say whom they wait for, and then play', () => {
  const world = stage({ startMs: 10 * MINUTE, rules: { lives: 1 } });
  world.run(11 * MINUTE);
  const [first, ...later] = world.hosts.toSorted((a, b) => a.startedAt - b.startedAt).map(({ seat }) => seat);
  const awaited = told(world, first, 'waiting').map((event) => event.for);
  expect(awaited).toEqual([0, 1, 2].map((arrived) => later.slice(arrived).toSorted()));
  expect(finish(world)).toContain('over');
});

test('a node that comes back with new secrets before the game began still gets its seat', () => {
  for (let atMs = 0.1; atMs < 4; atMs += 0.3) {
    const world = stage();
    world.run(atMs);
    if (world.hosts.some(({ records }) => records.some(({ type }) => type === 'entry'))) break;
    restartWith(world, 2, {});
    expect(untilTold(world, 2, 'hand').cards).toHaveLength(1);
  }
});

test('the node that differs is told how and stops, while the rest wait for it to be mended', () => {
  const world = stage();
  restartWith(world, 3, { rules: { ...world.scenario.settings.rules, lives: 3 }, dealing: 'fair' });
  world.run(10_000);
  expect(told(world, 3, 'disagreement')[0].differences).toEqual([
    'rules.lives: 3 here, 5 there',
    'dealing: fair here, dealer there',
  ]);
  expect(told(world, 0, 'disagreement')).toMatchObject([{ seat: 3 }]);
  expect(world.hosts.map(({ outcome }) => outcome?.kind)).toEqual([undefined, undefined, undefined, 'disagreement']);
  restartWith(world, 3, {});
  expect(untilTold(world, 3, 'ring').members).toEqual([0, 1, 2, 3]);
});

test('a restart with mistyped settings does not cost the others their game', () => {
  const world = stage({ nodes: 2 });
  untilTold(world, 0, 'play');
  restartWith(world, 1, { dealer: 1 });
  world.run(20_000);
  expect(world.hosts.map(({ outcome }) => outcome?.kind)).toEqual([undefined, 'disagreement']);
});

test('a game whose voters have started afresh is set aside once all are present', () => {
  const world = stage();
  untilTold(world, 0, 'play');
  for (const node of [0, 1, 2, 3]) crash(world, node);
  for (const node of [1, 2]) restartWith(world, node, {});
  world.host(0).start();
  world.run(20_000);
  expect(world.host(0).outcome).toBeUndefined();
  world.host(3).start();
  world.run(10_000, () => world.host(0).outcome !== undefined);
  expect(world.host(0).outcome).toEqual({ kind: 'superseded' });
});

test('a node without the keys to a running game watches it to the end rather than hanging', () => {
  const world = stage({ graceMs: 3000, rules: { lives: 3 } });
  untilTold(world, 0, 'play');
  restartWith(world, 2, {});
  expect(untilTold(world, 2, 'watching').reason).toBe('stranger');
  expect(finish(world)[2]).toBe('over');
  expect(world.host(2).records).toEqual([]);
});

test('a link that is cut from the start is detoured too', () => {
  const world = stage({
    faults: [{ atMs: 0, kind: 'cut', links: partition([0], [1]), forMs: Infinity }],
    startMs: 100,
  });
  expect(untilTold(world, 0, 'detour')).toMatchObject({ from: 0, to: 1 });
  expect(untilTold(world, 1, 'hand').cards).toHaveLength(1);
});
