import { expect, test } from 'vitest';
import { GAMES } from '../../../src/games/catalog.js';
import { parseConfig } from '../../../src/node/config/index.js';
import { parseTextConfig } from '../../../src/tools/classroom/station/text-config.js';
import { DEFAULT_DIALECT, DIALECTS } from '../../../src/tools/classroom/text/dialect.js';

const four = (file: string | Buffer) => parseTextConfig(Buffer.from(file), 'c.txt', DEFAULT_DIALECT);
const five = (file: string) => parseTextConfig(Buffer.from(file), 'c.txt', DIALECTS[2]);
const FOUR = '10.0.0.2:6000\nJoão\n0.5\ntrue\n';
const FIVE = '# máquina A\r\nAna  # apelido\r\n0,5\r\n20%\r\n\r\n2,5 # limite\r\n1';

test.each([
  ['as it is', FOUR],
  ['by Notepad', `\ufeff${FOUR.replaceAll('\n', '\r\n')}`],
  ['by PowerShell', Buffer.from(`\ufeff${FOUR}`, 'utf16le')],
  ['as Windows-1252', Buffer.from(FOUR, 'latin1')],
  ['loosely', '\n 10.0.0.2:6000 \n\n\tJoão\n0,5 # segundos\nTrue'],
])('four lines saved %s give the same station', (_how, file) => {
  expect(four(file)).toEqual({
    successor: { addr: '10.0.0.2', port: 6000 },
    nick: 'João',
    holdSeconds: 0.5,
    maker: true,
  });
});

test('five lines may have comments and decimal commas', () => {
  expect(five(FIVE)).toEqual({ nick: 'Ana', holdSeconds: 0.5, errorPercent: 20, timeoutSeconds: 2.5, leastSeconds: 1 });
});

test.each([
  ['10.0.0.2\nAna\n1\ntrue', 'line 1: "10.0.0.2" has no port'],
  ['10.0.0.2:6000\n\nA;na\n1\ntrue', 'line 3: the nickname "A;na" holds ";"'],
  ['10.0.0.2:6000\nTodos\n1\ntrue', 'is the name for everybody'],
  ['10.0.0.2:6000\nAna\n1,000\ntrue', 'reads two ways'],
  ['10.0.0.2:6000\nAna\n-1\ntrue', 'cannot be the hold time'],
  ['10.0.0.2:6000\nAna\n1\nture', 'neither true nor false'],
  ['10.0.0.2:6000\nAna\n1', 'has 4 lines, and this has 3'],
  [FIVE, 'Five lines are for --dialect 2000-discovery'],
  ['{ "players": [] }', 'Add --dialect fodinha'],
])('%j is refused with its cause', (file, why) => {
  expect(() => four(file)).toThrow(why);
});

test.each([FOUR, FIVE])('given %j, a node points to anel station', (file) => {
  expect(() => parseConfig(GAMES, Buffer.from(file), 'c.txt')).toThrow('Run "anel station c.txt --dialect');
});
