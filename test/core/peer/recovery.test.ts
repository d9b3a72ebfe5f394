import { describe, expect, test } from 'vitest';
import { partition } from '../../../src/tools/simulator/faults.js';
import { CLEAR } from '../../../src/tools/simulator/network.js';
import { crash, cut, finish, MINUTE, stage, told, untilTold } from '../../tools/simulator/stage.js';

const SHORT = { lives: 2, maxCards: 3 };
const ended = (outcomes) => outcomes.every((kind) => kind === 'over' || kind === 'out');

function underWay(options) {
  const world = stage(options);
  untilTold(world, 0, 'end_bid', 2);
  return world;
}

describe('relinking', () => {
  test.each([0, 1, 2, 3])('the ring closes over node %i within 2 s, at whatever moment it dies', (victim) => {
    const witness = (victim + 2) % 4;
    for (let atMs = 0; atMs < 1500; atMs += 97) {
      const world = stage({ paceMs: 100, rules: { lives: 20 } });
      untilTold(world, witness, 'shuffle');
      world.run(atMs);
      const killedAt = world.agenda.now;
      crash(world, victim);
      const ring = untilTold(world, witness, 'ring');
      expect(ring.members).toEqual([0, 1, 2, 3].filter((node) => node !== victim));
      expect(ring.atMs - killedAt).toBeLessThan(2000);
    }
  });

  test('a proposer does not wait for the promise of a member that has restarted', () => {
    let proposed = false;
    const world = underWay({ listen: ({ trace }) => (proposed = trace?.frame?.kind === 'propose' || proposed) });
    proposed = false;
    crash(world, 3);
    expect(world.run(5000, () => proposed)).toBe(true);
    crash(world, 2, 20);
    const killedAt = world.agenda.now;
    const ring = untilTold(world, 0, 'ring');
    expect(ring.members).toEqual([0, 1, 2]);
    expect(ring.atMs - killedAt).toBeLessThan(700);
  });

  test('a second death in the middle of the relink costs no more than 2 s', () => {
    for (let afterMs = 600; afterMs < 1400; afterMs += 40) {
      const world = underWay({ nodes: 5 });
      crash(world, 3);
      world.run(afterMs);
      crash(world, 0);
      const killedAt = world.agenda.now;
      expect(
        world.run(2000, () => told(world, 1, 'ring').at(-1).members.join() === '1,2,4'),
        `${killedAt}`,
      ).toBe(true);
    }
  });

  test('an absent seat is forfeited after its grace, the hand is dealt again and the baton moves on', () => {
    const world = underWay();
    const dealer = told(world, 0, 'shuffle').at(-1).dealer;
    crash(world, dealer);
    const absent = untilTold(world, 0, 'absent');
    const eliminated = untilTold(world, 0, 'eliminated');
    expect(absent).toMatchObject({ seat: dealer, graceMs: MINUTE });
    expect(eliminated).toMatchObject({ seat: dealer, reason: 'absent' });
    expect(eliminated.atMs - absent.atMs).toBeCloseTo(MINUTE, -2);
    untilTold(world, 0, 'bid');
    expect(told(world, 0, 'shuffle').find(({ atMs }) => atMs >= eliminated.atMs).dealer).toBe(dealer + 1);
  });

  test.each([
    ['one way', [[1, 2]]],
    ['both ways', partition([1], [2])],
    ['at the proposer', partition([0], [1])],
  ])('a link cut %s is named and detoured, and the game ends with it still cut', (_, links) => {
    const world = underWay({ rules: { lives: 3 } });
    const [[from, to]] = links;
    cut(world, links);
    expect(untilTold(world, from, 'detour')).toMatchObject({ from, to });
    expect(untilTold(world, from, 'ring').members).toEqual([0, 1, 2, 3]);
    world.run(10 * MINUTE, () => told(world, from, 'eliminated').length > 0);
    expect(told(world, from, 'eliminated')[0].reason).toBe('lives');
  });

  test('a ring whose first lap fails delivers nothing, and nobody is said to be missing', () => {
    const world = underWay();
    cut(world, [[1, 2]]);
    untilTold(world, 1, 'relinking');
    const delivered = world.safety.log.length;
    untilTold(world, 1, 'detour');
    expect(world.safety.log.length).toBe(delivered);
    expect(world.hosts.flatMap(({ seat }) => told(world, seat, 'stalled'))).toEqual([]);
  });

  test('a watcher relays for the last two players', () => {
    const world = stage({ nodes: 3, watch: true, rules: { lives: 3, maxCards: 1 } });
    world.run(10 * MINUTE, () => world.voters.length === 2);
    const [a, b] = world.voters.map(({ seat }) => seat);
    cut(world, partition([a], [b]));
    expect(finish(world)).toEqual(['over', 'over', 'over']);
    expect(told(world, a, 'detour')).toMatchObject([{ to: b, via: 3 - a - b }]);
  });

  test('a node that cannot hear does not keep breaking the ring', () => {
    const world = underWay();
    cut(world, [
      [0, 3],
      [1, 3],
      [2, 3],
    ]);
    world.run(30_000);
    expect(told(world, 0, 'ring').map(({ members }) => members)).toEqual([
      [0, 1, 2, 3],
      [0, 1, 2],
    ]);
  });
});

