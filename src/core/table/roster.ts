import type { Bytes } from '../dealing/index.js';
import type { Seat } from './game.js';

/** For each node, those who have said something against it. */
class Votes {
  readonly #against = new Map<Seat, Set<Seat>>();

  /** Returns how many have said it now. */
  add(voter: Seat, node: Seat): number {
    const voters = (this.#against.get(node) ?? new Set<Seat>()).add(voter);
    this.#against.set(node, voters);
    return voters.size;
  }

  has(voter: Seat, node: Seat): boolean {
    return this.#against.get(node)?.has(voter) ?? false;
  }

  drop(node: Seat): void {
    this.#against.delete(node);
  }
}

/** Where each node stands, by the log: on the ring or off it, forfeited, and whether it has disclosed its secret. */
export class Roster {
  members: readonly Seat[];
  /** For each voter that is off the ring, the index of the first ring entry that lacks it. */
  readonly absences = new Map<Seat, number>();
  readonly forfeited = new Set<Seat>();
  readonly removed = new Set<Seat>();
  readonly roots = new Map<Seat, Bytes>();
  /** That its present absence has lasted too long. */
  readonly forfeits = new Votes();
  /** That, in the present ring, its disclosure is overdue. */
  readonly overdue = new Votes();
  #epoch: string | undefined;

  /** `guarded`: no node is of the first release, which forfeits a seat on any one member's word. */
  constructor(
    readonly nodes: readonly Seat[],
    private readonly guarded: boolean,
  ) {
    this.members = nodes;
  }

  /** A ring is opened once, by its epoch's proposer, with more than half of the voters. The ring itself checks the promises. */
  couldForm(members: readonly Seat[], epoch: readonly number[], proposer: Seat): boolean {
    if (epoch.join() === this.#epoch || epoch[1] !== proposer) return false;
    const voters = this.nodes.filter((node) => !this.removed.has(node));
    const known = members.includes(proposer) && members.every((member) => this.nodes.includes(member));
    return known && voters.filter((voter) => members.includes(voter)).length * 2 > voters.length;
  }

  relink(members: readonly Seat[], epoch: readonly number[], index: number): void {
    this.members = members;
    this.#epoch = epoch.join();
    for (const node of this.nodes) {
      this.overdue.drop(node);
      if (members.includes(node)) {
        this.absences.delete(node);
        this.forfeits.drop(node);
      } else if (!this.absences.has(node) && !this.forfeited.has(node) && !this.removed.has(node)) {
        this.absences.set(node, index);
      }
    }
  }

  /** A guarded ring cannot go on with one node. */
  couldRemove(node: Seat): boolean {
    const voters = this.nodes.filter((one) => !this.removed.has(one));
    return voters.includes(node) && (!this.guarded || voters.length > 2);
  }

  remove(node: Seat): void {
    this.removed.add(node);
    this.absences.delete(node);
  }

  /** True once most members say so of the present absence: one node's clock must not take a seat. */
  forfeit(voter: Seat, node: Seat, since: number): boolean {
    if (this.absences.get(node) !== since) return false;
    if (this.guarded && this.forfeits.add(voter, node) * 2 <= this.members.length) return false;
    this.absences.delete(node);
    this.forfeited.add(node);
    return true;
  }

  /** Once most of the other members say so: who may be at fault. One word against another's proves nothing. */
  accuse(accuser: Seat, node: Seat): Seat[] | undefined {
    if (accuser === node || !this.members.includes(node)) return undefined;
    const accusers = this.overdue.add(accuser, node);
    if (accusers * 2 <= this.members.length - 1) return undefined;
    return accusers > 1 ? [node] : this.nodes.filter((one) => one === node || one === accuser);
  }
}
