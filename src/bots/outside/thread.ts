import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Act, SeatView } from '../../core/table/game.js';
import type { Whisper } from '../bot.js';
import type { BotSource } from './source.js';
import { BotError, type BotRunner, reasonOf, within } from './supervisor.js';

export type ThreadSource = Exclude<BotSource, { kind: 'program' }> & { readonly builtIn: string };

export interface Question {
  readonly view: SeatView;
  readonly moves: readonly Act[];
  readonly seed: number;
  readonly whispers: readonly Whisper[] | undefined;
}

const LOAD_PATIENCE_MS = 30_000;

/** A bot in a worker thread, which can be stopped even in an endless loop. */
export async function startThread(source: ThreadSource): Promise<BotRunner> {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { workerData: source, stdout: true });
  // Standard output belongs to the game's events.
  worker.stdout.on('data', (text) => process.stderr.write(text));
  let ended: unknown;
  let fail = (_error: unknown): void => {};
  const end = (error: unknown): void => {
    ended ??= error;
    fail(ended);
  };
  worker.on('error', end).on('exit', (status) => end(new Error(`it exited with status ${status}`)));
  const reply = (): Promise<unknown> =>
    new Promise((resolve, reject) => {
      fail = reject;
      if (ended) reject(ended);
      else once(worker, 'message').then(([message]) => resolve(message), reject);
    });
  const stop = async (): Promise<void> => void (await worker.terminate());

  try {
    await within(LOAD_PATIENCE_MS, reply());
  } catch (error) {
    await stop();
    throw new BotError(
      `Cannot load the bot ${source.kind === 'module' ? source.path : source.name}: ${reasonOf(error)}`,
    );
  }
  return {
    ask(view, moves, random, whispers) {
      worker.postMessage({ view, moves, seed: random.below(2 ** 31), whispers } satisfies Question);
      return reply();
    },
    stop,
  };
}
