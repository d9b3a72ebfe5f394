import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { LineReader, MAX_LINE_LENGTH, TOO_LONG } from '../../src/node/line-reader.js';

test('lines from a Windows pipe lose their byte order mark and carriage returns', async () => {
  const input = new PassThrough();
  const reader = new LineReader(input, () => {});
  const read = once(input, 'data');
  input.write('\uFEFF{"type":"run"}\r\n2\r\n');
  await read;
  expect([reader.take(), reader.take()]).toEqual(['{"type":"run"}', '2']);
});

test('a line that is too long stays so, wherever it was cut and whatever stands at the cut', async () => {
  const input = new PassThrough();
  const reader = new LineReader(input, () => {});
  for (const chunk of [`\uFEFF${'x'.repeat(MAX_LINE_LENGTH)}\rmore`, '\n']) {
    const read = once(input, 'data');
    input.write(chunk);
    await read;
  }
  expect(reader.take()).toBe(TOO_LONG);
});
