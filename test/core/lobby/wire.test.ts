import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Door } from '../../../src/core/lobby/door/door.js';
import { Joiner, makeCode, readCode, secretsFrom, unwrap, wrap } from '../../../src/core/lobby/index.js';
import { Relay } from '../../../src/core/lobby/relay.js';
import { CODE, Party } from './party.js';

const SEEDED = { seed: 17, numRuns: 200 };
/** With one byte changed, and a checksum that is right again. */
function altered(datagram: Uint8Array, at: number, byte: number) {
  const bytes = Buffer.from(datagram.with(at, byte));
  bytes.writeUInt32BE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  return bytes;
}
const draws = (fill: number) => secretsFrom(new Uint8Array(32).fill(fill));

test('a code is read back however it is spaced, and nothing else is a code', () => {
  fc.assert(
    fc.property(
      fc.uint8Array({ minLength: 32, maxLength: 32 }),
      fc.constantFrom('', ' ', '-', '.', ' – '),
      (secret, gap) => {
        const code = makeCode(secret);
        expect([code, readCode(` ${code.replace('-', gap)}\r`)]).toEqual([
          expect.stringMatching(/^\d{4}-\d{4}$/),
          code,
        ]);
      },
    ),
    SEEDED,
  );
  expect(['4829-173', '4829-17366', '4829-173O', ''].map(readCode)).toEqual([
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
});

test('no datagram, made up or damaged, changes a table or draws a longer reply', () => {
  const party = new Party();
  const ana = party.host('Ana');
  party.join('Bia', ana);
  party.wait(1000);
  const [before, real] = [JSON.stringify(ana.lobby?.saved), [...party.sent]];
  const damaged = fc
    .tuple(fc.constantFrom(...real), fc.nat(), fc.integer({ min: 1, max: 255 }))
    .map(([bytes, at, flip]) => altered(bytes, at % bytes.length, (bytes[at % bytes.length] ?? 0) ^ flip));
  const madeUp = fc
    .tuple(fc.constantFrom('knock', 'request', 'gossip' as const), fc.uint8Array({ maxLength: 400, size: 'max' }))
    .map(([kind, body]) => wrap(kind, body));
  fc.assert(
    fc.property(fc.oneof(damaged, madeUp, fc.uint8Array()), (bytes) => {
      ana.lobby?.receive(bytes, 'stranger 1', party.agenda.now);
      const replies = ana.lobby?.flush(party.agenda.now).filter(({ to }) => to === 'stranger 1') ?? [];
      expect(replies.reduce((sum, reply) => sum + reply.bytes.length, 0)).toBeLessThanOrEqual(bytes.length);
    }),
    SEEDED,
  );
  expect(JSON.stringify(ana.lobby?.saved)).toBe(before);
});

test('a joiner gives a door one guess, however many answers come', () => {
  const joiner = new Joiner(CODE, { machine: 'm', name: 'Bia', kind: 'person' }, draws(1));
  const knock = unwrap(joiner.knock('door 1')[0]?.bytes ?? Buffer.of());
  const requests = ['0000-0000', CODE].map((code, at) => {
    const answer = new Door(code, draws(2 + at), () => ({ refused: 'full' })).receive(
      'knock',
      knock?.body ?? Buffer.of(),
      'bia 1',
      0,
    );
    return joiner.receive(answer ?? Buffer.of(), 'door 1').length;
  });
  expect(requests).toEqual([1, 0]);
});

test('a knock of another version is told this one, and a joiner knows such an answer', () => {
  const ana = new Party().host('Ana');
  const joiner = new Joiner(CODE, { machine: 'm', name: 'Bia', kind: 'person' }, draws(1));
  ana.lobby?.receive(altered(joiner.knock('door 1')[0]?.bytes ?? Buffer.of(), 4, 2), 'bia 1', 0);
  const [reply] = ana.lobby?.flush(0) ?? [];
  expect(reply?.bytes).toEqual(wrap('version'));
  joiner.receive(altered(wrap('version'), 4, 2), 'door 1');
  expect(joiner.progressAt('door 1')).toBe('other_version');
});

test('a watcher gets a log whole through any loss', () => {
  const line = fc.string({ minLength: 1, maxLength: 2000, size: 'max', unit: fc.constantFrom('a', '"', '🃏') });
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 8 }), fc.array(fc.boolean()), (lines, losses) => {
      const watcher: Relay = new Relay(
        (_to, body) => body.type === 'want' && !losses.pop() && source.onWant('watcher', body),
      );
      const source = new Relay(
        (_to, body) =>
          body.type === 'log' && !losses.pop() && watcher.onLog('source', JSON.parse(JSON.stringify(body)), now),
      );
      let now = 0;
      source.offer('match', (at) => lines[at]);
      for (; now < 3000; now += 100) watcher.follow('match', ['source'], now);
      expect(lines.map((_, at) => watcher.line('match', at))).toEqual(lines);
    }),
    { ...SEEDED, numRuns: 20 },
  );
});
