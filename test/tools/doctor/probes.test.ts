import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { stretch } from '../../../src/node/envelope/key.js';
import { systemClock } from '../../../src/node/index.js';
import { PROBE_BYTES, type Probe, readProbe, writeProbe } from '../../../src/node/probes/datagram.js';
import { Answerer } from '../../../src/node/probes/index.js';

const [KEY, OTHER_KEY] = await Promise.all([stretch('hush'), stretch('guess')]);
const SEATS = [0, 1, 2];
const ASK: Probe = { visit: '0123456789abcdef', id: 0, route: [1], at: 0, ask: 0 };

/** Seat 1, and all that it sends for one datagram. */
function station(key?: Uint8Array, name = 'Bia') {
  const settings = { game: 'fodinha', rules: {}, dealing: 'fair' as const, dealer: 0, seats: [{ id: 1, name }] };
  let sent: { to: number | 'source'; bytes: Buffer }[] = [];
  const answerer = new Answerer({
    ...{ seat: 1, seats: SEATS, role: 'node', settings, key },
    clock: { ...systemClock, now: () => 0 },
    book: { seatAt: vi.fn() },
    sockets: { send: (bytes) => sent.push({ to: 'source', bytes: Buffer.from(bytes) }) },
    send: (to, bytes) => sent.push({ to, bytes: Buffer.from(bytes) }),
  });
  return (datagram: Buffer = Buffer.alloc(0), port = 9) => {
    sent = [];
    answerer.take(datagram, { address: '127.0.0.1', family: 'IPv4', port, size: datagram.length });
    return sent;
  };
}

test('whatever a probe asks, it draws at most one datagram, no longer than itself, to its source or a seat', () => {
  const probes = fc.record({
    visit: fc.constant(ASK.visit),
    id: fc.nat(),
    route: fc.array(fc.constantFrom(0, 1, 1, 2, 7), { maxLength: 6 }),
    at: fc.nat(3),
    ask: fc.nat(3),
  });
  const take = station();
  const destinations = new Set();
  const property = fc.property(probes, fc.integer({ min: 150, max: 1300 }), (probe, length) => {
    const sent = take(writeProbe(probe, 0, length));
    expect(sent.map(({ bytes }) => bytes.length)).toEqual(sent.length > 0 ? [length] : []);
    for (const { to } of sent) destinations.add(to);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(destinations).toEqual(new Set([0, 2, 'source']));
});

test('an answer draws no answer, and neither does a damaged probe or one from port 0', () => {
  const take = station();
  const probe = writeProbe(ASK, 0, PROBE_BYTES.withCard) ?? Buffer.alloc(0);
  const [answer] = take(probe);
  expect(answer?.to).toBe('source');
  expect([take(answer?.bytes), take(probe, 0), take(probe.fill('x', 900, 901))]).toEqual([[], [], []]);
});

test('with a password, only a probe sealed with it is answered, and the answer is sealed too', () => {
  const take = station(KEY);
  const ask = (key?: Uint8Array) => take(writeProbe(ASK, 0, PROBE_BYTES.withCard, key));
  expect([ask(), ask(OTHER_KEY)]).toEqual([[], []]);
  const answer = ask(KEY)[0]?.bytes ?? Buffer.alloc(0);
  expect(answer.includes('fodinha')).toBe(false);
  expect(readProbe(answer, KEY)).toMatchObject({
    card: { seat: 1, settings: { game: 'fodinha' }, heard: [[0, 'other-password']] },
  });
});

test('settings that do not fit are left out, and the rest of the card still comes', () => {
  const [answer] = station(undefined, 'long'.repeat(300))(writeProbe(ASK, 0, PROBE_BYTES.withCard));
  const probe = readProbe(answer?.bytes ?? Buffer.alloc(0));
  expect(probe).toMatchObject({ card: { seat: 1, role: 'node' } });
  expect(probe).not.toHaveProperty('card.settings');
});
