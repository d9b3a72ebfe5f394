import { expect, onTestFinished, test, vi } from 'vitest';
import { joinRing } from '../../src/index.js';
import { systemClock } from '../../src/node/index.js';
import { Anel } from '../e2e/harness.js';
import { freePorts } from '../e2e/ports.js';
import { slowDown } from './slow-clock.mjs';

const COUNT = 32;
const VICTIM = 17;
const secret = 'four quite random words';
const until = (check: () => void) => vi.waitFor(check, { timeout: 200_000, interval: 100 });

test('32 nodes with a password send 3 kB each, one is killed, and the rest deliver all in one order', async () => {
  const nodes = (await freePorts(COUNT)).map((port) => `127.0.0.1:${port}`);
  // They share one thread, where a class has 32 machines.
  const speedUp = slowDown(systemClock);
  const script = `const { systemClock } = await import('./dist/node/system/clock.js');
    (await import('./test/net/slow-clock.mjs')).slowDown(systemClock);
    const { joinRing } = await import('anel');
    await joinRing({ ...${JSON.stringify({ nodes, self: VICTIM, secret })}, onMessage() {} });`;
  const victim = new Anel([], { command: [process.execPath, '--input-type=module', '-e', script] });
  const others = [];
  for (const self of [...nodes.keys()].filter((id) => id !== VICTIM)) {
    const node = { self, heard: [], members: [] };
    const onMessage = ({ round }, from) => node.heard.push(`${round} ${from}`);
    const ring = await joinRing({ nodes, self, secret, onMessage, onRing: (members) => (node.members = members) });
    others.push(Object.assign(node, { ring }));
  }
  onTestFinished(async () => {
    speedUp();
    await Promise.all(others.map(({ ring }) => ring.close()));
  });
  const allSend = (round: number) =>
    Promise.all(others.map(({ ring }) => ring.send({ round, text: 'x'.repeat(3000) })));

  await allSend(1);
  expect(others[0].members).toHaveLength(COUNT);
  await Promise.all([allSend(2), victim.kill('SIGKILL')]);
  await until(() => expect(others.map(({ heard }) => heard.length)).toEqual(others.map(() => 2 * others.length)));
  expect(new Set(others[0].heard).size).toBe(2 * others.length);
  for (const { heard, members } of others)
    expect([heard, members]).toEqual([others[0].heard, others.map(({ self }) => self)]);
});
