import { expect, onTestFinished } from 'vitest';
import { botPlayer } from '../../../src/bots/seat/index.js';
import { seededRandom } from '../../../src/core/random.js';
import { findBot } from '../../../src/games/catalog.js';
import { Lobby, listen, type PlayRing, type ServerOptions } from '../../../src/gateways/minitruco/index.js';

/** A server of rooms on a free port, which closes with the test. No bot or ring may fail, unless `onFailure` is given. */
export async function serve(
  playRing: PlayRing,
  options: Partial<ServerOptions> & { maxRooms?: number; onFailure?(error: unknown): void } = {},
) {
  const failures: unknown[] = [];
  const note = (failure: unknown) => void failures.push(failure);
  const bot = botPlayer({ decide: findBot('heuristic'), random: seededRandom(1), paceMs: 0, onFault: note });
  const lobby = new Lobby({ playRing, bot, onFailure: options.onFailure ?? note }, options.maxRooms);
  const server = await listen(lobby, { addr: '127.0.0.1', port: 0, keepalive: undefined, ...options });
  onTestFinished(async () => {
    await server.close();
    expect(failures).toEqual([]);
  });
  return server.port;
}
