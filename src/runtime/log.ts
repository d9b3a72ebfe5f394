import { appendFileSync, renameSync, statSync } from 'node:fs';
import { type Logger, pino } from 'pino';
import { DROP_CAUSES, type PeerEvent } from '../peer/index.js';
import { errorCode, NodeError } from './errors.js';

const ROTATE_AT_BYTES = 1024 * 1024;
const SUMMARY_EVERY_MS = 10_000;
const DROPS = [...DROP_CAUSES, 'password', 'replay', 'socketErrors'];
/** The ring's own story. Cards, turns and chat stay out of the log. */
const LOGGED: ReadonlySet<PeerEvent['event']> = new Set([
  'waiting',
  'disagreement',
  'start',
  'ring',
  'relinking',
  'stalled',
  'absent',
  'returned',
  'detour',
  'watching',
  'eliminated',
  'cheating',
  'game_over',
]);

/** A node's diary for whoever debugs it: a few pino lines a game, however much junk arrives. */
export class NodeLog {
  readonly logger: Logger;
  #summarised: Readonly<Record<string, number>> = {};
  #summariseAfter = Number.NEGATIVE_INFINITY;

  /** `destination` is a file, or `stderr`. */
  constructor(destination: string, seat: number) {
    const stream = destination === 'stderr' ? process.stderr : fileStream(destination);
    this.logger = pino({ base: { seat, pid: process.pid } }, stream);
  }

  event(event: PeerEvent): void {
    if (LOGGED.has(event.event)) this.logger.info({ detail: event }, event.event);
  }

  /** One line for all that was dropped since the last such line, and at most one in ten seconds. */
  summariseDrops(counters: () => Readonly<Record<string, number>>, now: number): void {
    if (now < this.#summariseAfter) return;
    const totals = counters();
    const dropped = DROPS.map(
      (cause) => [cause, (totals[cause] ?? 0) - (this.#summarised[cause] ?? 0)] as const,
    ).filter(([, count]) => count > 0);
    if (dropped.length === 0) return;
    this.logger.warn({ dropped: Object.fromEntries(dropped) }, 'dropped datagrams');
    this.#summarised = totals;
    this.#summariseAfter = now + SUMMARY_EVERY_MS;
  }
}

function fileStream(path: string): { write(line: string): void } {
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    if (old?.isFile() && old.size > ROTATE_AT_BYTES) renameSync(path, `${path}.old`);
    appendFileSync(path, '');
  } catch (error) {
    throw new NodeError(`Cannot write the log ${path} (${errorCode(error)}). Name another file with --log.`);
  }
  return {
    write(line) {
      try {
        appendFileSync(path, line);
      } catch {
        // A game is worth more than its log. If the disk is full, the journal will say so.
      }
    },
  };
}
