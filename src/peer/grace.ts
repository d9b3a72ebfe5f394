import type { Seat } from '../games/game.js';
import type { Message, Table } from '../table/index.js';
import type { PeerEvent } from './events.js';

/**
 * Times how long others keep the game waiting, off the ring or holding back a disclosure. Its clock runs only while
 * this node has a ring: nobody can be blamed for not joining one that is not there.
 */
export class Grace {
  readonly #absent = new Map<Seat, { since: number; dueAt: number }>();
  readonly #withholding = new Map<Seat, number>();
  #clock = 0;
  #runningAt: number | undefined;

  constructor(
    private readonly self: Seat,
    private readonly table: Table,
    private readonly limits: { graceMs: number; disclosureMs: number },
    private readonly emit: (event: PeerEvent) => void,
  ) {}

  get deadline(): number {
    if (this.#runningAt === undefined || this.#absent.size + this.#withholding.size === 0) return Infinity;
    const due = [...this.#withholding.values(), ...[...this.#absent.values()].map(({ dueAt }) => dueAt)];
    return this.#runningAt + Math.min(...due.filter((at) => at > this.#clock)) - this.#clock;
  }

  /** `running`: this node is linked, and has applied all that was delivered. */
  update(running: boolean, now: number): void {
    // A microsecond over, so that rounding cannot leave the clock just short of a deadline.
    if (this.#runningAt !== undefined && running) this.#clock += now - this.#runningAt + 0.001;
    this.#runningAt = running ? now : undefined;
    if (!running) {
      this.#withholding.clear();
      return;
    }
    const { table, limits } = this;
    const { roster } = table;
    for (const seat of roster.nodes) {
      if (seat === this.self) continue;
      const since = roster.absences.get(seat);
      if (since === undefined || !table.isNeeded(seat)) {
        if (this.#absent.delete(seat) && roster.members.includes(seat)) this.emit({ event: 'returned', seat });
      } else if (this.#absent.get(seat)?.since !== since) {
        this.#absent.set(seat, { since, dueAt: this.#clock + limits.graceMs });
        this.emit({ event: 'absent', seat, graceMs: limits.graceMs });
      }
      if (since !== undefined || !table.owesDisclosure(seat)) this.#withholding.delete(seat);
      else if (!this.#withholding.has(seat)) this.#withholding.set(seat, this.#clock + limits.disclosureMs);
    }
  }

  message(): Message | undefined {
    for (const [seat, { since, dueAt }] of this.#absent) {
      if (dueAt <= this.#clock) return { type: 'forfeit', seat, since };
    }
    for (const [seat, dueAt] of this.#withholding) {
      if (dueAt <= this.#clock && !this.table.roster.hasAccused(this.self, seat)) return { type: 'overdue', seat };
    }
    return undefined;
  }
}
