import type { PeerEvent } from '../../core/peer/events.js';
import type { Seat } from '../../core/table/game.js';

/** These are not in the log, so they are this node's own news, and wait for nothing. */
export const NODE_NEWS: readonly PeerEvent['event'][] = [
  'waiting',
  'disagreement',
  'relinking',
  'stalled',
  'delayed',
  'sitting_out',
  'forked',
  'absent',
  'returned',
  'detour',
];

/** In mid-game a node with other settings gives up within seconds, and no event tells of that. */
const DISAGREEMENT_MS = 10_000;

type Trouble = Extract<
  PeerEvent,
  { event: 'waiting' | 'disagreement' | 'relinking' | 'stalled' | 'sitting_out' | 'forked' | 'absent' }
>;

/** Who is on the ring, and what is wrong with it. Times are milliseconds on the caller's clock. */
export class RingHealth {
  members: readonly Seat[] = [];
  #troubles: { event: Trouble; since: number }[] = [];
  /** No grace period runs while there is no ring. */
  #brokenSince: number | undefined;
  #self: Seat | undefined;

  /** The players are still arriving, and nothing is wrong. */
  get gathering(): boolean {
    return this.#troubles.length > 0 && this.#troubles.every(({ event }) => event.event === 'waiting');
  }

  hear(event: PeerEvent, now: number): void {
    const drop = (which: (old: Trouble) => boolean): void => {
      this.#troubles = this.#troubles.filter((trouble) => !which(trouble.event));
    };
    switch (event.event) {
      case 'ring':
        this.members = event.members;
        for (const trouble of this.#troubles) trouble.since += now - (this.#brokenSince ?? now);
        this.#brokenSince = undefined;
        drop((old) => {
          const outsider = this.#outsider(old);
          return outsider === undefined || event.members.includes(outsider);
        });
        return;
      case 'start':
        this.#self = event.seat;
        drop((old) => old.event === 'waiting' || old.event === 'disagreement');
        return;
      case 'game_over':
      case 'cheating':
        drop(() => true);
        return;
      case 'returned':
      case 'eliminated':
        drop((old) => old.event !== 'forked' && this.#outsider(old) === event.seat);
        return;
      case 'waiting':
      case 'relinking':
      case 'stalled':
      case 'sitting_out':
        this.#brokenSince ??= now;
        drop((old) => !('seat' in old) || (old.event === 'disagreement' && isMended(old.seat, event)));
        break;
      case 'absent':
      case 'forked':
      case 'disagreement':
        drop((old) => old.event === event.event && old.seat === event.seat);
        break;
      default:
        return;
    }
    this.#troubles.push({ event, since: now });
  }

  /** Each as the event that told of it, with the time that is left by `now`. */
  troubles(now: number): Trouble[] {
    const lasting = this.#troubles.filter(
      ({ event, since }) => event.event !== 'disagreement' || this.#self === undefined || now < since + DISAGREEMENT_MS,
    );
    return lasting.map(({ event, since }) => {
      if (event.event === 'absent') return { ...event, graceMs: event.graceMs - ((this.#brokenSince ?? now) - since) };
      return event.event === 'stalled' ? { ...event, giveUpMs: event.giveUpMs - (now - since) } : event;
    });
  }

  isAway(seat: Seat): boolean {
    return this.#troubles.some(({ event }) =>
      event.event === 'absent' ? event.seat === seat : 'for' in event && event.for.includes(seat),
    );
  }

  /** The seat that a trouble keeps off the ring. A node that sits out still hears of the rings that go on without it. */
  #outsider(trouble: Trouble): Seat | undefined {
    if (trouble.event === 'sitting_out') return this.#self;
    return trouble.event === 'absent' || trouble.event === 'forked' ? trouble.seat : undefined;
  }
}

/** A node is waited for until it greets with our settings. */
function isMended(seat: Seat, event: PeerEvent): boolean {
  return event.event === 'waiting' && !event.for.includes(seat);
}
