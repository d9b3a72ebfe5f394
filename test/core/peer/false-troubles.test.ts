/** Ana makes up troubles, so that an honest node will take itself out of the game, or crash. */
import { expect, test } from 'vitest';
import { encode } from '../../../src/core/dealing/index.js';
import { verifyRecords } from '../../../src/core/peer/index.js';
import { keyringOf, selfOf } from '../../../src/core/peer/secrets.js';
import { entrySignerOf } from '../../../src/core/peer/setup.js';
import { replayJournal } from '../../../src/core/ring/log/persistent-state.js';
import { encodeFrame } from '../../../src/core/ring/wire/datagram.js';
import { GAMES } from '../../../src/games/catalog.js';
import { asFirstRelease, finish, stage, told, untilTold } from '../../tools/simulator/stage.js';

const TABLE = { dealing: 'fair', rules: { lives: 5, oneCard: 'ordinary' }, paceMs: 3000, graceMs: 20_000 };
const savedBy = (world, seat) => replayJournal(world.host(seat).records);

/** Her peer is honest, and the test may stop it and send frames with her keys. */
function table(nodes, { older = [], seat = 0 } = {}) {
  const last = new Map();
  const listen = ({ trace: { direction, frame } = {} }) =>
    direction === 'out' && last.set(`${frame.kind} ${frame.from} ${frame.to}`, frame);
  const plot = { seat, victim: 1 - seat, trick: 'censorship', fromEntry: Infinity };
  const world = asFirstRelease(stage({ ...TABLE, nodes, plot, listen }), older);
  const lie = { about: (content) => [content] };
  world.cheat.tamper = (content) => lie.about(content);
  const { gameId: game } = untilTold(world, 1, 'start');
  untilTold(world, 1, 'hand');
  const all = world.hosts.map((host) => host.seat);
  const signer = entrySignerOf(savedBy(world, seat).genesis, keyringOf(world.host(seat).secrets));
  const send = (to, kind, body, header = {}) => {
    const frame = { game, from: seat, to, via: null, epoch: [0, 0], hop: 0, kind, body, ...header };
    for (const bytes of encodeFrame(frame, undefined, signer.mac)) world.network.send(seat, to, bytes);
  };
  const hears = all.filter((other) => other !== seat);
  const status = { life: 'x', state: 'forming', vote: true, delivered: signer.start, hears, direct: hears, ask: false };
  const lives = all.map((other) => last.get(`status ${other} 0`)?.body.life ?? 'x');
  let counter = 5;
  const propose = (to, members = all, at = ++counter) => {
    const body = { members, lives: members.map((id) => lives[id] ?? 'x') };
    for (const member of to) send(member, 'propose', body, { epoch: [at, 0] });
  };
  const takeOver = () => world.host(seat).crash('unsynced');
  return {
    world,
    game,
    all,
    victim: nodes - 1,
    rest: all.slice(1, -1),
    signer,
    last,
    status,
    send,
    propose,
    takeOver,
    lie,
  };
}

test.for([3, 4])('of %d, none is made to think that its network flaps', (nodes) => {
  const { world, victim, rest, status, send, propose, takeOver } = table(nodes);
  world.run(6000);
  takeOver();
  for (let beat = 0; beat < 5; beat++) {
    propose(beat % 2 === 0 ? [...rest, victim] : rest);
    world.run(beat < 4 ? 550 : 5);
  }
  send(victim, 'status', { ...status, state: 'seeking' }, { epoch: [900, 0] });
  world.run(3000);
  expect(told(world, victim, 'sitting_out')).toEqual([]);
  expect(told(world, 1, 'ring').at(-1).members).toEqual([...rest, victim]);
});

test.for([3, 4])('of %d, none puts its journal aside because the others are said to be strangers', (nodes) => {
  const { world, victim, rest, status, send, propose, takeOver } = table(nodes);
  takeOver();
  for (let beat = 0; beat < 100; beat++) {
    const stalled = told(world, victim, 'stalled').length > 0;
    propose(stalled && beat < 80 ? [...rest, victim] : rest);
    for (const from of stalled ? [0, ...rest] : []) send(victim, 'status', { ...status, state: 'stranger' }, { from });
    world.run(300);
  }
  expect(told(world, victim, 'stalled')).not.toEqual([]);
  expect(world.host(victim).outcome).toBeUndefined();
});