describe('partitions', () => {
  test('three play on without one, and take it back', () => {
    const world = underWay({ rules: { lives: 3 } });
    cut(world, partition([0], [1, 2, 3]), 20_000);
    expect(untilTold(world, 0, 'stalled').for).toEqual([1, 2, 3]);
    expect(untilTold(world, 1, 'returned').seat).toBe(0);
    expect(ended(finish(world))).toBe(true);
    expect(told(world, 1, 'eliminated').every(({ reason }) => reason === 'lives')).toBe(true);
  });

  test('two against two wait longer than the grace period, and nobody forfeits for it', () => {
    const world = underWay({ rules: { lives: 3 } });
    cut(world, partition([0, 1], [2, 3]), 100_000);
    world.run(2000);
    const entries = world.safety.log.length;
    world.run(97_000);
    expect(world.safety.log.length).toBe(entries);
    expect(ended(finish(world))).toBe(true);
    expect(told(world, 1, 'eliminated').every(({ reason }) => reason === 'lives')).toBe(true);
  });

  test('without a majority all give up after twice the grace, name no winner, and can still resume', () => {
    const world = underWay({ rules: { lives: 3 }, graceMs: 5000 });
    world.run(1);
    const heal = world.network.cut(partition([0, 1], [2, 3]));
    const stalled = untilTold(world, 0, 'stalled');
    world.run(MINUTE, () => world.host(0).outcome !== undefined);
    expect(world.agenda.now - stalled.atMs).toBeCloseTo(10_000, -1);
    world.run(MINUTE);
    expect(world.hosts.flatMap(({ seat }) => told(world, seat, 'game_over'))).toEqual([]);
    expect(finish(world)).toEqual(['abandoned', 'abandoned', 'abandoned', 'abandoned']);
    heal();
    for (const host of world.hosts) host.start();
    expect(finish(world)).toContain('over');
  });

  test("pulling one's cable gains no win", () => {
    const world = underWay({ nodes: 2, graceMs: 3000 });
    cut(world, partition([0], [1]));
    expect(finish(world)).toEqual(['abandoned', 'abandoned']);
  });
});

describe('coming back', () => {
  test.each(['intact', 'unsynced', 'lost'])('a node whose journal is %s resumes with its hand', (disk) => {
    const world = underWay({ dealing: 'fair', rules: { lives: 3 } });
    const { cards } = told(world, 1, 'hand').at(-1);
    crash(world, 1, 5000, disk);
    untilTold(world, 0, 'returned');
    expect(told(world, 1, 'start')).toHaveLength(2);
    expect(told(world, 1, 'hand').at(-1)).toMatchObject({ cards, atMs: expect.toSatisfy((at) => at > 5000) });
  });

  test('a paused node plays on', () => {
    const world = underWay({ rules: { lives: 3 } });
    world.inflict({ atMs: 0, kind: 'pause', node: 2, forMs: 12_000 });
    expect(untilTold(world, 0, 'returned').seat).toBe(2);
    expect(ended(finish(world))).toBe(true);
  });

  test('a restart at any moment of a fair deal loses nothing', () => {
    for (let atMs = 0; atMs < 30; atMs += 5) {
      const world = stage({ game: 'truco-baralho-limpo', dealing: 'fair' });
      untilTold(world, 0, 'ring');
      world.run(atMs);
      crash(world, 1, 100);
      expect(untilTold(world, 1, 'play')).toBeDefined();
      expect(told(world, 1, 'hand')[0].cards).toEqual([expect.any(String), expect.any(String), expect.any(String)]);
    }
  });

  test('a node with a lost journal has no vote until everyone is there', () => {
    const world = underWay({ nodes: 3 });
    crash(world, 1, 10, 'lost');
    crash(world, 2, 20_000);
    expect(untilTold(world, 0, 'ring')).toMatchObject({ members: [0, 1, 2] });
  });

  test('a node that is too late is told so, and sees the result', () => {
    const world = underWay({ graceMs: 2000 });
    crash(world, 1, 5000);
    expect(untilTold(world, 1, 'watching').reason).toBe('late');
    expect(told(world, 1, 'eliminated')[0]).toMatchObject({ seat: 1, reason: 'absent' });
    expect(finish(world)[1]).toBe('over');
  });

  test('the eliminated may watch to the end from outside the ring', () => {
    const world = stage({ rules: { lives: 3 }, watch: true });
    expect(finish(world)).toEqual(['over', 'over', 'over', 'over']);
    const { seat } = told(world, 0, 'eliminated')[0];
    expect(told(world, seat, 'watching')).toMatchObject([{ reason: 'out' }]);
    expect(told(world, seat, 'ring').at(-1).members).not.toContain(seat);
  });
});

