/** The arithmetic of a fair shuffle: each function is what an honest node computes from its root secret. */
import { type Bytes, derive, encode, invert, multiply, permute, pointOf, product, scalarOf } from './primitives.js';
import { type Card, type Slot, whole } from './protocol.js';

// Bounded by the cards of the registered games.
const points = new Map<Card, Bytes>();
const cards = new Map<string, Card>();

export function cardPoint(card: Card): Bytes {
  const point = points.get(card) ?? pointOf(`anel card ${card}`);
  points.set(card, point);
  cards.set(encode(point), card);
  return point;
}

/** The card under a locked point, given every node's key to it. */
export function unlock(point: Bytes | undefined, keys: readonly Bytes[], deck: readonly Card[]): Card | undefined {
  const plain = point && multiply(product(keys), point);
  const card = plain && cards.get(encode(plain));
  return card !== undefined && deck.includes(card) ? card : undefined;
}

export function reorder<T>(deck: readonly T[], root: Bytes, deal: number): T[] {
  return permute(deck, derive(root, ['order', deal]));
}

/** The scalar that takes this node's lock off one slot. */
export function slotKey(root: Bytes, deal: number, slot: Slot): Bytes {
  return scalarOf(root, ['key', deal, slot]);
}

/** First pass: blind every card with one scalar, and shuffle. */
export function mix(deck: readonly Bytes[], root: Bytes, deal: number): Bytes[] | undefined {
  const blind = scalarOf(root, ['blind', deal]);
  return whole(reorder(deck, root, deal).map((point) => multiply(blind, point)));
}

/** Second pass: swap that scalar for one lock a slot. */
export function lock(dealt: readonly Bytes[], root: Bytes, deal: number): Bytes[] | undefined {
  const blind = scalarOf(root, ['blind', deal]);
  return whole(dealt.map((point, slot) => multiply(invert(product([blind, slotKey(root, deal, slot)])), point)));
}
