/** One game on a ring that runs wholly in this process, and leaves nothing behind on disk or in memory. */

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { makeConfig, tableSettings } from '../../config/index.js';
import type { Seat } from '../../games/game.js';
import type { Report } from '../../peer/events.js';
import type { MakePlayer } from '../../players/player.js';
import { diskError } from '../../runtime/errors.js';
import { type RunningNode, startNode } from '../../runtime/index.js';
import { freePorts, LOOPBACK } from '../free-ports.js';

/** Many rings share one thread and lose no datagram, so a silence is only ever a busy or sleeping machine. */
const TIMINGS = { resendMs: 500, heartbeatMs: 5000, silenceMs: 30_000 };

export interface LocalRing {
  game: string;
  rules?: string[] | undefined;
  /** Default: `dealer`, since one process knows every card anyway. */
  dealing?: string | undefined;
  /** In ring order. A player's seat is its index. */
  players: readonly MakePlayer[];
  names?: readonly string[];
  dealer: number;
  seed?: number | undefined;
  /** Hears all that each node tells its player. */
  observe?(report: Report): void;
  signal: AbortSignal;
}

const stateDirs = new Set<string>();
process.once('exit', () => stateDirs.forEach(removeStateDir));

/** Rings start one at a time: a port is free between being picked and being bound, and another could pick it too. */
let lastStart: Promise<unknown> = Promise.resolve();

/** Settles once every player has heard the end, or `signal` has stopped the game, and all is cleared away. */
export async function playRing(ring: LocalRing): Promise<void> {
  const { signal } = ring;
  const nodes: RunningNode[] = [];
  const playing = new Set(ring.players.keys());
  let end = (): void => {};
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });
  const finished = (seat: Seat): void => {
    playing.delete(seat);
    if (playing.size === 0) end();
  };
  const observe = (report: Report, seat: Seat): void => {
    ring.observe?.(report);
    if (['game_over', 'cheating'].includes(report.event.event)) finished(seat);
  };
  let stateDir: string | undefined;

  async function start(): Promise<void> {
    // Nothing else here waits for the event loop, so a queue of starts would hold up every running game.
    await nextTurn();
    if (signal.aborted) return end();
    const entries = (await freePorts(ring.players.length)).map((port, id) => {
      return { id, name: ring.names?.[id], addr: LOOPBACK, port, dealer: id === ring.dealer };
    });
    const config = makeConfig(entries, { game: ring.game, rules: ring.rules, dealing: ring.dealing ?? 'dealer' });
    stateDir = makeStateDir();
    for (const [seat, player] of ring.players.entries()) {
      const node = await startNode({
        seat,
        player,
        stateDir,
        settings: tableSettings(config),
        addresses: config.players,
        graceMs: config.graceSeconds * 1000,
        timings: TIMINGS,
        seed: ring.seed,
        observers: [{ report: (report) => observe(report, seat) }],
      });
      nodes.push(node);
      node.outcome.then(() => finished(seat), end);
    }
  }

  signal.addEventListener('abort', end);
  const started = lastStart.then(start);
  lastStart = started.catch(() => {});
  try {
    await started;
    await ended;
  } finally {
    signal.removeEventListener('abort', end);
    for (const node of nodes) node.stop();
    await Promise.allSettled(nodes.map(({ outcome }) => outcome));
    if (stateDir) removeStateDir(stateDir);
  }
  await Promise.all(nodes.map(({ outcome }) => outcome));
}

function makeStateDir(): string {
  try {
    const dir = mkdtempSync(join(tmpdir(), 'anel-ring-'));
    stateDirs.add(dir);
    return dir;
  } catch (error) {
    throw diskError(tmpdir(), error);
  }
}

function removeStateDir(dir: string): void {
  stateDirs.delete(dir);
  rmSync(dir, { recursive: true, force: true });
}
