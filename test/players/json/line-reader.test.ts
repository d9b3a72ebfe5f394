import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { LineReader } from '../../../src/players/json/line-reader.js';

test('lines from a Windows pipe lose their byte order mark and carriage returns', async () => {
  const input = new PassThrough();
  const reader = new LineReader(input, () => {});
  const read = once(input, 'data');
  input.write('\uFEFF{"type":"run"}\r\n2\r\n');
  await read;
  expect([reader.take(), reader.take()]).toEqual(['{"type":"run"}', '2']);
});
