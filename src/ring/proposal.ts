import type { Context } from './context.js';
import { compareMarks, type Mark, type NodeId } from './entry.js';
import type { FrameOf } from './frames.js';
import { type Candidate, isQuorum } from './quorum.js';
import { repeatMs } from './timings.js';

type Promised = Candidate & { log: Mark };

/** The proposer's side of forming a ring: a promise from every member, and the best of their logs. */
export class Proposal {
  readonly #promises = new Map<NodeId, Promised>();
  #repeatAt: number;

  constructor(
    private readonly context: Context,
    private readonly offer: FrameOf<'propose'>['body'],
    vote: boolean,
    now: number,
  ) {
    const { self, log } = context;
    this.#promises.set(self, { id: self, vote, log: log.mark(log.length) });
    this.#repeatAt = now;
    this.tick(now);
  }

  get deadline(): number {
    return this.#complete ? Infinity : this.#repeatAt;
  }

  /** Once all have promised: the log with the highest (last epoch, length), which holds all that was ever delivered. */
  get best(): Promised | undefined {
    if (!this.#complete) return undefined;
    return [...this.#promises.values()].reduce((best, next) => (compareMarks(next.log, best.log) > 0 ? next : best));
  }

  /** To be asked once our log is the best one, since that says who the voters are. */
  get hasQuorum(): boolean {
    return this.context.log.electorates().every((voters) => isQuorum([...this.#promises.values()], voters));
  }

  note({ from, body }: FrameOf<'promise'>): void {
    if (this.offer.members.includes(from) && !this.#promises.has(from)) this.#promises.set(from, { id: from, ...body });
  }

  tick(now: number): void {
    if (now < this.#repeatAt) return;
    for (const member of this.offer.members) {
      if (!this.#promises.has(member)) this.context.tell(member, { kind: 'propose', body: this.offer });
    }
    this.#repeatAt = now + repeatMs(this.context.timings);
  }

  get #complete(): boolean {
    return this.#promises.size === this.offer.members.length;
  }
}
