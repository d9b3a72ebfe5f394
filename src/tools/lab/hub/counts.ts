import { FRESH_MS, type Sent, type StatusReport } from '../common/protocol.js';
import { COUNTED, type FrameRow, type Lesson, type RingRecord, type Tally, tallyOf } from '../common/scene.js';

/** A node may call its entries what it likes. */
const MAX_LABELS = 100;
const NONE = tallyOf(() => 0);

/** What happens to a ring and to each of its members at once. */
type Shared = Pick<Tally, 'laps' | 'relinks'>;

/** What has happened since the lab began, across restarts and games. */
export class Counts {
  readonly #nodes = new Map<number, { total: Tally; last: Pick<StatusReport, 'counters' | 'now'> }>();
  /** A node's own laps and relinks take in the rings that fail on their first lap. So these are counted here. */
  readonly #shared = new Map<number | 'ring', Shared>();
  /** Its hops are counted `from` the first, or from the first that a lab saw when it attached. */
  #ring: (RingRecord & { from: number | undefined; laps: number }) | undefined;
  readonly #messages = new Map<string, Map<number, number>>();

  get totals(): Tally {
    const sums = tallyOf((name) => [...this.#nodes.values()].reduce((sum, { total }) => sum + total[name], 0));
    return { ...sums, ...this.#sharedBy('ring') };
  }

  of(seat: number): Tally {
    return { ...(this.#nodes.get(seat)?.total ?? NONE), ...this.#sharedBy(seat) };
  }

  messages(seats: readonly number[]): Lesson['messages'] {
    return [...this.#messages].map(([label, counts]) => [label, seats.map((seat) => counts.get(seat) ?? 0)]);
  }

  hear(seat: number, { counters, now, sent }: StatusReport): void {
    const { total = NONE, last } = this.#nodes.get(seat) ?? {};
    const restarted = last && (now < last.now || COUNTED.some((name) => counters[name] < last.counters[name]));
    const since = restarted ? NONE : (last?.counters ?? (now > FRESH_MS ? counters : NONE));
    const sums = tallyOf((name) => total[name] + counters[name] - since[name]);
    this.#nodes.set(seat, { total: sums, last: { counters, now } });
    for (const frame of sent) this.#countMessages(seat, frame);
  }

  linked(ring: RingRecord, relinked: boolean, underWay: boolean): void {
    this.#ring = { ...ring, from: underWay ? undefined : 0, laps: 0 };
    if (relinked) this.#share(ring, 'relinks', 1);
  }

  settled({ kind, fate, epoch, hop }: FrameRow): void {
    const ring = this.#ring;
    if (kind !== 'token' || fate !== 'taken' || epoch !== ring?.epoch) return;
    ring.from ??= hop;
    const laps = Math.floor((hop - ring.from) / ring.members.length);
    if (laps <= ring.laps) return;
    this.#share(ring, 'laps', laps - ring.laps);
    ring.laps = laps;
  }

  #sharedBy(who: number | 'ring'): Shared {
    return this.#shared.get(who) ?? { laps: 0, relinks: 0 };
  }

  #share({ members }: RingRecord, name: keyof Shared, more: number): void {
    for (const who of ['ring' as const, ...members]) {
      const counts = this.#sharedBy(who);
      this.#shared.set(who, { ...counts, [name]: counts[name] + more });
    }
  }

  /** An entry leaves its sender once, and is taken off when it returns. */
  #countMessages(seat: number, { resend, cargo }: Sent): void {
    for (const { from, label } of resend ? [] : cargo) {
      if (from !== seat || (!this.#messages.has(label) && this.#messages.size >= MAX_LABELS)) continue;
      const counts = this.#messages.get(label) ?? new Map<number, number>();
      this.#messages.set(label, counts.set(seat, (counts.get(seat) ?? 0) + 1));
    }
  }
}