test('a node that is given one proposal after another says that it is stalled, and gives up with the rest', () => {
  const { world, propose, takeOver } = table(3);
  takeOver();
  for (const seat of [1, 2]) world.dead.add(seat);
  for (let beat = 0; beat < 110; beat++) {
    propose([1]);
    world.run(500);
  }
  expect(told(world, 1, 'stalled')).toMatchObject([{ why: 'token' }]);
  expect([1, 2].map((seat) => world.host(seat).outcome)).toEqual([{ kind: 'abandoned' }, { kind: 'abandoned' }]);
});

test('a long game does not raise the epoch that a node will promise', () => {
  const { world, all, propose } = table(3);
  world.run(60_000);
  propose([1], all, 1500);
  world.run(10);
  expect(savedBy(world, 1).promised[0]).toBe(1);
});

test('a proposer that was led far above the other is reached again, however often both restart', () => {
  const world = stage({ ...TABLE, nodes: 2 });
  untilTold(world, 1, 'hand');
  world.host(0).crash('intact');
  world.host(0).records.push({ type: 'promise', epoch: [2500, 0] });
  for (let life = 0; life < 3; life++) {
    for (const host of world.hosts) host.crash('intact');
    for (const host of world.hosts) host.start();
    world.run(15_000);
  }
  expect(told(world, 1, 'ring')).toHaveLength(2);
});

test('one of two that quits and takes itself off the ring is named, and the other is not', () => {
  const { world, game, lie } = table(2);
  const root = encode(selfOf(0, world.host(0).secrets, game).root);
  const said = [{ type: 'quit' }, { type: 'disclose', root }].map((body) => ({ kind: 'data', body }));
  lie.about = () => {
    lie.about = (content) => [content];
    return [...said, { kind: 'remove', body: 0 }];
  };
  finish(world);
  const verdict = { seat: 0, cause: { code: 'false_removal' } };
  expect(told(world, 1, 'cheating')).toMatchObject([verdict]);
  expect(verifyRecords(GAMES, world.host(1).records)).toMatchObject(verdict);
});

test('a ring entry that is padded with more promises names its proposer', () => {
  const { world, status, send, lie } = table(2);
  world.run(1000);
  lie.about = (ring) => [{ ...ring, promises: [...ring.promises, ring.promises[0]] }];
  send(1, 'status', { ...status, state: 'seeking' }, { epoch: [1, 0] });
  world.run(1000);
  expect(told(world, 1, 'cheating')).toMatchObject([{ seat: 0, cause: { code: 'false_ring' } }]);
});

test('a proof that would grow beyond a frame when it is passed on is not taken', () => {
  const { world, signer, send } = table(3);
  const junk = { log: { count: 0, epoch: [0, 0], digest: '\u0001'.repeat(40) }, vote: false, sig: '\u0001'.repeat(88) };
  const ring = { epoch: [7, 0], from: 0, seq: 1, kind: 'ring', body: [0], promises: Array(32).fill(junk) };
  send(1, 'forgery', { after: signer.start, entries: [signer.signed(signer.start, ring)], by: 0 });
  world.run(10);
  expect(world.host(1).peer.counters.malformed).toBe(1);
});

test('no frame makes a node send to one that has no seat', () => {
  const { world, last, send, propose } = table(2);
  const { body, epoch, hop } = last.get('token 0 1');
  send(1, 'token', body, { epoch, hop, via: 77 });
  propose([1], [0, 1, 77]);
  world.run(2000);
  expect(world.host(1).peer.counters).toMatchObject({ misaddressed: 1, malformed: 1 });
});

test('beside an older node, a ring that is slipped in does not make the next proposer look false', () => {
  const { world, signer, last, status, send, takeOver } = table(2, { older: [1], seat: 1 });
  world.run(1000);
  takeOver();
  world.run(3000);
  const { entries, delivered } = savedBy(world, 0);
  const after = { count: delivered, epoch: entries[delivered - 1].epoch };
  const ring = signer.signed(after, { epoch: [500, 1], from: 1, seq: 99, kind: 'ring', body: [0, 1] });
  const ahead = { ...status, delivered: { count: delivered + 1, epoch: ring.epoch } };
  for (const [kind, body] of [
    ['status', ahead],
    ['log', { after, entries: [ring], delivered: delivered + 1 }],
    ['status', { ...ahead, state: 'seeking' }],
  ]) {
    send(0, kind, body, { epoch: [1, 0] });
    world.run(10);
  }
  expect(last.get('propose 0 1').epoch).toEqual([501, 0]);
});
