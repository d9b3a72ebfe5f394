import { describe, expect, test } from 'vitest';
import { partition } from '../../../src/tools/simulator/faults.js';
import { CLEAR } from '../../../src/tools/simulator/network.js';
import { crash, cut, finish, stage, told, untilTold } from '../../tools/simulator/stage.js';

const LONG = { lives: 9 };
const linksOf = (node) =>
  partition(
    [node],
    [0, 1, 2, 3].filter((other) => other !== node),
  );
const ailment = (fault) => ({ atMs: 0, forMs: Infinity, ...fault });
const toldAll = (world, name) => world.hosts.flatMap(({ seat }) => told(world, seat, name));

function underWay(options) {
  const world = stage({ rules: LONG, ...options });
  untilTold(world, 0, 'end_bid');
  return world;
}

/** Plays two hands, and expects one ring throughout. */
function expectUndisturbed(world) {
  untilTold(world, 0, 'update_hp', 2);
  expect([...toldAll(world, 'relinking'), ...toldAll(world, 'stalled')]).toEqual([]);
  expect(told(world, 0, 'ring')).toHaveLength(1);
}

describe('a long wait is explained within ten seconds', () => {
  const SLOW = { ...CLEAR, latencyMs: 1000 };

  test.each([0, 1000, 2000, 3000, 4000])(
    'at 1 s a link, until the ring is back (cut %i ms into a lap)',
    (intoLapMs) => {
      const world = stage({ weather: SLOW, paceMs: 1e9, graceMs: 600_000 });
      untilTold(world, 0, 'end_shuffle');
      world.run(30_000 + intoLapMs);
      const cutAt = world.agenda.now;
      cut(world, linksOf(2));
      for (const node of [0, 1, 3]) untilTold(world, node, 'ring', 2 - told(world, node, 'ring').length);
      for (const node of [0, 1, 3]) {
        const times = [...told(world, node, 'delayed'), ...told(world, node, 'ring')].map(({ atMs }) => atMs);
        const since = [cutAt, ...times.filter((at) => at > cutAt).sort((a, b) => a - b)];
        // The token that was on its way may still come.
        const firstWordMs = 10_000 + 4 * SLOW.latencyMs;
        expect(since.at(-1) - cutAt).toBeGreaterThan(firstWordMs);
        expect(since[1] - cutAt).toBeLessThan(firstWordMs);
        for (let at = 2; at < since.length; at++) expect(since[at] - since[at - 1]).toBeLessThan(10_000);
      }
      const owed = [0, 1, 3].flatMap((node) => told(world, node, 'delayed')).filter(({ why }) => why === 'answer');
      expect(new Set(owed.flatMap((delay) => delay.for))).toEqual(new Set([2]));
      expect(owed[0].roundTripMs).toBeCloseTo(2000, -2);
    },
  );

  test('while the first ring forms, though everyone has come', () => {
    const world = stage({ nodes: 8, weather: SLOW });
    expect(untilTold(world, 5, 'delayed').atMs).toBeLessThan(SLOW.latencyMs + 10_000);
    expect(told(world, 5, 'ring')).toEqual([]);
  });

  test('and a node that resumes on a slow network calls nobody silent', () => {
    const world = underWay({ weather: SLOW });
    crash(world, 2, 3000);
    expect(untilTold(world, 2, 'start').resumed).toBe(true);
    while (!untilTold(world, 2, 'ring').members.includes(2));
    expect(told(world, 2, 'stalled')).toEqual([]);
  });

  test.each([
    ['eight links of 1 s', { nodes: 8, weather: SLOW }],
    ['a token that is set to rest for long', { silenceMs: { 0: 30_000, 1: 30_000, 2: 30_000, 3: 30_000 } }],
  ])('and %s is none', (_, options) => {
    const world = stage({ ...options, paceMs: 1e9 });
    untilTold(world, 0, 'end_shuffle');
    const from = world.agenda.now;
    world.run(120_000);
    expect(toldAll(world, 'delayed').filter(({ atMs }) => atMs > from)).toEqual([]);
  });

  test("and a node's own pause is none", () => {
    const world = underWay();
    world.inflict({ kind: 'pause', node: 3, forMs: 15_000 });
    untilTold(world, 0, 'returned');
    expect(toldAll(world, 'delayed')).toEqual([]);
  });
});

