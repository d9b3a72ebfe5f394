import { closeSync, constants, openSync, renameSync, statSync, writeSync } from 'node:fs';
import { type Logger, pino } from 'pino';
import { DROP_CAUSES, type PeerEvent } from '../core/peer/index.js';
import { errorCode, NodeError } from './system/errors.js';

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
  'delayed',
  'sitting_out',
  'forked',
  'absent',
  'returned',
  'detour',
  'watching',
  'withdrawn',
  'eliminated',
  'cheating',
  'game_over',
]);

/** A node's diary for whoever debugs it: a few pino lines a game, however much junk arrives. */
export class NodeLog {
  readonly logger: Logger;
  #summarised: Readonly<Record<string, number>> = {};
  #summariseAfter = Number.NEGATIVE_INFINITY;

  /** `destination` is a file, `stderr`, or false for no log. */
  constructor(destination: string | false, seat: number) {
    const stream = destination === 'stderr' ? process.stderr : destination ? fileStream(destination) : { write() {} };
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
    // A named pipe may get its reader later.
    if (!old?.isFIFO()) append(path, '');
  } catch (error) {
    throw new NodeError({
      en: `Cannot write the log ${path} (${errorCode(error)}). Name another file with --log.`,
      pt: `Não foi possível gravar o log ${path} (${errorCode(error)}). Indique outro arquivo com --log.`,
    });
  }
  return {
    write(line) {
      try {
        append(path, line);
      } catch {
        // A game is worth more than its log. If the disk is full, the journal will say so.
      }
    },
  };
}

/** It never waits: the path may be a pipe that nobody reads, or a stopped terminal. */
function append(path: string, text: string): void {
  const fd = openSync(path, constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | constants.O_NONBLOCK);
  try {
    writeSync(fd, text);
  } finally {
    closeSync(fd);
  }
}
