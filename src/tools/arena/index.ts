/**
 * Two bots play many games by the shipped rules, with no network, on a pool of threads.
 * Each deal is played once for every way to seat them (contest.ts), so that luck mostly cancels.
 */

import { Piscina } from 'piscina';
import type { Batch } from './batch.js';
import { type Contest, openEntrant } from './contest.js';
import { type Outcome, Standings } from './statistics.js';

export { type Contest, type Entrant, parseEntrant } from './contest.js';

/** Few enough for steady progress, and enough to pay for starting a program. */
const batchSize = (games: number): number => Math.min(100, Math.max(10, Math.ceil(games / 40)));

export interface Run {
  readonly games: number;
  readonly threads: number;
  onGame(outcome: Outcome, standings: Standings): void;
}

/** Throws a `BotError`, before any game, if a bot cannot be started. */
export async function runContest(contest: Contest, { games, threads, onGame }: Run): Promise<Standings> {
  for (const entrant of contest.entrants) await (await openEntrant(entrant, contest.patienceMs)).close();
  const size = Math.min(threads, Math.ceil(games / batchSize(games)));
  const pool = new Piscina<Batch, Outcome[]>({
    filename: new URL('./thread.cjs', import.meta.url).href,
    minThreads: size,
    maxThreads: size,
    // A thread that blocks between batches would hold back what its bots print.
    atomics: 'disabled',
  });
  const standings = new Standings();
  let next = 0;

  async function feed(): Promise<void> {
    while (next < games) {
      const batch = { contest, first: next, count: Math.min(batchSize(games), games - next) };
      next += batch.count;
      for (const outcome of await pool.run(batch)) {
        standings.add(outcome);
        onGame(outcome, standings);
      }
    }
  }

  try {
    await Promise.all(Array.from({ length: size }, feed));
  } finally {
    await pool.destroy();
  }
  return standings;
}
