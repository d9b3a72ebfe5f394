import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Anel, makeTable, run } from './harness.js';
import { bindUdp, isFree } from './ports.js';

test('with no terminal, run-nodes.sh plays a whole game by itself, with the flags that it was given', async () => {
  const table = await makeTable(4);
  const ring = await run([...table.flags, '--json', '--game', 'fodinha-classic'], { command: ['./run-nodes.sh'] });
  expect(ring.status).toBe(0);
  expect(ring.all('start')[0]?.settings.game).toBe('fodinha-classic');
  expect(ring.all('game_over')).toHaveLength(1);
});

test.each([
  ['SIGINT', 0],
  ['SIGKILL', null],
] as const)('after %s to the launcher, no node is left', async (signal, status) => {
  const table = await makeTable(3);
  const ring = new Anel(['ring', ...table.flags, '--json', '--pace', 60_000]);
  await ring.heard('hand');
  // Every node shares the launcher's standard error, so that closes only when the last one is gone.
  expect(await ring.kill(signal)).toBe(status);
  expect(await Promise.all(table.ports.map(isFree))).toEqual([true, true, true]);
  expect(ring.stderr).toBe('');
});

test('--json=1 and --no-log reach the nodes, which keep no log anywhere', async () => {
  const table = await makeTable(2);
  const ring = await run(['ring', ...table.flags, '--json=1', '--no-log'], { cwd: table.dir });
  expect(ring).toMatchObject({ status: 0, stdout: expect.stringContaining('{"event":"game_over"') });
  expect(readdirSync(table.dir).sort()).toEqual(['config.json', 'state']);
  expect(readdirSync(table.stateDir).filter((name) => name.endsWith('.log'))).toEqual([]);
});

test('a node that cannot start ends the launch, with its message', async () => {
  const table = await makeTable(2);
  const squatter = await bindUdp(table.ports[1] ?? 0);
  onTestFinished(() => void squatter.close());
  expect(await run(['ring', ...table.flags])).toMatchObject({ status: 1, stderr: expect.stringContaining('in use') });
});
