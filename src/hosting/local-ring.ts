/** One game on a ring that runs wholly in this process, over UDP on loopback. */

import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Report } from '../core/peer/events.js';
import type { Config } from '../node/config/index.js';
import { type Ending, type RunningSeat, type SeatOptions, startSeats, stopSeats } from './local-nodes.js';
import { freePorts } from './ports.js';
import { whenAborted } from './process/interrupts.js';
import { removeTemporaryDir, temporaryDir } from './process/temporary-dir.js';

/** Many rings may share this thread and lose no datagram, so a silence is only ever a busy or sleeping machine. */
const TIMINGS = { resendMs: 500, heartbeatMs: 5000, silenceMs: 30_000 };

export interface LocalRing {
  /** From `localConfig`. Its ports are replaced with free ones. */
  config: Config;
  /** Every seat, in the order in which to start them. One with no `stateDir` leaves nothing on disk. */
  seats: readonly SeatOptions[];
  /** Stops the game. */
  signal: AbortSignal;
  /** A node has failed, and the others are about to be stopped. */
  onFailure?(): void;
}

/** Rings start one at a time: a port is free between being picked and being bound, and another could pick it too. */
let lastStart: Promise<unknown> = Promise.resolve();

/** Each seat's ending, in the order of `seats`, once all is cleared away. None if it was stopped before it began. */
export async function playLocalRing({ config, seats, signal, onFailure }: LocalRing): Promise<Ending[]> {
  let end = (): void => {};
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });
  // A node lingers after a game for those that have not heard its end. Here we can tell when all have.
  const playing = new Set(seats.map(({ seat }) => seat));
  const finished = (seat: number): void => {
    playing.delete(seat);
    if (playing.size === 0) end();
  };
  let temporary: string | undefined;

  function prepare({ observers = [], stateDir, ...options }: SeatOptions): SeatOptions {
    const report = ({ event }: Report): void => {
      if (event.event === 'game_over' || event.event === 'cheating') finished(options.seat);
    };
    if (stateDir === undefined) temporary ??= temporaryDir('ring');
    return {
      timings: TIMINGS,
      ...options,
      stateDir: stateDir ?? temporary,
      newGame: true,
      observers: [...observers, { report }],
    };
  }

  async function start(): Promise<RunningSeat[]> {
    // Nothing else here waits for the event loop, so a queue of starts would hold up every running game.
    await nextTurn();
    if (signal.aborted) return [];
    const ports = await freePorts(seats.length);
    const players = config.players.map((player, at) => ({ ...player, port: ports[at] ?? player.port }));
    return startSeats({ ...config, players }, seats.map(prepare));
  }

  const started = lastStart.then(start);
  lastStart = started.then(nothing, nothing);
  const stopListening = whenAborted(signal, end);
  try {
    const running = await started;
    for (const { seat, ending } of running) {
      ending.then(
        () => finished(seat),
        () => {
          onFailure?.();
          end();
        },
      );
    }
    await ended;
    await stopSeats(running);
    return await Promise.all(running.map(({ ending }) => ending));
  } finally {
    stopListening();
    if (temporary) removeTemporaryDir(temporary);
  }
}

function nothing(): void {}
