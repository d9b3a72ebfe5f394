import { expect, onTestFinished, test, vi } from 'vitest';
import { botPlayer } from '../../src/bots/seat/index.js';
import type { PeerEvent } from '../../src/core/peer/events.js';
import { seededRandom } from '../../src/core/random.js';
import { findBot, GAMES, gameNamed } from '../../src/games/catalog.js';
import { makeConfig, tableSettings } from '../../src/node/config/index.js';
import { type NodeOptions, startNode } from '../../src/node/index.js';
import { tempDir } from '../e2e/harness.js';
import { freePorts, isFree } from '../e2e/ports.js';
import { ManualClock } from './manual-clock.js';

async function table() {
  const ports = await freePorts(2);
  const players = ports.map((port) => ({ addr: '127.0.0.1', port }));
  const config = makeConfig(GAMES, players, { rules: ['lives=1'], dealing: 'dealer' });
  const stateDir = tempDir();
  async function start(seat: number, options: Partial<NodeOptions> = {}) {
    const events: PeerEvent[] = [];
    const node = await startNode({
      seat,
      game: gameNamed(config.game),
      settings: tableSettings(config),
      addresses: config.players,
      stateDir,
      graceMs: 60_000,
      player: botPlayer({ decide: findBot('random'), random: seededRandom(seat), paceMs: 0, onFault: expect.fail }),
      observers: [{ report: ({ event }) => events.push(event) }],
      ...options,
    });
    onTestFinished(async () => {
      node.stop();
      await node.outcome.catch(() => {});
    });
    return Object.assign(node, { events });
  }
  return { ports, start };
}

test('nodes in one process play once a fault is lifted, and then let go of their ports', async () => {
  const { ports, start } = await table();
  const nodes = [await start(0, { faults: [{ loss: 1 }] }), await start(1)] as const;
  await vi.waitFor(() => expect(nodes[0].counters().received).toBeGreaterThan(0), 10_000);
  expect(nodes[1].counters().received).toBe(0);
  nodes[0].faults.heal();
  expect(await Promise.all(nodes.map((node) => node.outcome))).toEqual([{ kind: 'over' }, { kind: 'over' }]);
  expect(nodes[0].events.find(({ event }) => event === 'game_over')).toBeDefined();
  expect(await Promise.all(ports.map(isFree))).toEqual([true, true]);
  expect(nodes[0].controls.say('hello?')).toEqual({ code: 'node_stopped' });
});

test('a node does nothing until its clock moves, and its observers see the frames', async () => {
  const [clock, trace] = [new ManualClock(), vi.fn()];
  const node = await (await table()).start(0, { clock, observers: [{ trace }] });
  await new Promise(setImmediate);
  expect(trace).not.toHaveBeenCalled();
  clock.advance(1000);
  expect(trace).toHaveBeenCalledWith(expect.objectContaining({ direction: 'out' }));
  node.stop();
  expect(await node.outcome).toEqual({ kind: 'stopped' });
});

test('a player that throws ends its node with that error, and is closed', async () => {
  const close = vi.fn(async () => {});
  const hear = () => {
    throw new Error('broken screen');
  };
  const node = await (await table()).start(0, { player: () => ({ hear, close }) });
  await expect(node.outcome).rejects.toThrow('broken screen');
  expect(close).toHaveBeenCalledOnce();
});
