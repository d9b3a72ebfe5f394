import { type Entry, type Epoch, type LogPosition, NO_EPOCH, type NodeId, type Promised } from '../wire/entry.js';
import type { Batch } from '../wire/frames.js';
import type { Mac } from '../wire/mac.js';

/** Cryptography, supplied by whatever runs on the ring. */
export interface Signer {
  sign(text: string): string;
  verify(node: NodeId, text: string, signature: string): boolean;
  /** Only on a guarded ring, where no node is of the first release. A stranger has no key for a `mac`. */
  guard?: { genesis: string; hash(text: string): string; mac: Mac | undefined } | undefined;
}

const DIGEST_LENGTH = 40;

/**
 * Signs and checks entries and promises. Without a signer, everyone is trusted and everything passes. On a guarded
 * ring the log is a hash chain: a position has a digest of all before it, and an entry is signed for that position.
 */
export class EntrySigner {
  /** The game's id is short enough that a liar could find two geneses with one id, so a guarded ring signs for a longer hash. */
  private readonly game: string;

  constructor(
    id: string,
    private readonly signer: Signer | undefined,
  ) {
    this.game = signer?.guard?.hash(signer.guard.genesis).slice(0, DIGEST_LENGTH) ?? id;
  }

  get signs(): boolean {
    return this.signer !== undefined;
  }

  get guarded(): boolean {
    return this.signer?.guard !== undefined;
  }

  /** A ring of one needs no promise but its own, so a liar could open one on any log at all. */
  get fewestMembers(): number {
    return this.guarded ? 2 : 1;
  }

  get mac(): Mac | undefined {
    return this.signer?.guard?.mac;
  }

  /** The position of an empty log. */
  get start(): LogPosition {
    return { count: 0, epoch: NO_EPOCH, ...(this.guarded && { digest: this.game }) };
  }

  /** The position of a log that goes on from `before` with `entry`. */
  next(before: LogPosition, entry: Entry): LogPosition {
    const digest = this.signer?.guard?.hash(this.entryText(before, entry)).slice(0, DIGEST_LENGTH);
    return { count: before.count + 1, epoch: entry.epoch, ...(digest && { digest }) };
  }

  /** Each entry of a batch, with the position that it follows. */
  *walk({ after, entries }: Batch): Generator<[before: LogPosition, entry: Entry], void> {
    let before = after;
    for (const [offset, entry] of entries.entries()) {
      yield [before, entry];
      if (offset + 1 < entries.length) before = this.next(before, entry);
    }
  }

  signed(before: LogPosition, entry: Entry): Entry {
    return this.signer ? { ...entry, sig: this.signer.sign(this.entryText(before, entry)) } : entry;
  }

  isGenuine(before: LogPosition, entry: Entry): boolean {
    return this.signer?.verify(entry.from, this.entryText(before, entry), entry.sig ?? '') ?? true;
  }

  /** A carrier signs for others' entries too. Nobody checks that unless one is bad, and then it names the forger. */
  batchSignature(batch: Batch): string | undefined {
    return batch.entries.length > 0 ? this.signer?.sign(this.#batchText(batch)) : undefined;
  }

  hasCarried(node: NodeId, batch: Batch): boolean {
    return this.signer?.verify(node, this.#batchText(batch), batch.vouch ?? '') ?? false;
  }

  signedPromise(epoch: Epoch, members: readonly NodeId[], promise: Promised): Promised {
    return this.guarded ? { ...promise, sig: this.signer?.sign(this.#promiseText(epoch, members, promise)) } : promise;
  }

  hasPromised(node: NodeId, epoch: Epoch, members: readonly NodeId[], promise: Promised): boolean {
    return !this.guarded || !!this.signer?.verify(node, this.#promiseText(epoch, members, promise), promise.sig ?? '');
  }

  /** What a sender signs. It binds the entry to its game and its place in the log. */
  entryText(before: LogPosition, entry: Entry): string {
    const { epoch, from, seq, kind, body } = entry;
    const fields = ['entry', this.game, before.count, epoch, from, seq, kind, body];
    if (!this.guarded) return JSON.stringify(fields);
    const promises = (entry.kind === 'ring' && entry.promises) || [];
    const quoted = promises.map((promise) => [...fieldsOf(promise), promise.sig]);
    return JSON.stringify([...fields, before.epoch, before.digest, quoted]);
  }

  #batchText(batch: Batch): string {
    const signed = [...this.walk(batch)].map(([before, entry]) => [this.entryText(before, entry), entry.sig ?? '']);
    return JSON.stringify(['batch', signed]);
  }

  #promiseText(epoch: Epoch, members: readonly NodeId[], promise: Promised): string {
    return JSON.stringify(['promise', this.game, epoch, members, ...fieldsOf(promise)]);
  }
}

function fieldsOf({ log, vote }: Promised): unknown[] {
  return [log.count, log.epoch, log.digest, vote];
}