describe('timers adapt', () => {
  test.each([
    [4, 160],
    [4, 250],
    [4, 1000],
    [8, 80],
    [8, 130],
    [8, 500],
  ])('%i nodes play with no needless relink at %i ms a link', (nodes, latencyMs) => {
    expectUndisturbed(stage({ nodes, rules: LONG, paceMs: 2000, weather: { ...CLEAR, latencyMs } }));
  });

  test('on a slow network, a stall is borne for longer than twice the grace period', () => {
    const world = underWay({ graceMs: 10_000, weather: { ...CLEAR, latencyMs: 1000 } });
    cut(world, partition([0, 1], [2, 3]), 120_000);
    expect(untilTold(world, 0, 'stalled').giveUpMs).toBeCloseTo(200_000, -4);
    expect(untilTold(world, 0, 'ring').members).toContain(0);
    expect(world.hosts.filter(({ outcome }) => outcome)).toEqual([]);
  });

  test("one node's late answers do not lengthen a stall", () => {
    const world = underWay({ graceMs: 10_000 });
    for (const node of [2, 3]) crash(world, node);
    world.inflict({ atMs: world.agenda.now, kind: 'slow', links: linksOf(1), latencyMs: 2000, forMs: Infinity });
    world.run(60_000);
    const [stall] = told(world, 0, 'stalled');
    expect(world.story.find(({ kind, node }) => kind === 'exit' && node === 0).atMs).toBeCloseTo(stall.atMs + 20_000);
    expect(Math.max(...toldAll(world, 'stalled').map(({ giveUpMs }) => giveUpMs))).toBe(20_000);
  });

  test('a slow ring sends nothing twice', () => {
    const world = stage({ rules: LONG, weather: { ...CLEAR, latencyMs: 250 } });
    untilTold(world, 0, 'update_hp');
    expect(world.hosts.map(({ peer }) => peer.counters.resends)).toEqual([0, 0, 0, 0]);
  });

  test.each([
    [0, 1],
    [1, 0],
    [0, 2],
  ])('1,200 ms on the link from %i to %i alone disturbs nobody', (...link) => {
    expectUndisturbed(stage({ rules: LONG, faults: [ailment({ kind: 'slow', links: [link], latencyMs: 1200 })] }));
  });

  test('a link that turns slow in mid-game costs at most one relink', () => {
    const world = underWay();
    world.inflict(ailment({ kind: 'slow', links: [[1, 2]], latencyMs: 1200 }));
    untilTold(world, 0, 'update_hp', 3);
    expect(told(world, 0, 'relinking').length).toBeLessThanOrEqual(1);
    expect(toldAll(world, 'stalled')).toEqual([]);
  });

  test('a network that is quick again is as quick to notice a failure as before', () => {
    const world = stage({
      rules: LONG,
      faults: [ailment({ kind: 'slow', links: linksOf(2), latencyMs: 1000, forMs: 20_000 })],
    });
    world.run(30_000);
    cut(world, linksOf(2));
    expect(untilTold(world, 0, 'relinking').atMs).toBeLessThan(31_500);
  });

  test.each([[{ 1: 4000 }], [{ 0: 10_000, 2: 4000 }], [{ 3: 300 }]])(
    'nodes with the silences %j play together',
    (silenceMs) => {
      expectUndisturbed(stage({ rules: LONG, paceMs: 12_000, silenceMs }));
    },
  );

  test('a node set to rest for minutes is woken, rather than taken for lost', () => {
    const world = stage({ paceMs: 1e9, silenceMs: { 0: 600_000, 1: 600_000, 2: 600_000 } });
    untilTold(world, 3, 'end_shuffle');
    world.run(100_000);
    expect(told(world, 3, 'ring')).toHaveLength(1);
  });

  test('a node does not take its own long pause for a slow network', () => {
    const world = underWay({ nodes: 5 });
    world.inflict({ kind: 'pause', node: 3, forMs: 15_000 });
    world.run(3000);
    crash(world, 4);
    world.run(14_000);
    cut(world, partition([3], [0, 1, 2]));
    expect(
      untilTold(world, 3, 'stalled').atMs - world.story.findLast(({ kind }) => kind === 'fault').atMs,
    ).toBeLessThan(2500);
  });

  test("nor do the others, so a proposal that is lost at the sleeper's full socket is soon repeated", () => {
    const world = underWay({ nodes: 2 });
    world.inflict({ kind: 'pause', node: 1, forMs: 50_000 });
    world.run(49_900);
    world.inflict({ kind: 'cut', links: [[0, 1]], forMs: 300 });
    const wokeAt = world.agenda.now + 100;
    expect(untilTold(world, 0, 'ring').atMs - wokeAt).toBeLessThan(400);
  });

  test('a slow watcher still hears the result', () => {
    const world = stage({ rules: { lives: 2 }, paceMs: 50, watch: true });
    const { seat } = untilTold(world, 0, 'eliminated');
    world.inflict(ailment({ kind: 'slow', links: linksOf(seat), latencyMs: 1000 }));
    expect(finish(world)[seat]).toBe('over');
  });

  test('nodes that all greet and cannot form a ring say for whom they wait within ten seconds', () => {
    const world = stage({ nodes: 2 });
    world.network.trouble(linksOf(1), { drops: (bytes) => bytes[5] % 128 === 1 });
    world.run(10_000);
    expect(told(world, 0, 'waiting').at(-1)).toMatchObject({ for: [1], atMs: expect.toSatisfy((at) => at > 1000) });
  });
});

