import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { retell, verifyRecords } from '../../../src/peer/index.js';
import { makeLine } from '../../../src/runtime/journal/lines.js';
import { blameLine, JournalError, parseJournal, readJournal } from '../../../src/runtime/journal/reader.js';
import { readSecrets } from '../../../src/runtime/journal/secrets.js';
import { tempDir } from '../../e2e/harness.js';

// A real game, written by the first release. It must always open: never make it again.
const FIXTURE = join(import.meta.dirname, 'fixtures', 'seat-0-game-0001');
const bytes = readFileSync(`${FIXTURE}.jsonl`);
const text = bytes.toString();
const parse = (content: string | Buffer) => parseJournal(Buffer.from(content), 'j');
const whole = parse(bytes) ?? expect.unreachable();
const seeded = { seed: 20_001, numRuns: 150 };

test('a version 1 journal opens, verifies, and shows its hands with its secrets', () => {
  expect(whole).toMatchObject({ finished: true, torn: false, leftOpenIn: undefined, header: { version: 1, seat: 0 } });
  expect(verifyRecords(whole.records)).toMatchObject({ ok: true, signed: true, finished: true });
  const events = retell(whole.records, 0, readSecrets(`${FIXTURE}.secrets.spent`)).map(({ event }) => event);
  expect(events).toContainEqual({ event: 'hand', cards: [expect.stringMatching(/^.[oecp]$/)] });
});

test('Windows line ends change nothing', () => {
  expect(parse(text.replaceAll('\n', '\r\n'))?.records).toEqual(whole.records);
});

test('a journal cut at any byte gives the records of its whole lines', () => {
  fc.assert(
    fc.property(fc.nat(bytes.length), (length) => {
      const wholeLines = bytes.toString('utf8', 0, length + 1).split('\n').length - 1;
      const expected = whole.records.filter((_record, at) => (whole.lineNumbers[at] ?? 0) <= wholeLines);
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
      try {
        const journal = parse([header, ...lines.slice(0, kept), ...added].join(''));
        blameLine(journal, () => retell(journal?.records ?? [], 0));
      } catch (error) {
        expect(error).toBeInstanceOf(JournalError);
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
  expect(() => readJournal(join(dir, 'huge'))).toThrow(/larger than the limit/);
  expect(() => readJournal(dir)).toThrow(/is not a file/);
});