describe('leaving', () => {
  test.each([0, 1, 2, 3])('node %i quits, and its predecessor then sends to its successor', (leaver) => {
    const hops = new Set();
    const listen = ({ kind, trace }) =>
      kind === 'frame' && trace.frame.kind === 'token' && hops.add(`${trace.frame.from}>${trace.frame.to}`);
    const world = underWay({ dealing: 'fair', rules: SHORT, seed: 4, listen });
    const [before, after] = [(leaver + 3) % 4, (leaver + 1) % 4];
    world.host(leaver).act((peer) => peer.quit());
    world.run(200);
    expect(world.host(leaver).outcome).toEqual({ kind: 'out' });
    expect(told(world, after, 'eliminated')).toMatchObject([{ seat: leaver, reason: 'left' }]);
    expect(hops).toContain(`${before}>${after}`);
    expect(told(world, after, 'relinking')).toEqual([]);
  });

  test('a node that misses its own removal still hears the end of a quick game', () => {
    for (let seed = 0; seed < 25; seed++) {
      const weather = { ...CLEAR, loss: 0.2 };
      const world = stage({ nodes: 3, rules: SHORT, paceMs: 0, watch: true, seed, weather });
      expect(finish(world)).toEqual(['over', 'over', 'over']);
    }
  });

  test.each([
    [true, [3, 5, 12, 18, 21, 87, 98]],
    [false, [2, 18, 33, 76, 82]],
  ])('no removal breaks the ring or leaves anyone waiting for silence, with watch %s', (watch, seeds) => {
    for (const seed of seeds) {
      const world = stage({ nodes: 3 + (seed % 4), rules: SHORT, paceMs: 0, watch, seed });
      finish(world);
      const { story } = world;
      const pauses = story.slice(1).map(({ atMs }, at) => atMs - story[at].atMs);
      expect(Math.max(...pauses), `seed ${seed}`).toBeLessThan(150);
      expect(story.filter(({ event }) => ['relinking', 'stalled'].includes(event?.event))).toEqual([]);
    }
  });

  test('nobody lingers for a node that has said goodbye', () => {
    const world = stage({ rules: SHORT, paceMs: 0 });
    finish(world);
    const [{ atMs }] = world.hosts.flatMap(({ seat }) => told(world, seat, 'game_over'));
    expect(world.safety.log.some(({ kind }) => kind === 'remove')).toBe(true);
    expect(world.agenda.now - atMs).toBeLessThan(20);
  });

  test('several leave at once, one entry each', () => {
    const world = underWay({ nodes: 6 });
    for (const node of [0, 1, 4]) world.host(node).act((peer) => peer.quit());
    world.run(500);
    expect(told(world, 2, 'ring').at(-1).members).toEqual([2, 3, 5]);
    expect(world.safety.log.filter(({ kind }) => kind === 'remove')).toHaveLength(3);
  });

  test('a stand-in on the partner’s node plays a seat that quit, from that seat’s cards alone', () => {
    const world = stage({ game: 'truco-paulista', dealing: 'fair', rules: { target: 6 } });
    untilTold(world, 0, 'play');
    world.host(1).act((peer) => peer.quit());
    expect(finish(world)).toEqual(['over', 'out', 'over', 'over']);
    const turns = told(world, 3, 'turn').filter(({ seat }) => seat === 1);
    expect(turns.length).toBeGreaterThan(0);
    expect(turns.every(({ view }) => view.seat === 1 && view.hand.every(({ card }) => card !== null))).toBe(true);
  });
});