describe('one sick node never stops the others', () => {
  test('one that comes back 600 ms slower plays on', () => {
    const world = underWay();
    crash(world, 2, 3000);
    world.inflict(ailment({ kind: 'slow', links: linksOf(2).filter(([from]) => from === 2), latencyMs: 600 }));
    untilTold(world, 0, 'returned');
    const rings = told(world, 0, 'ring').length;
    untilTold(world, 0, 'update_hp', 2);
    expect(told(world, 0, 'ring')).toHaveLength(rings);
    expect(told(world, 0, 'stalled')).toEqual([]);
  });

  test.each([1000, 576, 400])('a path that drops datagrams of over %i bytes gets smaller ones', (bytes) => {
    const faults = [ailment({ kind: 'mtu', links: linksOf(2), bytes })];
    expectUndisturbed(stage({ dealing: 'fair', rules: LONG, faults }));
  });

  test.each([0, 2].flatMap((node) => ['in', 'out'].map((way) => [node, way])))(
    'node %i, with no token getting %s, finds that out, sits out and is forfeited',
    (node, way) => {
      const world = underWay({ graceMs: 10_000 });
      const since = world.agenda.now;
      world.inflict({ kind: 'black-hole', node, way });
      expect(untilTold(world, 1, 'absent')).toMatchObject({
        seat: node,
        atMs: expect.toSatisfy((at) => at < since + 8000),
      });
      expect(told(world, node, 'sitting_out')[0].why).toBe('unreachable');
      expect(untilTold(world, 1, 'eliminated')).toMatchObject({ seat: node, reason: 'absent' });
      expect(untilTold(world, 1, 'update_hp').atMs).toBeLessThan(since + 30_000);
      expect(told(world, node, 'watching')).toMatchObject([{ reason: 'late' }]);
      expect(told(world, 1, 'stalled')).toEqual([]);
    },
  );

  test('in a large ring too, the node that no token reaches finds that out', () => {
    const world = stage({ game: 'roll-call', nodes: 12 });
    untilTold(world, 1, 'turn');
    world.inflict({ kind: 'black-hole', node: 7, way: 'in' });
    expect(untilTold(world, 0, 'absent')).toMatchObject({ seat: 7, atMs: expect.toSatisfy((at) => at < 10_000) });
  });

  test('one that has sat out is let back in when it is better', () => {
    const world = underWay();
    const heal = world.network.trouble(linksOf(2), { drops: (bytes) => bytes[5] % 128 === 1 });
    untilTold(world, 0, 'absent');
    heal();
    expect(untilTold(world, 0, 'returned').seat).toBe(2);
    untilTold(world, 0, 'update_hp');
  });

  test.each([
    [0, 2500, 500],
    [2, 2500, 500],
    [0, 1200, 100],
    [3, 5000, 2000],
  ])(
    'node %i, cut off for %i ms and back for %i, holds the table up for little more than its grace',
    (node, downMs, upMs) => {
      const world = underWay({ graceMs: 20_000 });
      const since = world.agenda.now;
      world.inflict({ kind: 'flap', node, downMs, upMs });
      expect(untilTold(world, 1, 'eliminated')).toMatchObject({ seat: node, reason: 'absent' });
      expect(world.agenda.now - since).toBeLessThan(35_000);
      expect(told(world, 1, 'relinking').length).toBeLessThanOrEqual(3);
    },
  );

  test('a return does not renew the grace, but time on the ring does', () => {
    const world = underWay({ graceMs: 20_000, paceMs: 60_000 });
    const graceAfter = (presentMs) => {
      untilTold(world, 0, 'returned');
      world.run(presentMs);
      crash(world, 2, 10_000);
      return untilTold(world, 0, 'absent').graceMs;
    };
    crash(world, 2, 10_000);
    expect(graceAfter(4000)).toBeLessThan(13_000);
    expect(graceAfter(80_000)).toBe(20_000);
  });
});

