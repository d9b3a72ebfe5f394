import type { Timers } from '../time/timers.js';
import { compareEpochs, type Entry, type Epoch, type LogPosition, type NodeId } from '../wire/entry.js';
import { type Batch, type Control, type FrameOf, MAX_BATCH_ENTRIES } from '../wire/frames.js';
import type { Log } from './log.js';

/** Small enough that a batch usually arrives whole on a lossy link. */
const BATCH_BYTES = 4000;
/** More than an honest node says in a whole game. What is never delivered is never judged, so it needs a limit here. */
const MAX_UNDELIVERED_BYTES = 6_000_000;

interface PendingFetch {
  source: NodeId;
  goal: LogPosition;
  /** The ring being formed, if the goal lies beyond what the source has delivered. */
  forming: Epoch | undefined;
  /** Up to here our log is known to be the source's. */
  cursor: number;
  /** When it began, or last gained an entry. */
  movedAt: number;
  /** Of the batches since the last that delivered anything. */
  undeliveredBytes: number;
}

/**
 * Copies missing entries from another node, a batch at a time: the state transfer of Viewstamped Replication.
 * Each method returns the `fetch` to send, if one is due. What is not delivered stays on trial.
 */
export class CatchUp {
  #fetch: PendingFetch | undefined;

  constructor(
    private readonly log: Log,
    private readonly timers: Timers,
  ) {}

  /** Delivered entries are final, so anyone's are safe to take at any time. A source that went quiet may have left. */
  fetchDelivered(source: NodeId, goal: LogPosition, now: number): Control | undefined {
    const fetch = this.#fetch;
    const quiet =
      fetch &&
      !fetch.forming &&
      fetch.source !== source &&
      now >= fetch.movedAt + this.timers.ms('fetch', fetch.source);
    return fetch === undefined || quiet ? this.#start(source, goal, undefined, now) : undefined;
  }

  /** Undelivered entries are taken only from the log that the ring of `epoch` has chosen. */
  fetchChosen(source: NodeId, goal: LogPosition, epoch: Epoch, now: number): Control | undefined {
    return this.#fetch?.forming ? undefined : this.#start(source, goal, epoch, now);
  }

  /** Drops whatever is still on trial. */
  cancel(): void {
    this.#stop();
    this.log.undo();
  }

  /** No answer has come: asks again, unless the source seems gone. */
  retry(now: number): Control | undefined {
    const fetch = this.#fetch;
    if (fetch && !fetch.forming && now >= fetch.movedAt + this.timers.ms('patience', fetch.source)) this.cancel();
    return this.#request(now, 'repeat');
  }

  /** The part of an answer that we asked for and may take. */
  usablePart({ from, epoch, body }: FrameOf<'log'>): Batch | undefined {
    const fetch = this.#fetch;
    if (fetch === undefined || body.after.count !== fetch.cursor || !this.log.matches(body.after, body.checksum))
      return undefined;
    if (fetch.forming && (fetch.source !== from || compareEpochs(epoch, fetch.forming) !== 0)) return undefined;
    const count = Math.min((fetch.forming ? fetch.goal.count : body.delivered) - fetch.cursor, body.entries.length);
    return count > 0 ? { after: body.after, entries: body.entries.slice(0, count) } : undefined;
  }

  /**
   * That part is now in our log. A `wary` node takes nobody's word that its own entries were delivered, until another
   * node has signed after them: a liar could have made them up for the occasion.
   */
  advance(taken: Batch, { from, body }: FrameOf<'log'>, wary: boolean, now: number): Control | undefined {
    const { log } = this;
    const fetch = this.#fetch;
    if (fetch === undefined) return undefined;
    fetch.cursor += taken.entries.length;
    fetch.movedAt = now;
    let final = Math.min(body.delivered, fetch.cursor);
    while (wary && final > log.kept && log.entries[final - 1]?.from === from) final--;
    fetch.undeliveredBytes =
      final > log.delivered ? 0 : fetch.undeliveredBytes + Buffer.byteLength(JSON.stringify(taken));
    log.keep(final);
    log.deliver(final);
    const flooded = fetch.undeliveredBytes > MAX_UNDELIVERED_BYTES;
    if (fetch.cursor < fetch.goal.count && !flooded) return this.#request(now);
    if (fetch.forming && !flooded) this.#stop();
    else this.cancel();
    return undefined;
  }

  #stop(): void {
    this.#fetch = undefined;
    this.timers.stop('fetch');
  }

  #start(source: NodeId, goal: LogPosition, forming: Epoch | undefined, now: number): Control | undefined {
    this.log.undo();
    this.#fetch = { source, goal, forming, cursor: this.log.delivered, movedAt: now, undeliveredBytes: 0 };
    return this.#request(now);
  }

  #request(now: number, wait: 'fetch' | 'repeat' = 'fetch'): Control | undefined {
    if (this.#fetch === undefined) return undefined;
    this.timers.start('fetch', now, this.timers.ms(wait, this.#fetch.source));
    return { to: this.#fetch.source, kind: 'fetch', body: { from: this.#fetch.cursor } };
  }
}

/** The answer to a `fetch`: the next few entries from `index` on. */
export function batchFrom(log: Log, index: number): Batch {
  const entries: Entry[] = [];
  let bytes = 0;
  for (const entry of log.entries.slice(index, index + MAX_BATCH_ENTRIES)) {
    bytes += JSON.stringify(entry).length;
    if (bytes > BATCH_BYTES && entries.length > 0) break;
    entries.push(entry);
  }
  return { after: log.position(index), entries };
}
