import type { Reason } from '../reasons.js';
import type { Keyring, PublicKeys } from './keyring.js';
import type { Bytes } from './primitives.js';

export type NodeId = number;
export type Slot = number;
export type Card = string;

/** One node's share of a round, as it goes on the wire. */
export type Part = readonly string[];

export const ROUND_TYPES = ['shuffle', 'mix', 'lock', 'keys', 'open', 'commit', 'reveal'] as const;

/** What one node owes in a round. */
export interface Duty {
  readonly node: NodeId;
  /** What anyone can check at once. */
  fits(part: Part): boolean;
  /** The honest part: a pure function of the node's root secret. Undefined if an earlier part makes it impossible. */
  write(root: Bytes): Part | undefined;
}

export interface Round {
  readonly type: (typeof ROUND_TYPES)[number];
  readonly duties: readonly Duty[];
}

export type Parts = ReadonlyMap<NodeId, Part>;

/** Something is provably wrong. `node` is null where it is not known whose doing that is, and `suspects` may narrow it down. */
export class Foul {
  constructor(
    readonly node: NodeId | null,
    readonly reason: Reason,
    readonly suspects: readonly NodeId[] = [],
  ) {}

  /** One of these did it. */
  static among(suspects: readonly NodeId[], reason: Reason): Foul {
    const [only = null] = suspects;
    return suspects.length === 1 ? new Foul(only, reason) : new Foul(null, reason, suspects);
  }
}

/**
 * A procedure that all nodes run in step: it yields a round, and resumes with everyone's parts. It changes
 * nothing before its first yield, so a node may start one just to see what it would owe.
 */
export type Protocol<Result> = Generator<Round, Result | Foul, Parts>;

/** Who may read each slot. */
export type Readers = ReadonlyMap<Slot, readonly NodeId[]>;

/** The node on which this runs, where it has secrets. */
export interface Self {
  readonly node: NodeId;
  readonly keyring: Keyring;
  readonly root: Bytes;
}

export interface DealOrder {
  /** Counts the game's deals from 1, void ones too, so that no two share a secret. */
  readonly number: number;
  readonly deck: readonly Card[];
  /** The nodes that take part, from the dealer on. */
  readonly nodes: readonly NodeId[];
  /** Lists every dealt slot, from 0. */
  readonly readers: Readers;
  readonly keys: ReadonlyMap<NodeId, PublicKeys>;
  readonly self: Self | undefined;
}

/** One shuffled deck. */
export interface Deal {
  readonly order: DealOrder;
  /** The cards that this node can read. */
  readonly known: ReadonlyMap<Slot, Card>;
  /** A card meant for this node was unreadable or a repeat. Only this node can tell. */
  readonly spoiled: boolean;
  shuffle(): Protocol<void>;
  show(readers: Readers): Protocol<void>;
  /** `mover`: the node whose move turns the cards up, and that may do so in the same entry. */
  open(slots: readonly Slot[], mover: NodeId | undefined): Protocol<Map<Slot, Card>>;
  /** Absent where nothing can be checked. */
  readonly audit?: DealAudit;
}

/** The root secrets that have been disclosed. */
export type Roots = ReadonlyMap<NodeId, Bytes>;

/** What disclosed secrets tell of one deal. */
export interface DealAudit {
  /** Checks what the nodes in `roots` sent, pausing after each costly piece. */
  check(roots: Roots): Generator<void, Foul | undefined>;
  /** Whether a node could read its cards and do its part. Undefined if that takes a secret that is missing. */
  wasSoundFor(node: NodeId, roots: Roots): boolean | undefined;
  /** What a node read in each slot that it could. That takes its own secret, and seldom another's. */
  cardsOf(node: NodeId, roots: Roots): Map<Slot, Card | undefined> | undefined;
}

/** Whether a part is base64url strings of exactly these many bytes. */
export function hasSizes(part: Part, sizes: readonly number[]): boolean {
  return (
    part.length === sizes.length &&
    sizes.every((size, at) => part[at]?.length === Math.ceil((size * 4) / 3) && /^[\w-]*$/.test(part[at]))
  );
}

/** The list, unless any of it is missing. */
export function whole<T>(items: readonly (T | undefined)[]): T[] | undefined {
  const present = items.filter((item) => item !== undefined);
  return present.length === items.length ? present : undefined;
}