describe('a dead process is not waited for', () => {
  test.each([
    ['a busy ring', 0, 100],
    ['a ring that waits for a move', 60_000, 850],
  ])('%s closes over it without waiting for silence', (_, paceMs, withinMs) => {
    for (const victim of [0, 1, 2, 3]) {
      const world = stage({ paceMs, rules: LONG });
      untilTold(world, 0, 'end_shuffle');
      world.run(paceMs / 30);
      const killedAt = world.agenda.now;
      crash(world, victim);
      expect(untilTold(world, (victim + 2) % 4, 'ring').atMs - killedAt).toBeLessThan(withinMs);
    }
  });

  test('a refusal is only a hint: a node that lives is back at once, and is not doubted again', () => {
    const world = underWay();
    const refuse = () => world.host(1).act((peer) => peer.refused(2, world.agenda.now));
    refuse();
    world.run(2000);
    expect(told(world, 0, 'ring').at(-1).members).toEqual([0, 1, 2, 3]);
    const rings = told(world, 0, 'ring').length;
    refuse();
    world.run(2000);
    expect(told(world, 0, 'ring')).toHaveLength(rings);
  });
});

describe('an old copy of a journal', () => {
  /** Of three, seat 2 dies and is forfeited, and the others play on and stop. Seat 0's journal is put back to `copy`. */
  function rolledBack(takeCopy) {
    const world = underWay({ nodes: 3, graceMs: 2000 });
    const copy = takeCopy(world);
    crash(world, 2);
    untilTold(world, 0, 'update_hp', 2);
    for (const node of [0, 1]) crash(world, node);
    world.host(0).records = copy;
    world.dead.clear();
    // The checker would rightly object to what follows.
    world.safety.effects = world.safety.event = () => {};
    for (const node of [0, 2]) world.host(node).start();
    return world;
  }

  test('loses its vote when what it fetches shows that it has forgotten something', () => {
    const world = rolledBack((world) => {
      const copy = [...world.host(0).records];
      untilTold(world, 0, 'update_hp', 2);
      return copy;
    });
    const rings = told(world, 2, 'ring').length;
    world.run(3000);
    expect(told(world, 2, 'ring')).toHaveLength(rings);
    expect(told(world, 2, 'stalled').at(-1).for).toEqual([1]);
    world.host(1).start();
    expect(untilTold(world, 2, 'watching').reason).toBe('late');
    expect(toldAll(world, 'forked')).toEqual([]);
  });

  test('that nobody can see through is found when the histories meet, and they are never mixed', () => {
    const world = rolledBack((world) => [...world.host(0).records]);
    untilTold(world, 2, 'eliminated');
    const records = world.host(1).records.length;
    world.host(1).start();
    world.run(3000);
    expect(told(world, 1, 'forked').map(({ seat }) => seat)).toContain(0);
    expect(told(world, 0, 'forked')).toMatchObject([{ seat: 1 }]);
    expect(world.host(1).records).toHaveLength(records);
  });
});

test('a crash in a ring of 32 costs a few hundred datagrams, and the game ends', () => {
  const world = stage({ game: 'roll-call', nodes: 32, graceMs: 3000 });
  untilTold(world, 9, 'turn');
  const before = world.network.sent;
  cut(world, partition([20], [...Array(32).keys()]));
  expect(untilTold(world, 0, 'ring').members).toHaveLength(31);
  expect(world.network.sent - before).toBeLessThan(1000);
  expect(finish(world).filter((outcome) => outcome === 'over')).toHaveLength(31);
});
