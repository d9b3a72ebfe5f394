import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chooseDialect, DEFAULT_DIALECT, DIALECTS, STATUSES } from '../../../src/tools/classroom/text/dialect.js';
import { markFrame, readPacket, writeFrame } from '../../../src/tools/classroom/text/packet.js';
import { shown } from '../../../src/tools/classroom/text/shown.js';

const read = (datagram: string | Buffer) => readPacket(DEFAULT_DIALECT, Buffer.from(datagram));
const OLA = { status: 'unread', from: 'Ana', to: 'Bia', text: 'ola' } as const;

test('each dialect writes the frame of its term', () => {
  expect(DIALECTS.map((dialect) => `${dialect.token} ${writeFrame(dialect, OLA)}`)).toEqual([
    '9000 7777:naoexiste;Ana;Bia;1329012842;ola',
    '1000 2000;Ana:Bia:maquinanaoexiste:1329012842:ola',
    '1000 2000:Ana:Bia:maquinainexistente:1329012842:ola',
    '1111 2222;maquinanaoexiste:Ana:Bia:1329012842:ola',
    '1234 2345;naocopiado:Ana:Bia:1329012842:ola',
  ]);
});

test('any text survives writing, marking and reading, in every dialect', () => {
  const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.string({ unit: fc.constantFrom(...':; \né7') }));
  const property = fc.property(
    fc.constantFrom(...DIALECTS),
    fc.constantFrom(...STATUSES),
    text,
    (dialect, status, text) => {
      const draft = { ...OLA, from: 'João', text };
      const bytes = writeFrame(dialect, draft);
      const frame = readPacket(dialect, bytes);
      expect(frame).toMatchObject({ kind: 'frame', ...draft, intact: true, quirks: [] });
      if (frame.kind === 'frame')
        expect(markFrame(dialect, bytes, frame, status)).toEqual(writeFrame(dialect, { ...draft, status }));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('any bytes are read or refused at a byte that they have, and are shown with nothing that a terminal obeys', () => {
  const property = fc.property(fc.nat(40), fc.uint8Array({ maxLength: 20 }), (kept, tail) => {
    const bytes = Buffer.concat([writeFrame(DEFAULT_DIALECT, OLA).subarray(0, kept), tail]);
    const packet = read(bytes);
    if (packet.kind === 'unreadable') expect(packet.at).toBeLessThanOrEqual(bytes.length);
    expect(shown(bytes)).not.toMatch(/\p{C}/u);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ['padding', '7777:naoexiste;Ana;Bia;1329012842;ola'.padEnd(1024, '\0'), 'ola'],
  ['padding', '7777:naoexiste;Ana;Bia;1329012842;ola\0 mundo\0', 'ola'],
  ['line_end', '7777:naoexiste;Ana;Bia;1329012842;ola\r\n', 'ola'],
  ['spaces', '7777:naoexiste; Ana ;Bia;1329012842;ola', 'ola'],
  ['status_spelling', '7777:NAK;Ana;Bia;1329012842;ola', 'ola'],
  ['status_spelling', '7777:maquinanaoexiste;Ana;Bia;1329012842;ola', 'ola'],
  ['everyone_spelling', '7777:naoexiste;Ana;todos;1329012842;ola', 'ola'],
  ['crc_whole_frame', `7777:naoexiste;Ana;Bia;${crc32('7777:naoexiste;Ana;Bia;;ola')};ola`, 'ola'],
  ['crc_whole_frame', `7777:naoexiste;Ana;Bia;${crc32('7777:naoexiste;Ana;Bia;ola')};ola`, 'ola'],
  ['crc_signed', `7777:naoexiste;Ana;Bia;${crc32('oi') - 2 ** 32};oi`, 'oi'],
  ['crc_hex', `7777:naoexiste;Ana;Bia;${crc32('ola').toString(16)};ola`, 'ola'],
  ['not_utf8', Buffer.from(`7777:naoexiste;Ana;Bia;${crc32(Buffer.from('olá', 'latin1'))};olá`, 'latin1'), 'olá'],
])('the quirk %s is put up with and named', (quirk, datagram, text) => {
  expect(read(datagram)).toMatchObject({ kind: 'frame', from: 'Ana', text, intact: true, quirks: [quirk] });
});

test('a changed text is no quirk', () => {
  expect(read('7777:naoexiste;Ana;Bia;1329012842;olb')).toMatchObject({
    intact: false,
    computed: crc32('olb'),
    quirks: [],
  });
});

test.each([
  ['', 0, { literal: '7777:' }, []],
  ['7777;naoexiste;Ana;Bia;1;x', 4, { literal: '7777:' }, []],
  ['7777:naoexiste:Ana:Bia:1:x', 14, { literal: ';' }, []],
  ['7777:talvez;Ana;Bia;1;x', 5, { field: 'status' }, []],
  ['7777:ACK;João;Bia;xyz;x', 19, { field: 'crc' }, []],
  ['7777:ACK;Ana;Bia', 16, { literal: ';' }, []],
  ['1000', 0, { literal: '7777:' }, ['2000', '2000-discovery']],
  ['2222;ACK:Ana:Bia:1:x', 0, { literal: '7777:' }, ['2222']],
  ['2345;sem-sentido', 0, { literal: '7777:' }, ['2345']],
  ['10:Ana:10.0.0.1', 0, { literal: '7777:' }, ['2000-discovery']],
  ['{"seq":1,"owner":0}', 0, { literal: '7777:' }, ['fodinha']],
])('"%s" goes wrong at byte %i', (datagram, at, wanted, looksLike) => {
  expect(read(datagram)).toEqual({ kind: 'unreadable', at, wanted, looksLike, quirks: [] });
});

test("next term's dialect is four flags, and may have no CRC", () => {
  const dialect = chooseDialect({
    token: 'T',
    frame: 'F<{to}>{from}||{status}|{text}',
    statuses: 'new, seen,bad',
    everyone: '*',
  });
  if ('fault' in dialect) throw new Error(dialect.fault.en);
  const frame = { kind: 'frame', status: 'good', from: 'Ana', to: '*', text: 'a|b', crc: null, intact: true };
  expect(readPacket(dialect, Buffer.from('F<*>Ana||seen|a|b'))).toMatchObject(frame);
});

test.each([
  [{ frame: '1;{from};{to};{text}' }, 'lacks {status}'],
  [{ frame: '1;{status};{from};{to};{text};{crc}' }, 'must end with {text}'],
  [{ frame: '1;{status};{from}{to};{text}' }, 'separator after {from}'],
  [{ frame: '1;{status};{origem};{to};{text}' }, '{origem}, which is no field'],
  [{ frame: '1;{status};{from};{to};{to};{text}' }, '{to} twice'],
  [{ statuses: 'a,b' }, 'three different words'],
  [{ statuses: 'a,b,c;d' }, 'separates the fields'],
])('the dialect %j is refused', (flags, why) => {
  expect(chooseDialect(flags)).toMatchObject({ fault: { en: expect.stringContaining(why) } });
});
