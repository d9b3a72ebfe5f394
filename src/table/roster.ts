import type { Bytes } from '../dealing/index.js';
import type { Seat } from '../games/game.js';

/** Where each node stands, by the log: on the ring or off it, forfeited, and whether it has disclosed its secret. */
export class Roster {
  members: readonly Seat[];
  /** For each voter that is off the ring, the index of the first ring entry that lacks it. */
  readonly absences = new Map<Seat, number>();
  readonly forfeited = new Set<Seat>();
  readonly removed = new Set<Seat>();
  readonly roots = new Map<Seat, Bytes>();
  /** Who says of whom, in the present ring, that its disclosure is overdue. */
  readonly #accusers = new Map<Seat, Set<Seat>>();

  constructor(readonly nodes: readonly Seat[]) {
    this.members = nodes;
  }

  relink(members: readonly Seat[], index: number): void {
    this.members = members;
    this.#accusers.clear();
    for (const node of this.nodes) {
      if (members.includes(node)) this.absences.delete(node);
      else if (!this.absences.has(node) && !this.forfeited.has(node) && !this.removed.has(node)) {
        this.absences.set(node, index);
      }
    }
  }

  remove(node: Seat): void {
    this.removed.add(node);
    this.absences.delete(node);
  }

  /** False if that absence is over, or already forfeited. */
  forfeit(node: Seat, since: number): boolean {
    if (this.absences.get(node) !== since) return false;
    this.absences.delete(node);
    this.forfeited.add(node);
    return true;
  }

  hasAccused(accuser: Seat, node: Seat): boolean {
    return this.#accusers.get(node)?.has(accuser) ?? false;
  }

  /** True once most of the other members say so: one liar must not be able to name an honest node. */
  accuse(accuser: Seat, node: Seat): boolean {
    if (accuser === node || !this.members.includes(node)) return false;
    const accusers = this.#accusers.get(node) ?? new Set<Seat>();
    this.#accusers.set(node, accusers.add(accuser));
    return accusers.size * 2 > this.members.length - 1;
  }
}
