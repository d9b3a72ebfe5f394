/** Lies of several steps, in which the test stops Ana's peer and sends her frames itself, with her keys. */
import { expect, test } from 'vitest';
import { keyringOf } from '../../../src/core/peer/secrets.js';
import { entrySignerOf } from '../../../src/core/peer/setup.js';
import { replayJournal } from '../../../src/core/ring/log/persistent-state.js';
import { encodeFrame } from '../../../src/core/ring/wire/datagram.js';
import { NO_GAME } from '../../../src/core/ring/wire/frames.js';
import { crash, finish, stage, told, untilTold } from '../../tools/simulator/stage.js';

const SHORT = { dealing: 'fair', rules: { lives: 1, oneCard: 'ordinary' }, paceMs: 50, graceMs: 2000, watch: true };
const ALL = [0, 1, 2, 3];
const OTHERS = [1, 2, 3];
const STATUS = { life: 'x', vote: true, hears: OTHERS, direct: OTHERS, ask: false };

const savedBy = (world, seat) => replayJournal(world.host(seat).records);

function inject(world, frame, mac) {
  const whole = { game: NO_GAME, from: 0, via: null, epoch: [0, 0], hop: 0, ...frame };
  for (const bytes of encodeFrame(whole, undefined, mac)) world.network.send(0, frame.to, bytes);
}

/** Ana proposes a ring of all, two epochs on, and keeps their promises while she makes up the log for it. */
function proposer() {
  const heard = [];
  const listen = ({ trace }) => trace?.direction === 'out' && trace.frame.to === 0 && heard.push(trace.frame);
  const plot = { seat: 0, victim: 1, trick: 'censorship', fromEntry: Infinity };
  const world = stage({ ...SHORT, plot, listen });
  const last = (kind, from) => heard.findLast((frame) => frame.kind === kind && frame.from === from);
  const { gameId: game } = untilTold(world, 1, 'start');
  untilTold(world, 1, 'hand');
  const lives = ALL.map((seat) => last('status', seat)?.body.life ?? 'x');
  world.host(0).pause();
  world.run(20);
  heard.length = 0;

  const signer = entrySignerOf(savedBy(world, 0).genesis, keyringOf(world.host(0).secrets));
  const logs = OTHERS.map((seat) => savedBy(world, seat).entries).sort((a, b) => b.length - a.length);
  const old = logs[0][0].epoch;
  const epoch = [old[0] + 2, 0];
  const send = (to, kind, body, hop = 0) => inject(world, { game, to, kind, body, epoch, hop }, signer.mac);
  for (const seat of OTHERS) send(seat, 'propose', { members: ALL, lives });
  world.run(200, () => OTHERS.every((seat) => last('promise', seat)));
  const promises = OTHERS.map((seat) => last('promise', seat).body);

  const [log, positions] = [[], [signer.start]];
  const take = (entry) => {
    log.push(entry);
    positions.push(signer.next(positions.at(-1), entry));
  };
  const sign = (at, content) =>
    take(signer.signed(positions.at(-1), { epoch: at, from: 0, seq: log.length, ...content }));
  const open = (at, body, quoted) => {
    const own = signer.signedPromise(at, body, { log: positions.at(-1), vote: true });
    sign(at, { kind: 'ring', body, promises: [own, ...quoted] });
  };

  /** Opens the promised ring on that log, and answers Bia's fetches for as long as she asks. */
  function serve() {
    open(epoch, ALL, promises);
    send(
      1,
      'token',
      { after: positions.at(-2), entries: log.slice(-1), delivered: [0, 0, 0, 0], run: 3, beat: false },
      1,
    );
    let served = 0;
    while (world.run(100, () => last('fetch', 1))) {
      const { from } = last('fetch', 1).body;
      heard.length = 0;
      served = Math.min(from + 8, log.length - 1);
      send(1, 'log', { after: positions[from], entries: log.slice(from, served), delivered: 0 });
      send(1, 'status', { ...STATUS, state: 'forming', delivered: signer.start });
    }
    return served;
  }
  return { world, old, real: logs[0], take, sign, open, serve };
}

