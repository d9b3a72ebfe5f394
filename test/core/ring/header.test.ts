import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeFrame, HEADER_BYTES, markRelayed, readDatagram } from '../../../src/core/ring/wire/datagram.js';
import { KINDS } from '../../../src/core/ring/wire/frames.js';
import { resealed } from './resealed.js';

const id = fc.integer({ min: 0, max: 0xfffe });
const count = fc.integer({ min: 0, max: 2 ** 31 - 2 });
const header = fc.record({
  game: fc.uint8Array({ minLength: 8, maxLength: 8 }).map((bytes) => Buffer.from(bytes).toString('hex')),
  from: id,
  to: id,
  via: fc.option(id),
  epoch: fc.tuple(count, id),
  hop: count,
});
const kind = fc.constantFrom(...KINDS);

test('every header is read back as it was written, on each part, and after a relay', () => {
  const property = fc.property(header, kind, fc.nat(4000), (header, kind, length) => {
    const datagrams = encodeFrame({ ...header, kind, body: 'x'.repeat(length) });
    for (const [part, bytes] of datagrams.entries()) {
      const expected = { header, kind, part, parts: datagrams.length };
      expect(readDatagram(bytes)).toMatchObject({ ...expected, relayed: false });
      expect(readDatagram(markRelayed(readDatagram(bytes)))).toMatchObject({ ...expected, relayed: true });
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('any header with a right checksum is refused by name, or has every field in its range', () => {
  const changes = fc.array(fc.tuple(fc.nat(HEADER_BYTES - 5), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const seen = new Set();
  const property = fc.property(header, kind, changes, (header, kind, changes) => {
    const [bytes] = encodeFrame({ ...header, kind, body: {} });
    const read = readDatagram(
      resealed(bytes, undefined, (copy) => {
        for (const [at, value] of changes) copy[at] = value;
      }),
    );
    seen.add(typeof read === 'string' ? read : 'read');
    if (typeof read === 'string') return;
    expect(KINDS).toContain(read.kind);
    expect(read.part).toBeLessThan(read.parts);
    expect(read.parts).toBeLessThanOrEqual(72);
    expect(Math.max(read.header.hop, read.header.epoch[0])).toBeLessThan(2 ** 31 - 1);
  });
  fc.assert(property, { seed: 2, numRuns: 2000 });
  expect([...seen].sort()).toEqual(['junk', 'malformed', 'read', 'version']);
});
