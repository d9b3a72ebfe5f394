import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { GAMES, gameNamed } from '../../../src/games/catalog.js';
import { makeConfig, tableSettings } from '../../../src/node/config/index.js';
import { startNode } from '../../../src/node/index.js';
import { waitingHints } from '../../../src/tools/doctor/waiting-hints.js';
import { NAMES, tempDir } from '../../e2e/harness.js';
import { bindUdp, freePorts } from '../../e2e/ports.js';

/** Real nodes and sockets, on timers that the test moves. */
test('a node that has waited 10 s says who is silent and who speaks another protocol, once for all its seats', async () => {
  const ports = await freePorts(4);
  const config = makeConfig(
    GAMES,
    ports.map((port, id) => ({ name: NAMES[id], addr: '127.0.0.1', port })),
  );
  const [players, settings, stateDir] = [config.players, tableSettings(config), tempDir()];
  const future = await bindUdp(ports[2]);
  onTestFinished(() => once(future.close(), 'close').then(() => {}));
  future.on('message', (datagram, { port, address }) => {
    if (datagram.toString('latin1', 0, 4) === 'ANEL') future.send(datagram.fill(99, 4, 5), port, address);
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const passUntil = async (done: () => boolean) => {
    while (!done()) await nextTurn(vi.advanceTimersByTime(10));
  };

  const told: { text: string; at: number }[] = [];
  const hintsFor = waitingHints({ players, settings, bind: undefined }, (text) =>
    told.push({ text: text.en, at: performance.now() }),
  );
  for (const seat of [0, 1]) {
    const hints = hintsFor(seat);
    const player = () => ({ hear() {}, async close() {} });
    const options = { seat, settings, addresses: players, stateDir, graceMs: 60_000, player, observers: [hints] };
    const node = await startNode({ ...options, game: gameNamed(config.game) });
    onTestFinished(async () => {
      node.stop();
      await node.outcome;
    });
    hints.attend(node);
  }
  await passUntil(() => performance.now() > 25_000);

  expect(told.map(({ text }) => text)).toEqual([
    expect.stringMatching(/Caio speaks another version of the protocol/),
    expect.stringMatching(/Davi does not answer.*open UDP port \d+/),
  ]);
  for (const { at } of told) expect(Math.floor(at / 1000)).toBe(10);
});