test('a ring of one, after removals that nobody saw, names its proposer and replaces no entry', () => {
  const { world, old, real, take, sign, open, serve } = proposer();
  const before = savedBy(world, 1).entries;
  for (const entry of real.slice(0, savedBy(world, 1).delivered)) take(entry);
  for (const body of OTHERS) sign(old, { kind: 'remove', body });
  open([old[0] + 1, 0], [0], []);
  serve();
  world.run(3000);
  for (const seat of OTHERS) expect(told(world, seat, 'cheating')).toMatchObject([{ seat: 0 }]);
  expect(savedBy(world, 1).entries).toEqual(before);
});

test('a flood that is never delivered stays out of the journal', () => {
  const { world, old, real, take, sign, serve } = proposer();
  for (const entry of real) take(entry);
  for (let count = 0; count < 800; count++) sign(old, { kind: 'data', body: 'x'.repeat(7900) });
  expect(serve()).toBeGreaterThan(700);
  expect(savedBy(world, 1).entries.length).toBeLessThanOrEqual(real.length);
});

test.for([2 ** 48, Number.MAX_SAFE_INTEGER])(
  'a stranger with a clock of %d ends no ring and parts no two nodes',
  (clock) => {
    const world = stage({ ...SHORT, paceMs: 600, graceMs: 5000 });
    const { gameId: game } = untilTold(world, 1, 'start');
    world.run(1500);
    const delivered = { count: 0, epoch: [0, 0], digest: 'another' };
    const body = { ...STATUS, state: 'stranger', delivered, clock };
    for (const from of ALL)
      for (const to of ALL) inject(world, { game, from, to, epoch: [99, 0], kind: 'status', body });
    world.run(100);
    expect(told(world, 1, 'relinking')).toEqual([]);
    crash(world, 3, 2000);
    finish(world);
    for (const seat of ALL) expect(told(world, seat, 'forked')).toEqual([]);
    expect(told(world, 1, 'eliminated').filter(({ reason }) => reason === 'absent')).toEqual([]);
    expect(told(world, 1, 'game_over')).toHaveLength(1);
  },
);

/** Bia has Ana open the first ring, changes her greeting, and changes it back. */
test.for([false, true])(
  'a greeting that changes back makes nobody sign twice for one place (restart: %s)',
  (restart) => {
    const opened = [];
    const listen = ({ node, trace }) => {
      const first = node === 0 && trace?.direction === 'out' && !trace.resend && trace.frame.kind === 'token';
      if (first && trace.frame.hop === 1) opened.push(trace.frame.epoch.join('.'));
    };
    const plot = { seat: 1, victim: 0, trick: 'censorship', fromEntry: Infinity };
    const world = stage({ ...SHORT, nodes: 2, plot, listen });
    const bia = world.host(1);
    world.run(5000, () => opened.length > 0);
    const { genesis } = savedBy(world, 1);
    bia.crash('unsynced');
    world.run(300);
    const greeting = { ...genesis.greetings[1], nonce: 'other.2' };
    inject(world, { from: 1, to: 0, kind: 'hello', body: { terms: genesis.terms, greeting } });
    world.run(30);
    expect(savedBy(world, 0).genesis.greetings[1]).toEqual(greeting);
    if (restart) crash(world, 0, 10);
    bia.records = [
      { type: 'genesis', genesis },
      { type: 'vote', has: true },
    ];
    bia.start();
    untilTold(world, 0, 'hand');
    expect(savedBy(world, 0).genesis).toEqual(genesis);
    expect(opened).toEqual(['1.0', '2.0']);
  },
);

test('a greeting that keeps changing adds only four lines a second to a journal', () => {
  const world = stage({ ...SHORT, nodes: 2 });
  world.run(5000, () => world.host(0).records.length > 0);
  const { genesis } = savedBy(world, 0);
  world.host(1).crash('intact');
  for (let count = 0; count < 100; count++) {
    const greeting = { ...genesis.greetings[1], nonce: `${count}.2` };
    inject(world, { from: 1, to: 0, kind: 'hello', body: { terms: genesis.terms, greeting } });
    world.run(10);
  }
  expect(world.host(0).records.filter(({ type }) => type === 'genesis').length).toBeOneOf([4, 5]);
});
