import type { Timers } from '../time/timers.js';
import type { NodeId } from '../wire/entry.js';

/**
 * Notices that a ring has broken. Each member watches one other, its successor, so together they watch everyone, and
 * nobody needs to know how long a whole lap should take. Silence alone breaks nothing: the watched node is first asked,
 * and only its failure to answer does. Until the first token comes, a member watches the proposer instead.
 */
export class Watchdog {
  /** What the watched node owes us. Only an `ack` shows that a token arrived. */
  #awaits: 'ack' | 'status' | undefined;

  constructor(
    readonly watched: NodeId,
    private readonly timers: Timers,
  ) {}

  /** The token is here, so all is well. */
  rest(): void {
    this.#awaits = undefined;
    this.timers.stop('quiet', 'noAnswer', 'tokenLate', 'tokenLoss');
  }

  /** The token has gone to the watched node, or that node has shown progress in getting ready for it. */
  expectAck(now: number): void {
    this.#awaits = 'ack';
    this.timers.stop('quiet');
    this.timers.start('noAnswer', now, this.timers.ms('noAnswer', this.watched));
  }

  /** The watched node is in our ring, and owes us nothing. */
  reassure(now: number): void {
    const { timers } = this;
    this.#awaits = undefined;
    timers.stop('noAnswer');
    timers.start('quiet', now, timers.ms('quiet', this.watched));
    if (timers.isRunning('tokenLoss')) return;
    timers.start('tokenLate', now);
    timers.start('tokenLoss', now);
  }

  /** `quiet` has run out, and the caller asks the watched node for its status. */
  expectStatus(now: number): void {
    const { timers, watched } = this;
    if (this.#awaits === undefined) timers.start('noAnswer', now, timers.ms('shortPatience', watched));
    timers.start('quiet', now, timers.ms(this.#awaits === undefined ? 'tokenResend' : 'repeat', watched));
    this.#awaits = 'status';
  }

  /** A status has come from a node that is in our ring. */
  onStatus(from: NodeId, now: number): void {
    if (from === this.watched && this.#awaits === 'status') this.reassure(now);
  }
}
