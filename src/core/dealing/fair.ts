import { cardPoint, lock, mix, slotKey, unlock } from './blinding.js';
import { type Bytes, decode, encode, KEY_BYTES, SEAL_BYTES, seal, split } from './primitives.js';
import {
  type Card,
  type Deal,
  type DealAudit,
  type DealOrder,
  type Duty,
  Foul,
  hasSizes,
  type NodeId,
  type Part,
  type Parts,
  type Protocol,
  type Readers,
  type Roots,
  type Round,
  type Slot,
  whole,
} from './protocol.js';
import { Slots } from './slots.js';

/** The keys that one node hands over in a round: some to all, and some sealed to one reader each. */
interface Handover {
  node: NodeId;
  published: Slot[];
  sealed: { reader: NodeId; slots: Slot[] }[];
}

/** `fair` dealing: every node shuffles and locks the deck, so that reading a card takes a key from each of them. */
export class FairDeal implements Deal {
  readonly #slots = new Slots();
  /** By node, then slot. */
  readonly #published = new Map<NodeId, Map<Slot, Bytes>>();
  /** The keys that were sealed to this node. */
  readonly #confided = new Map<NodeId, Map<Slot, Bytes>>();
  readonly #sent: { duty: Duty; part: Part; pass: boolean }[] = [];
  /** The pass that is being waited for. */
  #awaited: Duty | undefined;
  #locked: Bytes[] | undefined;
  readonly audit: DealAudit = {
    check: (roots) => this.#check(roots),
    wasSoundFor: (node, roots) => this.#wasSoundFor(node, roots),
    cardsOf: (node, roots) => this.#reread(node, roots),
  };

  constructor(readonly order: DealOrder) {
    for (const node of order.nodes) {
      this.#published.set(node, new Map());
      this.#confided.set(node, new Map());
    }
  }

  get known(): ReadonlyMap<Slot, Card> {
    return this.#slots.known;
  }

  get spoiled(): boolean {
    return this.#slots.spoiled;
  }

  *shuffle(): Protocol<void> {
    const { deck, nodes, readers } = this.order;
    let points = deck.map(cardPoint);
    for (const node of nodes) points = yield* this.#pass(node === nodes[0] ? 'shuffle' : 'mix', node, points, mix);
    points = points.slice(0, readers.size);
    for (const node of nodes) points = yield* this.#pass('lock', node, points, lock);
    this.#locked = points;
    return yield* this.show(readers);
  }

