import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { retell, verifyRecords } from '../../../src/core/peer/index.js';
import { GAMES } from '../../../src/games/catalog.js';
import { blameLine, Journal, JournalError } from '../../../src/node/journal/index.js';
import { makeLine } from '../../../src/node/journal/lines.js';
import { readSecrets } from '../../../src/node/journal/secrets.js';
import { tempDir } from '../../e2e/harness.js';

// A real game, written by the first release. It must always open: never make it again.
const FIXTURE = join(import.meta.dirname, 'fixtures', 'seat-0-game-0001');
const bytes = readFileSync(`${FIXTURE}.jsonl`);
const text = bytes.toString();
/** In pieces that cut lines anywhere. */
function open(content: string | Buffer) {
  const all = Buffer.from(content);
  return Journal.open(
    'j',
    Array.from({ length: Math.ceil(all.length / 777) }, (_, at) => all.subarray(at * 777, at * 777 + 777)),
  );
}

function parse(content: string | Buffer, salvage = false) {
  const journal = open(content);
  return journal && { journal, records: [...journal.records(salvage)] };
}

const whole = parse(bytes) ?? expect.unreachable();
const seeded = { seed: 20_001, numRuns: 150 };

test('a version 1 journal opens, verifies, and shows its hands with its secrets', () => {
  expect(whole.journal).toMatchObject({
    finished: true,
    brokenAt: undefined,
    leftOpenIn: undefined,
    header: { version: 1, seat: 0 },
  });
  expect(verifyRecords(GAMES, whole.records)).toMatchObject({ ok: true, signed: true, finished: true });
  const events = Array.from(
    retell(GAMES, whole.records, 0, readSecrets(`${FIXTURE}.secrets.spent`)),
    ({ event }) => event,
  );
  expect(events).toContainEqual({ event: 'hand', cards: [expect.stringMatching(/^.[oecp]$/)] });
});

test('Windows line ends change nothing', () => {
  expect(parse(text.replaceAll('\n', '\r\n'))?.records).toEqual(whole.records);
});

test('a journal cut at any byte gives the records of its whole lines', () => {
  fc.assert(
    fc.property(fc.nat(bytes.length), (length) => {
      const wholeLines = bytes.toString('utf8', 0, length + 1).split('\n').length - 1;
      const expected = whole.records.filter((_record, at) => (whole.journal.lineOf(at) ?? 0) <= wholeLines);
      expect(parse(bytes.subarray(0, length))?.records ?? []).toEqual(expected);
    }),
    seeded,
  );
});

test('any changed byte before the last line end is refused', () => {
  fc.assert(
    fc.property(fc.nat(bytes.length - 2), fc.integer({ min: 1, max: 255 }), (at, flip) => {
      expect(() => parse(Buffer.from(bytes.map((byte, index) => (index === at ? byte ^ flip : byte))))).toThrow(
        JournalError,
      );
    }),
    seeded,
  );
});

test('zeros anywhere after the first line are salvaged up to the line that they touch', () => {
  fc.assert(
    fc.property(fc.integer({ min: text.indexOf('\n') + 1, max: bytes.length - 2 }), (at) => {
      const zeroed = Buffer.from(bytes).fill(0, at, Math.min(at + 4096, bytes.length));
      const line = bytes.toString('utf8', 0, at).split('\n').length;
      expect(parse(zeroed, true)).toMatchObject({
        journal: { brokenAt: line },
        records: whole.records.filter((_record, index) => (whole.journal.lineOf(index) ?? 0) < line),
      });
    }),
    { ...seeded, numRuns: 40 },
  );
});

test('lines with right checksums, in any order and of any content, are read or refused in words', () => {
  const [header, ...lines] = text.split(/(?<=\n)/);
  const types = fc.constantFrom('genesis', 'entry', 'delivered', 'promise', 'opened', 'closed', 'journal');
  const keys = fc.constantFrom('index', 'entry', 'count', 'epoch', 'genesis', 'boot', '__proto__');
  const forged = fc
    .tuple(types, fc.dictionary(keys, fc.jsonValue()))
    .map(([type, rest]) => makeLine({ type, ...rest }));
  const tail = fc.array(
    fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...lines) }, { weight: 1, arbitrary: forged }),
  );
  fc.assert(
    fc.property(fc.nat(lines.length), tail, (kept, added) => {
      const journal = open([header, ...lines.slice(0, kept), ...added].join(''));
      try {
        Array.from(retell(GAMES, journal?.records() ?? [], 0));
      } catch (error) {
        expect(blameLine(journal, error)).toBeInstanceOf(JournalError);
      }
    }),
    seeded,
  );
});

test.each([
  ['a newer version', text.replace('"version":1', '"version":2'), /format version 2.*newer anel/],
  ['another kind of file', '{"players":[]}\n', /not an anel journal/],
  ['an endless line', text + 'x'.repeat(2 ** 20 + 1), /longer than 1048576 bytes/],
])('%s is refused', (_what, content, message) => {
  expect(() => parse(content)).toThrow(message);
});

test('a huge file or a directory is refused without being read', () => {
  const dir = tempDir();
  writeFileSync(join(dir, 'huge'), '');
  truncateSync(join(dir, 'huge'), 2 ** 26 + 1);
  expect(() => Journal.open(join(dir, 'huge'))).toThrow(/larger than the limit/);
  expect(() => Journal.open(dir)).toThrow(/is not a file/);
});
