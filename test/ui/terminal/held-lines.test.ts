import { PassThrough } from 'node:stream';
import { expect, it } from 'vitest';
import { holdLines } from '../../../src/ui/terminal/held-lines.js';

it('keeps lines off a terminal, tells each without its escapes, and writes the latest once released', () => {
  const stream = Object.assign(new PassThrough(), { isTTY: true });
  const heard = [];
  const release = holdLines(stream, (line) => heard.push(line));
  for (const text of ['old\n'.repeat(500), '\x1b[31mone ', Buffer.from('line\nhalf')]) stream.write(text);
  expect([stream.read(), heard.at(-1)]).toEqual([null, 'one line']);
  release();
  stream.write(' after');
  expect(String(stream.read())).toBe(`${'old\n'.repeat(39)}\x1b[31mone line\nhalf after`);
});

it('leaves a file or a pipe alone', () => {
  const stream = new PassThrough();
  holdLines(stream);
  stream.write('now\n');
  expect(String(stream.read())).toBe('now\n');
});
