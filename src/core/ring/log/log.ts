import assert from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import { crc32 } from 'node:zlib';
import { compareEpochs, type Entry, type LogPosition, NO_EPOCH, type NodeId } from '../wire/entry.js';
import type { Batch } from '../wire/frames.js';
import type { EntrySigner } from './entry-signer.js';
import type { PersistentState } from './persistent-state.js';
import type { RecordBuffer } from './records.js';

/**
 * The entries that one node holds. The first `delivered` are final, and a new ring may replace the rest. It is Raft's
 * log, with epochs for terms and `delivered` for the commit index. Entries from other nodes come in on trial: `keep`
 * writes them to the journal, and `undo` puts back what they replaced.
 */
export class Log {
  readonly #entries: Entry[];
  readonly #order: readonly NodeId[];
  /** Of the first 0, 1, 2… entries, as far as they have been asked for. */
  readonly #checksums = [0];
  /** The same, on a guarded ring. */
  readonly #positions: LogPosition[];
  #delivered: number;
  #trial: { first: number; replaced: Entry[] } | undefined;
  #removals: { index: number; node: NodeId }[] = [];

  constructor(
    state: PersistentState,
    private readonly records: RecordBuffer,
    private readonly signer: EntrySigner,
  ) {
    this.#positions = [signer.start];
    this.#entries = state.entries;
    this.#order = state.genesis.terms.order;
    this.#delivered = state.delivered;
    for (const [index, entry] of state.entries.entries()) this.#noteRemoval(index, entry);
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

  /** How many entries are not on trial. */
  get kept(): number {
    return this.#trial?.first ?? this.length;
  }

  position(count: number): LogPosition {
    const plain = { count, epoch: this.#entries[count - 1]?.epoch ?? NO_EPOCH };
    if (!this.signer.guarded) return plain;
    const known = this.#positions;
    for (const entry of this.#entries.slice(known.length - 1, count)) {
      known.push(this.signer.next(known.at(-1) ?? plain, entry));
    }
    return known[count] ?? plain;
  }

  get end(): LogPosition {
    return this.position(this.length);
  }

  holds({ count, epoch, digest }: LogPosition): boolean {
    if (count > this.length) return false;
    const own = this.position(count);
    return compareEpochs(own.epoch, epoch) === 0 && (own.digest === undefined || own.digest === digest);
  }

  /** Of the first `count` entries. Equal positions mean equal entries only while no journal lies, and this checks it. */
  checksum(count: number): number {
    const sums = this.#checksums;
    for (const { epoch, from, seq, kind, body } of this.#entries.slice(sums.length - 1, count)) {
      sums.push(crc32(JSON.stringify([epoch, from, seq, kind, body]), sums.at(-1)));
    }
    return sums[count] ?? 0;
  }

  /** Whether our first `count` entries are those that another node has summed up. An older node sends no checksum. */
  matches(position: LogPosition, checksum: number | undefined): boolean {
    return this.holds(position) && (checksum === undefined || checksum === this.checksum(position.count));
  }

  /** Of a batch that follows this log, the rest from the first entry that the log lacks. */
  newPart({ after, entries }: Batch): Batch {
    const at = entries.findIndex((entry, offset) => !isSame(this.#entries[after.count + offset], entry));
    const skipped = at < 0 ? entries.length : at;
    return { after: this.position(after.count + skipped), entries: entries.slice(skipped) };
  }

  /** Takes such a new part on trial, in place of whatever conflicts with it. Refuses to undo a delivery. */
  merge({ after: { count: first }, entries }: Batch): boolean {
    if (entries.length === 0) return true;
    if (first < this.#delivered) return false;
    const replaced = [...this.#entries.slice(first, this.kept), ...(this.#trial?.replaced ?? [])];
    this.#trial = { first: Math.min(first, this.kept), replaced };
    this.#replace(first, entries);
    return true;
  }

  /** Ends the trial of the first `count` entries. */
  keep(count: number = this.length): void {
    if (count <= this.kept) return;
    for (const [offset, entry] of this.#entries.slice(this.kept, count).entries()) {
      this.records.write({ type: 'entry', index: this.kept + offset, entry }, entry.kind !== 'data');
    }
    this.#trial = count < this.length ? { first: count, replaced: [] } : undefined;
  }

  undo(): void {
    if (this.#trial) this.#replace(this.#trial.first, this.#trial.replaced);
    this.#trial = undefined;
  }

  /** Adds an entry of this node's own. */
  append(entry: Entry): void {
    assert(this.#trial === undefined, 'a node signs only after entries that it keeps');
    this.merge({ after: this.end, entries: [entry] });
    this.keep();
  }

  deliver(count: number): void {
    assert(count <= this.kept, 'only an entry that we keep is delivered');
    if (count <= this.#delivered) return;
    // A removed node leaves on our word, so we must not forget that it is gone.
    const removes = this.#removals.some(({ index }) => index >= this.#delivered && index < count);
    this.#delivered = count;
    this.records.write({ type: 'delivered', count }, removes);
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

  #replace(first: number, entries: readonly Entry[]): void {
    if (first < this.length) {
      this.#entries.length = first;
      this.#checksums.splice(first + 1);
      this.#positions.splice(first + 1);
      this.#removals = this.#removals.filter(({ index }) => index < first);
    }
    for (const entry of entries) this.#noteRemoval(this.#entries.push(entry) - 1, entry);
  }

  #noteRemoval(index: number, entry: Entry): void {
    if (entry.kind === 'remove') this.#removals.push({ index, node: entry.body });
  }
}

/** Where nothing is signed, the epoch decides. One signature can be spelt in several ways, so the words have the last say. */
function isSame(held: Entry | undefined, entry: Entry): boolean {
  if (held === undefined || compareEpochs(held.epoch, entry.epoch) !== 0) return false;
  return held.sig === entry.sig || isDeepStrictEqual({ ...held, sig: '' }, { ...entry, sig: '' });
}
