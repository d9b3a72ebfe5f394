import type { EntrySigner } from '../log/entry-signer.js';
import { compareEpochs, comparePositions, type Epoch, type NodeId, type Promised } from '../wire/entry.js';
import type { Control, FrameOf } from '../wire/frames.js';

/** The proposer's side of forming a ring. It is the first phase of Paxos, except that every member must promise. */
export class Proposal {
  readonly #promises: Map<NodeId, Promised>;

  constructor(
    private readonly epoch: Epoch,
    private readonly offer: FrameOf<'propose'>['body'],
    private readonly signer: EntrySigner,
    own: Promised,
  ) {
    this.#promises = new Map([[epoch[1], own]]);
  }

  /** The proposal, for each member that has not promised yet. */
  get requests(): Control[] {
    return this.awaited.map((to) => ({ to, kind: 'propose', body: this.offer }));
  }

  get awaited(): NodeId[] {
    return this.offer.members.filter((member) => !this.#promises.has(member));
  }

  /** In the members' order. */
  get promises(): Promised[] {
    return this.offer.members.flatMap((member) => this.#promises.get(member) ?? []);
  }

  /**
   * Once all have promised: the log with the highest (last epoch, length), as in Raft's election. It holds all that was
   * ever delivered.
   */
  get best(): [NodeId, Promised] | undefined {
    if (this.awaited.length > 0) return undefined;
    return [...this.#promises].reduce((best, next) => (comparePositions(next[1].log, best[1].log) > 0 ? next : best));
  }

  /** A member that has restarted will not promise what was offered to its earlier life. */
  isOutlivedBy({ from, body }: FrameOf<'status'>): boolean {
    return this.awaited.includes(from) && body.life !== this.offer.lives[this.offer.members.indexOf(from)];
  }

  onPromise({ from, body }: FrameOf<'promise'>): void {
    const { epoch, offer, signer } = this;
    if (!this.awaited.includes(from) || compareEpochs(body.log.epoch, epoch) >= 0) return;
    if (signer.hasPromised(from, epoch, offer.members, body)) this.#promises.set(from, body);
  }
}
