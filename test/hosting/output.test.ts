import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { neverBlock } from '../../src/hosting/process/output.js';

test('output that nobody reads is kept up to a limit, and its loss is told once the reader is back', async () => {
  const [stream, tell] = [new PassThrough(), vi.fn()];
  neverBlock(stream, tell);
  for (let count = 0; count < 10; count++) stream.write('x'.repeat(2 ** 20));
  expect(stream.writableLength).toBe(5 * 2 ** 20);
  await once(stream.resume(), 'drain');
  expect(tell.mock.calls).toEqual([
    [expect.objectContaining({ en: expect.stringMatching(/5 messages were left out/) })],
  ]);
  const next = once(stream, 'data');
  stream.write('again');
  expect(String(await next)).toBe('again');
});
