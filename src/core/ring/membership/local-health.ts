import type { Timers } from '../time/timers.js';
import type { NodeId } from '../wire/entry.js';
import type { PeerTable } from './peer-table.js';
import { isQuorum } from './quorum.js';

/** Why a node keeps out of rings: its network comes and goes, or tokens do not get to it or away from it. */
export type Sickness = 'flapping' | 'unreachable';

/** In units of patience: how long a flapping node must have heard the others without a break. */
const STEADY = 3;

/**
 * A sick node must not break every ring that it joins. As in Lifeguard, it is the node itself that finds out, and it
 * then sits out for as long as the others can do without it. One broken link proves nothing, since either end may be the
 * cause, or may lie. A node that is at two broken links is the cause.
 */
export class LocalHealth {
  /** When a frame last came, and since when they have come without a break. */
  #heardAt: number | undefined;
  #heardSince = -Infinity;
  #flapping = false;

  constructor(
    private readonly self: NodeId,
    private readonly peers: PeerTable,
    private readonly timers: Timers,
  ) {}

  /**
   * Even an idle ring brings a frame in less than this time, so a longer gap is an outage, provided that two nodes were
   * asked in vain. One may have kept silent on purpose.
   */
  noteFrame(voters: readonly NodeId[], now: number): void {
    const heardAt = this.#heardAt ?? now;
    this.#heardAt = now;
    const patience = this.timers.ms('patience');
    if (now - heardAt <= patience || voters.filter((voter) => this.peers.isLate(voter, now)).length < 2) return;
    this.#flapping = heardAt - this.#heardSince < STEADY * patience;
    this.#heardSince = now;
  }

  /** `unreached`: the nodes that our own tokens have lately failed to reach. */
  sickness(unreached: readonly NodeId[], voters: readonly NodeId[], now: number): Sickness | undefined {
    const { timers, peers } = this;
    const accusers = peers.brokenLinks(now).filter(([, to]) => to === this.self);
    // By the quickest link, since a liar can make its own look slow.
    const patience = Math.min(...voters.filter((id) => id !== this.self).map((id) => timers.ms('patience', id)));
    const flapping = this.#flapping && now < this.#heardSince + STEADY * patience;
    const sickness = accusers.length >= 2 || unreached.length >= 2 ? 'unreachable' : flapping ? 'flapping' : undefined;
    if (sickness === undefined) return undefined;
    // Just after an outage, the others have not had time to answer.
    if (flapping && now < this.#heardSince + timers.ms('gather')) return sickness;
    const others = peers.candidates(voters, now, 2 * timers.ms('patience')).filter(({ sitsOut }) => !sitsOut);
    return isQuorum(others, voters) ? sickness : undefined;
  }
}
