import { isDeepStrictEqual } from 'node:util';
import type { Act } from '../../core/table/game.js';
import type { Decide } from '../seat/index.js';

/** A bot that may hold a thread or a process. */
export interface RunningBot {
  readonly decide: Decide;
  close(): Promise<void>;
}

/** The bot cannot be started at all. The message names the cause and the cure. */
export class BotError extends Error {}

/** A bot's thread or process. It answers one question at a time. */
export interface BotRunner {
  ask(...question: Parameters<Decide>): Promise<unknown>;
  stop(): Promise<void>;
}

/**
 * Starts a bot's thread or process, and keeps watch: one that crashes, stalls or picks no legal move fails that decision,
 * and another is started for the next.
 */
export async function supervise(start: () => Promise<BotRunner>, patienceMs: number): Promise<RunningBot> {
  let runner: Promise<BotRunner> | undefined = Promise.resolve(await start());
  let queue: Promise<unknown> = Promise.resolve();
  let closed = false;

  async function dismiss(): Promise<void> {
    const leaving = runner?.catch(() => undefined);
    runner = undefined;
    await (await leaving)?.stop();
  }

  async function consult(...question: Parameters<Decide>): Promise<Act> {
    const [, moves] = question;
    if (closed) throw new Error('it was closed');
    try {
      runner ??= start();
      const answer = await within(patienceMs, (await runner).ask(...question));
      const move = moves.find((legal) => isDeepStrictEqual(legal, answer));
      if (move) return move;
      throw new Error(`it answered ${JSON.stringify(answer)?.slice(0, 80)}, which is not one of "moves"`);
    } catch (error) {
      await dismiss();
      throw error;
    }
  }

  return {
    decide(...question) {
      const answer = queue.then(() => consult(...question));
      queue = answer.catch(() => {});
      return answer;
    },
    close() {
      closed = true;
      return dismiss();
    },
  };
}

export function within<Value>(patienceMs: number, answer: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`it gave no answer in ${patienceMs / 1000} s`)), patienceMs);
    answer.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
