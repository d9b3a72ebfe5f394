import { compareEpochs, type Entry, type Mark, NO_EPOCH, type NodeId } from './entry.js';
import type { Batch } from './frames.js';
import type { Memory } from './memory.js';
import type { Recorder } from './records.js';

/** The entries that one node holds. The first `delivered` are final; a new ring may replace the rest. */
export class Log {
  readonly #entries: Entry[];
  readonly #order: readonly NodeId[];
  #delivered: number;
  #removals: { index: number; node: NodeId }[] = [];

  constructor(
    memory: Memory,
    private readonly recorder: Recorder,
  ) {
    this.#entries = memory.entries;
    this.#order = memory.genesis.terms.order;
    this.#delivered = memory.delivered;
    for (const [index, entry] of memory.entries.entries()) this.#noteRemoval(index, entry);
  }

  get entries(): readonly Entry[] {
    return this.#entries;
  }

  get length(): number {
    return this.#entries.length;
  }

  get delivered(): number {
    return this.#delivered;
  }

  mark(count: number): Mark {
    return { count, epoch: this.#entries[count - 1]?.epoch ?? NO_EPOCH };
  }

  holds(mark: Mark): boolean {
    return mark.count <= this.length && compareEpochs(this.mark(mark.count).epoch, mark.epoch) === 0;
  }

  /** Where in a batch that follows this log the first entry stands that it lacks. */
  firstNew({ after, entries }: Batch): number {
    const at = entries.findIndex(({ epoch }, offset) => !this.holds({ count: after.count + offset + 1, epoch }));
    return at < 0 ? entries.length : at;
  }

  /** Takes a batch that follows this log, dropping only what conflicts with it. Refuses to undo a delivery. */
  merge(batch: Batch): boolean {
    const skipped = this.firstNew(batch);
    const first = batch.after.count + skipped;
    if (skipped === batch.entries.length) return true;
    if (first < this.#delivered) return false;
    this.#entries.length = first;
    this.#removals = this.#removals.filter(({ index }) => index < first);
    for (const entry of batch.entries.slice(skipped)) this.append(entry);
    return true;
  }

  append(entry: Entry): void {
    const index = this.#entries.push(entry) - 1;
    this.#noteRemoval(index, entry);
    this.recorder.write({ type: 'entry', index, entry }, entry.kind !== 'data');
  }

  deliver(upTo: number): void {
    const count = Math.min(upTo, this.length);
    if (count <= this.#delivered) return;
    // A removed node leaves on our word, so we must not forget that it is gone.
    const removes = this.#removals.some(({ index }) => index >= this.#delivered && index < count);
    this.#delivered = count;
    this.recorder.write({ type: 'delivered', count }, removes);
  }

  nextSeq(node: NodeId): number {
    return (this.#entries.findLast((entry) => entry.from === node)?.seq ?? 0) + 1;
  }

  /** The nodes that the first `count` entries have not removed. */
  voters(count: number = this.#delivered): readonly NodeId[] {
    if (this.#removals.length === 0) return this.#order;
    return this.#order.filter((id) => !this.#removals.some(({ index, node }) => node === id && index < count));
  }

  /** The voters now, and after each removal that is not yet delivered. */
  electorates(): (readonly NodeId[])[] {
    const undelivered = this.#removals.filter(({ index }) => index >= this.#delivered);
    return [this.voters(), ...undelivered.map(({ index }) => this.voters(index + 1))];
  }

  /** The members of the last ring that delivered anything. */
  lastMembers(): readonly NodeId[] {
    const entry = this.#entries.findLast(({ kind }, index) => kind === 'ring' && index < this.#delivered);
    return entry?.kind === 'ring' ? entry.body : [];
  }

  #noteRemoval(index: number, entry: Entry): void {
    if (entry.kind === 'remove') this.#removals.push({ index, node: entry.body });
  }
}
