import type { Log } from '../log/log.js';
import type { Timers } from '../time/timers.js';
import type { NodeId } from '../wire/entry.js';
import { isOutside, type Status } from '../wire/frames.js';
import type { PeerTable } from './peer-table.js';
import { type Candidate, isQuorum } from './quorum.js';

/** In units of patience: with a majority in reach, so long without a ring still counts as a stall. */
const FRUITLESS = 8;
/** Until one is measured, as TCP's first timeout. Without it, a node that starts on a slow network calls everyone silent. */
const ASSUMED_ROUND_TRIP_MS = 1000;
const SMALL_RING = 8;
/** In a larger one, a seeker first asks only so many of the lowest ids. */
const LIKELY_PROPOSERS = 3;

/** For whom a node waits, and why: they do not answer, or they do and yet the token does not get round. */
export interface Stall {
  missing: NodeId[];
  why: 'silent' | 'token';
}

/** Where this node stands, as far as the failure detector cares. */
export interface Standing {
  state: Status['state'];
  /** The members of the ring that it is in or is forming. The token watches those. */
  members: readonly NodeId[] | undefined;
  /** When its search for a ring began, if it is seeking. */
  seekingSince: number | undefined;
  /** Itself, unless it joins no ring now. */
  candidate: Candidate[];
  unreached: NodeId[];
  sitsOut: boolean;
}

/**
 * A ping-and-timeout failure detector for the nodes that the token does not watch: it says whom to ask for a status and
 * when, and whose silence keeps a ring from forming. It can be wrong, which costs time and never a delivered entry.
 */
export class FailureDetector {
  #lastState: Status['state'] | undefined;
  /** When we last had a ring, or news of one. */
  #inTouchAt: number;
  #removedAt = -Infinity;
  #delivered = 0;
  #reported: { missing: NodeId[]; at: number } | undefined;

  constructor(
    private readonly self: NodeId,
    private readonly log: Log,
    private readonly peers: PeerTable,
    private readonly timers: Timers,
    now: number,
  ) {
    this.#inTouchAt = now;
    timers.start('probe', now, 0);
  }

  /** For whom we are stalled, if we are. */
  get stalled(): NodeId[] | undefined {
    return this.#reported?.missing;
  }

  /** From outside, this node follows a ring that goes on without it. */
  isWatchingRing({ state, sitsOut }: Standing, now: number): boolean {
    return sitsOut || (isOutside(state) && this.peers.heard(now).some((peer) => peer.state === 'linked'));
  }

  /** After every input: whom to ask now, and a stall, if that is news. */
  step(standing: Standing, now: number): { ask: NodeId[]; stall?: Stall | undefined } {
    const { self, log, peers, timers } = this;
    const { state, members, seekingSince } = standing;
    const watchingRing = this.isWatchingRing(standing, now);
    if (state === 'linked' || watchingRing || log.delivered > this.#delivered) {
      this.#inTouchAt = now;
      this.#reported = undefined;
    }
    this.#delivered = log.delivered;

    // Whoever first delivers a removal drops the token, so only a status tells the removed node, or those who stay.
    const changed = this.#lastState !== state;
    const urgent = changed && (!members || peers.justRemoved.size > 0);
    this.#lastState = state;
    if (changed && state === 'out') this.#removedAt = now;
    if (!timers.expired('probe', now) && !urgent) return { ask: [] };

    const searching = now - (seekingSince ?? this.#removedAt);
    const eager = !watchingRing && searching < timers.ms('patience');
    timers.start('probe', now, timers.ms(members ? 'patience' : eager ? 'eagerProbe' : 'probe'));
    // Both ends of a broken link need everyone's reports, to tell whether they are sick.
    const troubled = standing.unreached.length > 0 || peers.brokenLinks(now).some(([, to]) => to === self);
    const asked = [
      ...(troubled ? log.voters() : this.#votersToAsk(members ? 0 : searching, now)),
      ...peers.justRemoved,
    ];
    const ask = asked.filter((node) => node !== self && !members?.includes(node));
    return { ask, stall: members ? this.#newsOfEndlessForming(members, now) : this.#newsOfStall(standing, now) };
  }

  /** A node that is given one proposal after another never gets to seek, and must still tell its player. */
  #newsOfEndlessForming(members: readonly NodeId[], now: number): Stall | undefined {
    if (this.stalled || !this.#isFruitless(now)) return undefined;
    const missing = members.filter((node) => node !== this.self);
    this.#reported = { missing, at: now };
    return { missing, why: 'token' };
  }

  #isFruitless(now: number): boolean {
    return now >= this.#inTouchAt + FRUITLESS * this.timers.ms('patience');
  }

  /** If all asked all, a relink would cost the square of the ring's size. Only the proposer needs to hear everyone. */
  #votersToAsk(searchingMs: number, now: number): readonly NodeId[] {
    const voters = this.log.voters();
    if (voters.length <= SMALL_RING || searchingMs > this.timers.ms('fresh') / 2) return voters;
    const seekers = this.peers.candidates(voters, now).filter(({ state }) => state === 'seeking');
    const lowest = Math.min(...seekers.map(({ id }) => id));
    if (lowest < this.self) return [lowest];
    const likely = voters.toSorted((a, b) => a - b).slice(0, LIKELY_PROPOSERS);
    return likely[0] === this.self || (likely.includes(this.self) && searchingMs > 0) ? voters : likely;
  }

  #newsOfStall({ seekingSince = -Infinity, candidate, unreached }: Standing, now: number): Stall | undefined {
    const { self, peers, timers } = this;
    const voters = this.log.voters();
    const reachable = peers.reachable(voters, now);
    const rtt = timers.roundTrips.isMeasured ? timers.roundTrips.to() : ASSUMED_ROUND_TRIP_MS;
    const searched = now >= Math.max(this.#inTouchAt, seekingSince) + timers.ms('fresh') + 2 * rtt;
    const quorate = isQuorum([...reachable, ...candidate], voters);
    if (!(this.stalled ? searched : this.#isFruitless(now) || (searched && !quorate))) return undefined;

    const others = voters.filter((node) => node !== self);
    const silent = others.filter((node) => !reachable.some(({ id }) => id === node));
    const atBrokenLink = [...unreached, ...peers.brokenLinks(now).map(([from, to]) => (to === self ? from : to))];
    const suspects = others.filter((node) => atBrokenLink.includes(node));
    // Where all answer and no link is known to be broken, there is no telling whose fault it is.
    const stall: Stall =
      searched && silent.length > 0 && (!quorate || suspects.length === 0)
        ? { missing: silent, why: 'silent' }
        : { missing: suspects.length > 0 ? suspects : others, why: 'token' };
    // On a lossy network the list flickers, so it is told only now and then.
    const last = this.#reported;
    if (last && (last.missing.join() === stall.missing.join() || now < last.at + 2 * timers.ms('patience')))
      return undefined;
    this.#reported = { missing: stall.missing, at: now };
    return stall;
  }
}
