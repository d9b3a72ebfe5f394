import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeFrame, HEADER_BYTES, MAX_DATAGRAM_BYTES } from '../../../src/core/ring/wire/datagram.js';
import { FrameTransport } from '../../../src/core/ring/wire/frame-transport.js';
import { finish, stage, told, untilTold } from '../../tools/simulator/stage.js';
import { resealed } from './resealed.js';

const GAME = '0123456789abcdef';
const header = { game: GAME, from: 1, to: 2, via: null, epoch: [3, 1], hop: 7 };
const ack = { ...header, kind: 'ack', body: {} };
const tokenWith = (body) => ({
  ...header,
  kind: 'token',
  body: {
    after: { count: 0, epoch: [0, 0] },
    entries: [{ epoch: [3, 1], from: 1, seq: 1, kind: 'data', body }],
    delivered: [0, 0, 0],
    run: 2,
    beat: false,
  },
});
const post = (self = 2) => new FrameTransport(self, [1, 2, 3], false);
const dropped = ({ counters }) => Object.keys(counters).filter((key) => counters[key] > 0 && key !== 'received');

test('a frame is laid out as docs/protocol.md says', () => {
  const [bytes] = encodeFrame(ack);
  const fields = [
    '414e454c',
    '01',
    '02',
    '00',
    '01',
    '0001',
    '0002',
    'ffff',
    GAME,
    '00000003',
    '0001',
    '00000007',
    '00000000',
  ];
  expect(bytes.toString('hex', 0, 36)).toBe(fields.join(''));
  expect(bytes).toEqual(resealed(bytes, '{}'));
});

test('any entry arrives whole, in whatever order and however often its parts come', () => {
  const body = fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' }).map((text) => ({ text, again: text }));
  const property = fc.property(body, fc.infiniteStream(fc.nat()), (body, picks) => {
    fc.pre(Buffer.byteLength(JSON.stringify(body)) <= 8000);
    const datagrams = encodeFrame(tokenWith(body));
    expect(Math.max(...datagrams.map(({ length }) => length))).toBeLessThanOrEqual(MAX_DATAGRAM_BYTES);
    const receiver = post();
    const missing = new Set(datagrams);
    while (missing.size > 0) {
      const datagram = datagrams[picks.next().value % datagrams.length];
      missing.delete(datagram);
      expect(receiver.receive(datagram, GAME)).toEqual(missing.size === 0 ? tokenWith(body) : undefined);
    }
  });
  fc.assert(property, { seed: 1 });
});

test('no flipped bit and no cut-off tail gets through', () => {
  const [bytes] = encodeFrame(tokenWith('3c'));
  const receiver = post();
  for (let at = 0; at < bytes.length; at++) {
    expect(receiver.receive(bytes.subarray(0, at), GAME)).toBeUndefined();
    for (let bit = 0; bit < 8; bit++)
      expect(receiver.receive(bytes.with(at, bytes[at] ^ (1 << bit)), GAME)).toBeUndefined();
  }
});

const [token] = encodeFrame(tokenWith(0));
const withBody = (text) => resealed(token, token.toString('utf8', HEADER_BYTES).replace('"body":0', `"body":${text}`));
test.each([
  ['junk', Buffer.from('GET / HTTP/1.1')],
  ['oversized', Buffer.alloc(MAX_DATAGRAM_BYTES + 1)],
  ['version', token.with(4, 2)],
  ['checksum', token.with(50, 0)],
  ['otherGame', encodeFrame({ ...ack, game: 'f'.repeat(16) })[0]],
  ['misaddressed', encodeFrame({ ...ack, from: 9 })[0]],
  ['misaddressed', encodeFrame({ ...ack, to: 3 })[0]],
  ['malformed', resealed(token, '{"entries":')],
  ['malformed', withBody(`${'['.repeat(400)}${']'.repeat(400)}`)],
  ['malformed', withBody('1e999')],
  ['malformed', encodeFrame({ ...ack, hop: 2 ** 32 - 1 })[0]],
])('a datagram is dropped and counted as %s', (cause, bytes) => {
  const receiver = post();
  expect(receiver.receive(bytes, GAME)).toBeUndefined();
  expect(dropped(receiver)).toEqual([cause]);
});

test('a detour takes one extra hop and no more', () => {
  const relay = post(3);
  relay.receive(encodeFrame({ ...ack, via: 3 })[0], GAME);
  const [{ to, bytes }] = relay.take().datagrams;
  expect([to, post().receive(bytes, GAME)]).toEqual([2, { ...ack, via: 3 }]);
  relay.receive(bytes, GAME);
  expect(relay.take().datagrams).toEqual([]);
});

test('parts that never become a frame are forgotten', () => {
  const receiver = post();
  const long = (hop) => encodeFrame({ ...tokenWith('x'.repeat(1500)), hop });
  for (let hop = 0; hop < 100; hop++) receiver.receive(long(hop)[0], GAME);
  const completed = [99, 98, 97, 96, 95].map((hop) => receiver.receive(long(hop)[1], GAME)?.hop);
  expect(completed).toEqual([99, 98, 97, 96, undefined]);
});

test('noise, and replays of its own old datagrams, change nothing in a game', () => {
  const captured = [];
  const world = stage({ rules: { lives: 2 }, listen: ({ trace }) => trace && captured.push(...trace.datagrams) });
  untilTold(world, 0, 'update_hp');
  const noise = fc.sample(fc.uint8Array({ maxLength: 1300, size: 'max' }), { numRuns: 500, seed: 2 });
  for (const bytes of [...noise, ...noise.map((bytes) => resealed(captured.at(-1), bytes)), ...captured.slice()]) {
    for (const host of world.hosts) host.receive(bytes);
  }
  expect(finish(world)).toContain('over');
  expect(told(world, 0, 'relinking')).toEqual([]);
});

test('no frame with a good checksum and a garbled field crashes a peer', () => {
  const captured = [];
  const listen = ({ trace }) => trace?.direction === 'out' && captured.push(trace.frame);
  const values = [0, 1, 2, 3, 5, 70_000, 2 ** 31 - 1, -1, null, true, '', 'seeking', [], [0], [1, 1], {}];
  const paths = (value) =>
    typeof value === 'object' && value
      ? Object.keys(value).flatMap((key) => [[key], ...paths(value[key]).map((path) => [key, ...path])])
      : [];
  let fed = 0;
  const property = fc.property(
    fc.nat(),
    fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(...values)), { minLength: 40 }),
    (atMs, changes) => {
      captured.length = 0;
      const world = stage({
        nodes: 3,
        listen,
        paceMs: 20,
        faults: [{ atMs: 10, kind: 'crash', node: 2, disk: 'lost', forMs: 1500 }],
      });
      world.run([1, 5, 1400, 1520][atMs % 4]);
      for (const [which, where, value] of changes) {
        const frame = JSON.parse(JSON.stringify(captured.at(-1 - (which % Math.min(captured.length, 30)))));
        const choices = paths(frame.body);
        const path = choices[where % choices.length] ?? [];
        path.slice(0, -1).reduce((inner, key) => inner[key], frame.body)[path.at(-1)] = value;
        // Straight to the peer: a lying member can break promises, and all that is asked here is no exception.
        const { peer } = world.host(frame.to);
        for (const bytes of encodeFrame(frame)) peer?.receive(bytes, world.agenda.now);
        peer?.tick(world.agenda.now + (where % 200));
        peer?.flush(world.agenda.now);
        fed++;
      }
    },
  );
  fc.assert(property, { seed: 3, numRuns: 60, endOnFailure: true });
  expect(fed).toBeGreaterThan(2000);
});
