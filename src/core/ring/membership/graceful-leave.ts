import type { Log } from '../log/log.js';
import type { Timers } from '../time/timers.js';
import type { NodeId } from '../wire/entry.js';
import type { FrameOf, Status } from '../wire/frames.js';
import type { PeerTable } from './peer-table.js';

/** Nobody answers the last status, so it is sent more than once. */
const LAST_COPIES = 3;

/**
 * Keeps a departing node about until those who stay have delivered the first `count` entries. It is TCP's TIME-WAIT:
 * the last to know something cannot tell whether the others do, so it waits for a while in case they ask.
 */
export class GracefulLeave {
  done = false;
  /** Those who are owed our last status, and those of them who may still need the log from us. */
  readonly #audience: Set<NodeId>;
  readonly #unaware: Set<NodeId>;
  readonly #until: number;
  readonly #timers: Timers;

  constructor(
    private readonly count: number,
    { self, log, peers, timers }: { self: NodeId; log: Log; peers: PeerTable; timers: Timers },
    now: number,
  ) {
    const members = log.lastMembers();
    const heard = peers.heard(now, timers.ms('linger'));
    // Watchers, latecomers and those just removed get the ending too. They themselves owe it to nobody.
    const staying = members.filter((id) => log.voters().includes(id));
    this.#audience = new Set(
      [...staying, ...peers.justRemoved, ...heard.map(({ id }) => id)].filter((id) => id !== self),
    );
    this.#unaware = new Set(members.includes(self) ? this.#audience : []);
    for (const peer of heard) if (this.#needsNoMore(peer)) this.#unaware.delete(peer.id);
    this.#timers = timers;
    this.#until = now + Math.max(timers.ms('linger'), ...heard.map(({ id }) => timers.ms('linger', id)));
    timers.start('goodbye', now, 0);
  }

  onStatus({ from, body }: FrameOf<'status'>): void {
    if (this.#needsNoMore(body)) this.#unaware.delete(from);
    else if (!this.#audience.has(from)) this.#unaware.add(from);
    this.#audience.add(from);
  }

  /** Who is due a status now. Unless the leave is `done`, it asks for an answer. */
  step(now: number): NodeId[] {
    if (this.done) return [];
    if (this.#unaware.size === 0 || now >= this.#until) {
      this.done = true;
      this.#timers.stop('goodbye');
      return Array.from({ length: LAST_COPIES }, () => [...this.#audience]).flat();
    }
    if (!this.#timers.expired('goodbye', now)) return [];
    this.#timers.start('goodbye', now);
    return [...this.#unaware];
  }

  #needsNoMore({ state, delivered }: Pick<Status, 'state' | 'delivered'>): boolean {
    return state === 'leaving' || delivered.count >= this.count;
  }
}
