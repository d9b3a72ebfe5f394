import { compareEpochs, type Entry, type Epoch, formatEpoch, type NodeId } from '../wire/entry.js';
import type { Log } from './log.js';

/**
 * A journal that was replaced by an older copy looks whole. The entries that its node then fetches may give it away: they
 * can show that the node was there when they were made.
 */
export class RollbackDetector {
  /** The epoch in which the journal ends, if this node was a member of that ring. */
  readonly #lastEpoch: Epoch | undefined;
  readonly #promisedSince = new Set<string>();
  readonly #senders = new Set<NodeId>();
  #checked: number;

  constructor(
    private readonly self: NodeId,
    private readonly log: Log,
    private readonly promisedBefore: Epoch,
  ) {
    const ring = log.entries.findLast((entry) => entry.kind === 'ring');
    this.#lastEpoch = ring?.body.includes(self) ? ring.epoch : undefined;
    this.#checked = log.length;
  }

  notePromise(epoch: Epoch): void {
    this.#promisedSince.add(formatEpoch(epoch));
  }

  /** Looks at the entries that have come since it last did. */
  findsProof(): boolean {
    const fresh = this.log.entries.slice(this.#checked);
    this.#checked = Math.max(this.#checked, this.log.length);
    return fresh.some((entry) => this.#isProof(entry));
  }

  #isProof({ kind, body, epoch, from }: Entry): boolean {
    if (kind === 'ring') {
      const forgotten = compareEpochs(epoch, this.promisedBefore) > 0 && !this.#promisedSince.has(formatEpoch(epoch));
      return forgotten && body.includes(this.self);
    }
    if (kind !== 'data' || this.#lastEpoch === undefined || compareEpochs(epoch, this.#lastEpoch) !== 0) return false;
    // Between two entries of one sender, the token has been all the way round, and so through this node.
    const again = this.#senders.has(from);
    this.#senders.add(from);
    return again || from === this.self;
  }
}
