import type { Ring } from '../ring/index.js';
import type { Seat } from '../table/game.js';
import type { Message, Table } from '../table/index.js';
import type { PeerEvent } from './events.js';

/** A seat that is back earns its grace again at this rate, so one that is mostly away runs out of it. */
const REFILL = 0.25;
/** A disclosure is overdue only after so many laps, however slow: whoever holds the token up must not run out another's time. */
const MIN_LAPS = 10;

/**
 * Times how long others keep the game waiting, off the ring or holding back a disclosure. Its clock runs only while
 * this node has a ring: nobody can be blamed for not joining one that is not there.
 */
export class Grace {
  /** `counting`: this node has itself found the seat absent. Being left out of a ring uses up no grace. */
  readonly #absent = new Map<Seat, { since: number; dueAt: number; counting: boolean }>();
  /** For each seat that has come back: when, and how much grace it had left. */
  readonly #returns = new Map<Seat, { at: number; leftMs: number }>();
  /** For each member that owes a disclosure: how much of its time it has used. */
  readonly #withheldMs = new Map<Seat, number>();
  #lastLap = { count: 0, at: 0 };
  #clock = 0;
  #runningAt: number | undefined;

  constructor(
    private readonly self: Seat,
    private readonly table: Table,
    private readonly ring: Pick<Ring, 'isAbsent' | 'laps'>,
    private readonly limits: { graceMs: number; disclosureMs(): number },
    private readonly emit: (event: PeerEvent) => void,
  ) {}

  get deadline(): number {
    if (this.#runningAt === undefined || this.#absent.size === 0) return Infinity;
    const due = [...this.#absent.values()].filter(({ counting, dueAt }) => counting && dueAt > this.#clock);
    return this.#runningAt + Math.min(...due.map(({ dueAt }) => dueAt)) - this.#clock;
  }

  /** `running`: this node is linked, and has applied all that was delivered. */
  update(running: boolean, now: number): void {
    // A microsecond over, so that rounding cannot leave the clock just short of a deadline.
    const elapsed = this.#runningAt !== undefined && running ? now - this.#runningAt + 0.001 : 0;
    this.#clock += elapsed;
    this.#runningAt = running ? now : undefined;
    if (!running) {
      this.#withheldMs.clear();
      return;
    }
    for (const absence of this.#absent.values()) if (!absence.counting) absence.dueAt += elapsed;
    const lapMs = this.#timeLap();
    for (const seat of this.table.roster.nodes) {
      if (seat === this.self) continue;
      this.#timeAbsence(seat, now);
      if (this.table.roster.absences.has(seat) || !this.table.owesDisclosure(seat)) this.#withheldMs.delete(seat);
      else this.#withheldMs.set(seat, (this.#withheldMs.get(seat) ?? -lapMs) + lapMs);
    }
  }

  message(): Message | undefined {
    const { self, table, limits } = this;
    for (const [seat, { since, dueAt, counting }] of this.#absent) {
      if (counting && dueAt <= this.#clock && !table.roster.forfeits.has(self, seat))
        return { type: 'forfeit', seat, since };
    }
    for (const [seat, ms] of this.#withheldMs) {
      if (ms >= limits.disclosureMs() && !table.roster.overdue.has(self, seat)) return { type: 'overdue', seat };
    }
    return undefined;
  }

  /** How much time counts, if the token has come since the last call. */
  #timeLap(): number {
    const { count, at } = this.#lastLap;
    if (this.ring.laps === count) return 0;
    this.#lastLap = { count: this.ring.laps, at: this.#clock };
    return Math.min(this.#clock - at, this.limits.disclosureMs() / MIN_LAPS);
  }

  #timeAbsence(seat: Seat, now: number): void {
    const { roster } = this.table;
    const since = roster.absences.get(seat);
    const known = this.#absent.get(seat);
    if (since === undefined || !this.table.isNeeded(seat)) {
      if (known) this.#returns.set(seat, { at: this.#clock, leftMs: Math.max(known.dueAt - this.#clock, 0) });
      if (this.#absent.delete(seat) && roster.members.includes(seat)) this.emit({ event: 'returned', seat });
    } else if (known?.since === since) known.counting = this.ring.isAbsent(seat, now);
    else {
      const graceMs = this.#graceLeft(seat);
      this.#absent.set(seat, { since, dueAt: this.#clock + graceMs, counting: this.ring.isAbsent(seat, now) });
      this.emit({ event: 'absent', seat, graceMs });
    }
  }

  #graceLeft(seat: Seat): number {
    const { graceMs } = this.limits;
    const { at, leftMs } = this.#returns.get(seat) ?? { at: this.#clock, leftMs: graceMs };
    // It may have come and gone within one batch of entries.
    const left = (this.#absent.get(seat)?.dueAt ?? Infinity) - this.#clock;
    return Math.round(Math.max(Math.min(graceMs, leftMs + REFILL * (this.#clock - at), left), 0));
  }
}
