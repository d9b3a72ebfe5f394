import { expect, onTestFinished, test, vi } from 'vitest';
import { labTable } from '../../../src/tools/lab/live/table.js';
import { makeTable, tempDir } from '../../e2e/harness.js';

function tableFor(flags: object) {
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, tempDir());
  onTestFinished(() => void vi.unstubAllEnvs());
  return labTable(flags);
}

test.each([
  [undefined, 4],
  ['truco-argentino', 4],
  ['Pandemic Chess', 2],
])("the lab's own table for %s has %d seats", async (game, count) => {
  expect((await tableFor({ game })).seats).toHaveLength(count);
});

test('seats with loopback addresses of their own are probed there, since they may share a port', async () => {
  const { config } = await makeTable(3, {}, ['127.0.0.2', '127.0.0.3', 'localhost']);
  const { seats } = await tableFor({ config });
  expect(seats.map(({ addr }) => addr)).toEqual(['127.0.0.2', '127.0.0.3', '127.0.0.1']);
});
