import type { Clock, RunningNode } from '../runtime/index.js';
import { type Case, type Hint, hintsOf } from './hints.js';
import { pause, SURVEY_MS, survey } from './survey.js';
import { locate, type Table } from './table.js';

const PATIENCE_MS = 10_000;
/** The node tells of these as soon as it meets them. */
const ALREADY_TOLD: readonly Hint['topic'][] = ['name', 'password', 'settings'];

export interface WaitingOptions {
  table: Table;
  seat: number;
  probes: RunningNode['probes'];
  clock: Clock;
  /** Aborted when the wait is over. */
  signal: AbortSignal;
  /** What has been said already. The seats of one process share it. */
  told: Set<string>;
  notice(text: string): void;
}

/** Gives the doctor's hints after each 10 s that a node waits for its first ring, and none of them twice. */
export async function hintWhileWaiting(options: WaitingOptions): Promise<void> {
  const { table, seat, probes, clock, signal, told, notice } = options;
  const home = { seat, door: probes };
  for (;;) {
    const patience = pause(clock, PATIENCE_MS, signal);
    await pause(clock, PATIENCE_MS - SURVEY_MS, signal);
    if (signal.aborted) return;
    const seats = await locate(table.players, clock);
    const findings = await survey({ seats, home, key: probes.key, clock, waitMs: SURVEY_MS, signal });
    await patience;
    if (signal.aborted) return;
    const found = { table, seats, home: seat, findings };
    for (const { topic, text } of [...hintsOf(found), ...doctorHints(found)]) {
      if (!ALREADY_TOLD.includes(topic) && !told.has(text)) notice(text);
      told.add(text);
    }
  }
}

function doctorHints({ seats, findings }: Case): Hint[] {
  return seats
    .filter(({ id }) => findings.seat(id).card?.role === 'doctor')
    .map(({ name }) => ({ topic: 'silence', text: `${name} is running "anel doctor". The game needs "anel node".` }));
}
