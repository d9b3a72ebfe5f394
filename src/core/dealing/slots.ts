import type { Card, NodeId, Readers, Slot } from './protocol.js';

/** Who reads which slot, and the cards that this node has seen: the book-keeping that both ways of dealing share. */
export class Slots {
  readonly known = new Map<Slot, Card>();
  spoiled = false;
  readonly #readers = new Map<Slot, readonly NodeId[]>();
  readonly #opened = new Map<Slot, Card>();

  readersOf(slot: Slot): readonly NodeId[] {
    return this.#readers.get(slot) ?? [];
  }

  isOpen(slot: Slot): boolean {
    return this.#opened.has(slot);
  }

  /** The slots of `readers` that `node` cannot read yet. */
  newTo(node: NodeId, readers: Readers): Slot[] {
    return [...readers].flatMap(([slot, nodes]) =>
      nodes.includes(node) && !this.readersOf(slot).includes(node) ? [slot] : [],
    );
  }

  addReaders(readers: Readers): void {
    for (const [slot, nodes] of readers) this.#readers.set(slot, [...new Set([...this.readersOf(slot), ...nodes])]);
  }

  /** Notes a card shown to this node; undefined if it could not be read. */
  see(slot: Slot, card: Card | undefined): void {
    if (card === undefined || isElsewhere(this.known, slot, card)) this.spoiled = true;
    else this.known.set(slot, card);
  }

  /** Notes a card opened to all. False if all can see that it is a repeat. */
  turnUp(slot: Slot, card: Card): boolean {
    if (isElsewhere(this.#opened, slot, card)) return false;
    this.#opened.set(slot, card);
    if (isElsewhere(this.known, slot, card)) this.spoiled = true;
    return true;
  }
}

function isElsewhere(cards: ReadonlyMap<Slot, Card>, slot: Slot, card: Card): boolean {
  for (const [other, seen] of cards) if (seen === card && other !== slot) return true;
  return false;
}
