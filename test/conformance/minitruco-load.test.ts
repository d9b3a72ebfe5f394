import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { playRing } from '../../src/gateways/minitruco/gateway.js';
import { playRooms } from '../gateways/minitruco/client.js';
import { serve } from '../gateways/minitruco/serve.js';

const ROOMS = 50;

test('fifty rooms at once finish their games, and then hold no journal, socket or node', async () => {
  const temp = mkdtempSync(join(tmpdir(), 'anel-'));
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temp);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(temp, { recursive: true, force: true });
  });
  const rings: Promise<void>[] = [];
  const nodes: WeakRef<object>[] = [];
  const port = await serve((table) => {
    const players = table.players.map((make) => (controls) => {
      nodes.push(new WeakRef(controls));
      return make(controls);
    });
    const ring = playRing({ ...table, players });
    rings.push(ring);
    return ring;
  });
  const udpSockets = () => process.getActiveResourcesInfo().filter((kind) => kind === 'UDPWrap').length;

  const { endings } = await playRooms(port, ROOMS, () => {
    expect([readdirSync(temp).length, udpSockets()]).toEqual([ROOMS, 4 * ROOMS]);
  });
  expect(endings).toEqual(Array.from({ length: ROOMS }, () => expect.stringMatching(/^G [12] \d+$/)));

  // The clients are still in their rooms.
  await Promise.all(rings);
  await new Promise((resolve) => setTimeout(resolve));
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  expect(nodes).toHaveLength(4 * ROOMS);
  expect([readdirSync(temp), udpSockets(), nodes.filter((node) => node.deref()).length]).toEqual([[], 0, 0]);
});
