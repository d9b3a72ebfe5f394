import { expect, onTestFinished, test, vi } from 'vitest';
import { joinRing } from '../../src/index.js';
import { freePorts } from '../e2e/ports.js';

test('32 real nodes that each send 3 kB at once all hear the same, and go on when one of them leaves', async () => {
  const nodes = (await freePorts(32)).map((port) => `127.0.0.1:${port}`);
  const heard = nodes.map(() => []);
  const rings = await Promise.all(
    nodes.map((_, self) => joinRing({ nodes, self, onMessage: (message, from) => heard[self].push([from, message]) })),
  );
  onTestFinished(async () => void (await Promise.all(rings.map((ring) => ring.close()))), 120_000);
  await Promise.all(rings.map((ring) => ring.send('x'.repeat(3000))));
  await rings.pop().close();
  heard.pop();
  await rings[0].send('after');
  await vi.waitFor(() => expect(heard.map(({ length }) => length)).toEqual(Array(31).fill(33)), { timeout: 60_000 });
  for (const story of heard) expect(story).toEqual(heard[0]);
});