  *show(readers: Readers): Protocol<void> {
    const { nodes, self } = this.order;
    const news = nodes.map((reader) => ({ reader, slots: this.#slots.newTo(reader, readers) }));
    // A slot that nobody is to read keeps all its locks.
    const shown = [...readers.keys()].filter((slot) => news.some(({ slots }) => slots.includes(slot)));
    const handovers = nodes.map((node) => {
      const held = shown.filter((slot) => !this.#published.get(node)?.has(slot));
      const reads = (slot: Slot): boolean =>
        [...this.#slots.readersOf(slot), ...(readers.get(slot) ?? [])].includes(node);
      const sealed = news
        .map(({ reader, slots }) => ({ reader, slots: slots.filter((slot) => held.includes(slot) && reads(slot)) }))
        .filter(({ reader, slots }) => reader !== node && slots.length > 0);
      return { node, published: held.filter((slot) => !reads(slot)), sealed };
    });
    yield* this.#handOver('keys', handovers);
    this.#slots.addReaders(readers);
    for (const slot of news.find(({ reader }) => reader === self?.node)?.slots ?? []) {
      this.#slots.see(slot, this.#read(slot));
    }
    return undefined;
  }

  *open(slots: readonly Slot[]): Protocol<Map<Slot, Card>> {
    const handovers = this.order.nodes.map((node) => {
      return { node, published: slots.filter((slot) => !this.#published.get(node)?.has(slot)), sealed: [] };
    });
    yield* this.#handOver('open', handovers);
    const cards = new Map<Slot, Card>();
    for (const slot of slots) {
      const card = this.#read(slot);
      if (card === undefined) return new Foul(null, { code: 'card_not_in_deck' });
      if (!this.#slots.turnUp(slot, card)) return new Foul(null, { code: 'card_opened_twice' });
      cards.set(slot, card);
    }
    return cards;
  }

  /** Every pass is done again. A deck that came out right proves nothing: a marked card can be mended further on. */
  *#check(roots: Roots): Generator<void, Foul | undefined> {
    for (const { duty, part, pass } of this.#sent) {
      const root = roots.get(duty.node);
      if (root === undefined) continue;
      if (duty.write(root)?.join() !== part.join()) {
        return new Foul(duty.node, { code: pass ? 'rigged_shuffle' : 'false_key', deal: this.order.number });
      }
      if (pass) yield;
    }
    return undefined;
  }

  #wasSoundFor(node: NodeId, roots: Roots): boolean | undefined {
    const root = roots.get(node);
    if (root === undefined) return undefined;
    if (this.#awaited?.node === node && this.#awaited.write(root) === undefined) return false;
    const cards = this.#reread(node, roots);
    return cards && new Set([...cards.values()].filter((card) => card !== undefined)).size === cards.size;
  }

  /** Reads a node's cards as it did, beside those that all have seen. The others' keys to its hand were published. */
  #reread(node: NodeId, roots: Roots): Map<Slot, Card | undefined> | undefined {
    const { nodes, number, deck, readers } = this.order;
    const keyTo = (slot: Slot, owner: NodeId): Bytes | undefined => {
      const secret = roots.get(owner);
      return this.#published.get(owner)?.get(slot) ?? (secret && slotKey(secret, number, slot));
    };
    const seen = [...readers.keys()].filter(
      (slot) => this.#slots.readersOf(slot).includes(node) || this.#slots.isOpen(slot),
    );
    const keys = whole(seen.map((slot) => whole(nodes.map((owner) => keyTo(slot, owner)))));
    return keys && new Map(seen.map((slot, at) => [slot, unlock(this.#locked?.[slot], keys[at] ?? [], deck)]));
  }

  *#pass(type: Round['type'], node: NodeId, points: Bytes[], work: typeof mix): Generator<Round, Bytes[], Parts> {
    const write = (root: Bytes): Part | undefined => {
      const result = work(points, root, this.order.number);
      return result && [encode(...result)];
    };
    const fits = (part: Part): boolean =>
      hasSizes(part, [points.length * KEY_BYTES]) &&
      new Set(split(decode(part[0]), KEY_BYTES).map((point) => encode(point))).size === points.length;
    const duty = { node, fits, write };
    this.#awaited = duty;
    const part = (yield { type, duties: [duty] }).get(node) ?? [];
    this.#awaited = undefined;
    this.#sent.push({ duty, part, pass: true });
    return split(decode(part[0]), KEY_BYTES);
  }

  *#handOver(type: Round['type'], all: readonly Handover[]): Generator<Round, void, Parts> {
    const owing = all.filter(({ published, sealed }) => published.length + sealed.length > 0);
    if (owing.length === 0) return;
    const duties = owing.map((handover) => ({ ...this.#keyDuty(handover), handover }));
    const parts = yield { type, duties };
    const { self } = this.order;
    for (const duty of duties) {
      const { node, published, sealed } = duty.handover;
      const part = parts.get(node) ?? [];
      this.#sent.push({ duty, part, pass: false });
      file(this.#published.get(node), published, decode(part[0]));
      for (const [at, { reader, slots }] of sealed.entries()) {
        if (reader === self?.node) file(this.#confided.get(node), slots, self.keyring.unseal(part[at + 1]));
      }
    }
  }

  #keyDuty({ node, published, sealed }: Handover): Duty {
    const { keys, number } = this.order;
    const sizes = [published.length * KEY_BYTES, ...sealed.map(({ slots }) => slots.length * KEY_BYTES + SEAL_BYTES)];
    const write = (root: Bytes): Part | undefined => {
      const keysTo = (slots: Slot[]): Bytes => Buffer.concat(slots.map((slot) => slotKey(root, number, slot)));
      const boxes = sealed.map(({ reader, slots }) => seal(keysTo(slots), keys.get(reader)?.box ?? Buffer.of(), root));
      return whole([encode(keysTo(published)), ...boxes]);
    };
    return { node, write, fits: (part) => hasSizes(part, sizes) };
  }

  /** Published keys come first, so that all nodes open a card alike. */
  #read(slot: Slot): Card | undefined {
    const { nodes, self, number, deck } = this.order;
    const keys = whole(
      nodes.map(
        (node) =>
          this.#published.get(node)?.get(slot) ??
          (node === self?.node ? slotKey(self.root, number, slot) : this.#confided.get(node)?.get(slot)),
      ),
    );
    return keys && unlock(this.#locked?.[slot], keys, deck);
  }
}

function file(into: Map<Slot, Bytes> | undefined, slots: readonly Slot[], keys: Bytes | undefined): void {
  const each = split(keys ?? Buffer.of(), KEY_BYTES);
  for (const [at, slot] of slots.entries()) if (each[at]) into?.set(slot, each[at]);
}
