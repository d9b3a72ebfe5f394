import { reorder } from './blinding.js';
import { type Bytes, decode, derive, encode, SEAL_BYTES, seal, split } from './primitives.js';
import {
  type Card,
  type Deal,
  type DealOrder,
  Foul,
  hasSizes,
  type NodeId,
  type Part,
  type Protocol,
  type Readers,
  type Slot,
  whole,
} from './protocol.js';
import { Slots } from './slots.js';

const SALT_BYTES = 16;
const COMMITMENT_BYTES = 16;
/** A sealed card: its salt, and its place in the unshuffled deck. */
const TICKET_BYTES = SALT_BYTES + 1;

/** `dealer` dealing: the dealer shuffles alone, commits to every dealt card, and seals each to its readers. */
export class TrustedDeal implements Deal {
  readonly #slots = new Slots();
  readonly #dealer: NodeId;
  /** This node's salts, by slot. */
  readonly #salts = new Map<Slot, Bytes>();
  #commitments: Bytes[] = [];

  constructor(readonly order: DealOrder) {
    this.#dealer = order.nodes[0] ?? 0;
  }

  get known(): ReadonlyMap<Slot, Card> {
    return this.#slots.known;
  }

  get spoiled(): boolean {
    return this.#slots.spoiled;
  }

  *shuffle(): Protocol<void> {
    const { readers } = this.order;
    const parcels = this.#parcels(readers);
    const write = (root: Bytes): Part | undefined => {
      const cards = this.#shuffled(root).slice(0, readers.size);
      const commitments = cards.map((card, slot) => commit(slot, card, this.#salt(root, slot)));
      return whole([encode(...commitments), ...this.#seal(parcels, root)]);
    };
    const fits = (part: Part): boolean => hasSizes(part, [readers.size * COMMITMENT_BYTES, ...sizesOf(parcels)]);
    const parts = yield { type: 'shuffle', duties: [{ node: this.#dealer, fits, write }] };
    const [commitments, ...sealed] = parts.get(this.#dealer) ?? [];
    this.#commitments = split(decode(commitments), COMMITMENT_BYTES);
    this.#unseal(parcels, sealed, readers);
    return undefined;
  }

  *show(readers: Readers): Protocol<void> {
    const parcels = this.#parcels(readers);
    if (parcels.length === 0) return undefined;
    const write = (root: Bytes): Part | undefined => whole(this.#seal(parcels, root));
    const fits = (part: Part): boolean => hasSizes(part, sizesOf(parcels));
    const parts = yield { type: 'keys', duties: [{ node: this.#dealer, fits, write }] };
    this.#unseal(parcels, parts.get(this.#dealer) ?? [], readers);
    return undefined;
  }

  *open(slots: readonly Slot[], mover: NodeId | undefined): Protocol<Map<Slot, Card>> {
    const moverReads = mover !== undefined && slots.every((slot) => this.#slots.readersOf(slot).includes(mover));
    const node = moverReads ? mover : this.#dealer;
    const write = (root: Bytes): Part | undefined => {
      const deck = moverReads ? undefined : this.#shuffled(root);
      const pairs = slots.map((slot) => {
        const salt = deck ? this.#salt(root, slot) : this.#salts.get(slot);
        return [deck ? deck[slot] : this.known.get(slot), salt && encode(salt)];
      });
      return whole(pairs.flat());
    };
    const fits = (part: Part): boolean =>
      part.length === 2 * slots.length &&
      slots.every((slot, at) => this.#matches(slot, part[2 * at], decode(part[2 * at + 1])));
    const parts = yield { type: 'open', duties: [{ node, fits, write }] };

    const cards = new Map(slots.map((slot, at) => [slot, parts.get(node)?.[2 * at] ?? '']));
    for (const [slot, card] of cards) {
      if (!this.#slots.turnUp(slot, card)) return new Foul(this.#dealer, { code: 'card_dealt_twice' });
    }
    return cards;
  }

  #shuffled(root: Bytes): Card[] {
    return reorder(this.order.deck, root, this.order.number);
  }

  #salt(root: Bytes, slot: Slot): Bytes {
    return derive(root, ['salt', this.order.number, slot], SALT_BYTES);
  }

  #matches(slot: Slot, card: Card | undefined, salt: Bytes): boolean {
    const commitment = this.#commitments[slot];
    if (card === undefined || commitment === undefined || salt.length !== SALT_BYTES) return false;
    return this.order.deck.includes(card) && Buffer.compare(commit(slot, card, salt), commitment) === 0;
  }

  #parcels(readers: Readers): Parcel[] {
    const parcels = this.order.nodes.map((node) => ({ node, slots: this.#slots.newTo(node, readers) }));
    return parcels.filter(({ slots }) => slots.length > 0);
  }

  #seal(parcels: readonly Parcel[], root: Bytes): (string | undefined)[] {
    const { deck, keys } = this.order;
    const cards = this.#shuffled(root);
    return parcels.map(({ node, slots }) => {
      const tickets = slots.flatMap((slot) => [this.#salt(root, slot), Uint8Array.of(deck.indexOf(cards[slot] ?? ''))]);
      const reader = keys.get(node);
      return reader && seal(Buffer.concat(tickets), reader.box, root);
    });
  }

  #unseal(parcels: readonly Parcel[], sealed: Part, readers: Readers): void {
    this.#slots.addReaders(readers);
    const { self, deck } = this.order;
    const at = parcels.findIndex(({ node }) => node === self?.node);
    if (at < 0) return;
    const tickets = split(self?.keyring.unseal(sealed[at]) ?? new Uint8Array(), TICKET_BYTES);
    for (const [offset, slot] of parcels[at]?.slots.entries() ?? []) {
      const ticket = tickets[offset] ?? new Uint8Array();
      const salt = ticket.subarray(0, SALT_BYTES);
      const card = deck[ticket[SALT_BYTES] ?? -1];
      this.#salts.set(slot, salt);
      this.#slots.see(slot, this.#matches(slot, card, salt) ? card : undefined);
    }
  }
}

/** The slots that go, sealed, to one node. */
interface Parcel {
  node: NodeId;
  slots: Slot[];
}

function sizesOf(parcels: readonly Parcel[]): number[] {
  return parcels.map(({ slots }) => slots.length * TICKET_BYTES + SEAL_BYTES);
}

function commit(slot: Slot, card: Card, salt: Bytes): Bytes {
  return derive(salt, ['card', slot, card], COMMITMENT_BYTES);
}
