import type { Timers } from '../time/timers.js';
import type { NodeId } from '../wire/entry.js';
import type { Route } from '../wire/frames.js';
import type { PeerTable } from './peer-table.js';

const FAILURES_BEFORE_DETOUR = 2;
/** In units of patience: how long a link counts as broken once the detour has failed too. It doubles with each failure. */
const BROKEN_FOR = 8;
const MAX_DOUBLINGS = 3;

/**
 * Where a link is cut but both its ends live, the same ring would fail for ever. This counts such failures, and routes
 * the token round the link through one relay, as SWIM's indirect probe does for a ping.
 */
export class Detours {
  readonly #failures = new Map<NodeId, { count: number; at: number }>();
  #current: Route | undefined;

  constructor(
    private readonly peers: PeerTable,
    private readonly timers: Timers,
  ) {}

  /** A ring is over, and its token never reached this node, or its proposal was never answered. */
  noteFailure(to: NodeId, now: number): void {
    // If either end is at a broken link already, it is probably the cause, and no detour would help.
    const second = this.unreached(now).length > 0 || this.peers.brokenLinks(now).some(([, other]) => other === to);
    const count = Math.max(this.#failures.get(to)?.count ?? 0, second ? FAILURES_BEFORE_DETOUR : 0) + 1;
    this.#failures.set(to, { count, at: now });
  }

  /** A ring is over, and its token did get through. A detour that worked is kept. */
  noteSuccess({ to, via }: Route): void {
    if (via === null) this.#failures.delete(to);
    else this.#failures.set(to, { count: FAILURES_BEFORE_DETOUR, at: -Infinity });
  }

  /** The nodes that not even a detour has lately reached. */
  unreached(now: number): NodeId[] {
    return [...this.#failures].flatMap(([node, { count, at }]) => {
      const doublings = Math.min(count - FAILURES_BEFORE_DETOUR - 1, MAX_DOUBLINGS);
      return doublings >= 0 && now < at + BROKEN_FOR * 2 ** doublings * this.timers.ms('patience') ? [node] : [];
    });
  }

  /** The way to our successor in a new ring, and whether it differs from the last ring's. */
  routeTo(to: NodeId, now: number): { route: Route; changed: boolean } {
    const suspect = (this.#failures.get(to)?.count ?? 0) >= FAILURES_BEFORE_DETOUR;
    const via = (suspect ? this.peers.relayTo(to, now) : undefined) ?? null;
    const changed = this.#current?.to !== to || this.#current.via !== via;
    this.#current = { to, via };
    return { route: this.#current, changed };
  }
}
