import type { Entry, NodeId } from './entry.js';
import type { Batch, Forgery } from './frames.js';

/** Signatures, supplied by whatever runs on the ring. */
export interface Signer {
  sign(text: string): string;
  verify(node: NodeId, text: string, signature: string): boolean;
}

/** Signs and checks entries. Without a signer, relays are trusted and everything passes. */
export class Notary {
  constructor(
    private readonly game: string,
    private readonly signer: Signer | undefined,
  ) {}

  signed(index: number, entry: Entry): Entry {
    return this.signer ? { ...entry, sig: this.signer.sign(this.#entryText(index, entry)) } : entry;
  }

  isGenuine(index: number, entry: Entry): boolean {
    return this.signer?.verify(entry.from, this.#entryText(index, entry), entry.sig ?? '') ?? true;
  }

  /** Checks a batch from its entry `skip` on. */
  areGenuine({ after, entries }: Batch, skip: number): boolean {
    return entries.every((entry, offset) => offset < skip || this.isGenuine(after.count + offset, entry));
  }

  /** A carrier signs for others' entries too. Nobody checks that unless one is bad, and then it names the forger. */
  vouch(batch: Batch): string | undefined {
    return batch.entries.length > 0 ? this.signer?.sign(this.#batchText(batch)) : undefined;
  }

  proves(forgery: Forgery): boolean {
    const vouched = this.signer?.verify(forgery.by, this.#batchText(forgery), forgery.vouch ?? '') ?? false;
    return vouched && !this.areGenuine(forgery, 0);
  }

  /** Binds an entry to its game and its place in the log. */
  #entryText(index: number, { epoch, from, seq, kind, body }: Entry): string {
    return JSON.stringify(['entry', this.game, index, epoch, from, seq, kind, body]);
  }

  #batchText({ after, entries }: Batch): string {
    const signed = entries.map((entry, offset) => [this.#entryText(after.count + offset, entry), entry.sig ?? '']);
    return JSON.stringify(['batch', signed]);
  }
}
