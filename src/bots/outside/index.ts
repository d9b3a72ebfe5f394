/**
 * Bots that think off the node's thread, so that the ring never waits: a built-in or a user's module in a worker,
 * and any program in a process of its own.
 */

import { searches } from '../bot.js';
import type { BotSource, BuiltInBots } from './source.js';
import { type RunningBot, supervise } from './supervisor.js';

export { type BotSource, parseBotSource } from './source.js';
export { BotError, type RunningBot, reasonOf } from './supervisor.js';

/** The bot of one seat. It has `patienceMs` for each move. Throws a `BotError` if it cannot be started. */
export async function startBot(source: BotSource, patienceMs: number, builtIn: BuiltInBots): Promise<RunningBot> {
  if (source.kind === 'program') {
    const { startProgram } = await import('./program.js');
    return supervise(() => startProgram(source.command), patienceMs);
  }
  if (source.kind === 'built-in' && !searches(source.name)) return inThisThread(builtIn.findBot(source.name));
  const { startThread } = await import('./thread.js');
  return supervise(() => startThread({ ...source, builtIn: builtIn.module }), patienceMs);
}

export function inThisThread(decide: RunningBot['decide']): RunningBot {
  return { decide, close: async () => {} };
}
