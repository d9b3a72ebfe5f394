/** The arithmetic of a fair shuffle: each function is what an honest node computes from its root secret. */
import {
  type Bytes,
  decode,
  derive,
  encode,
  hashText,
  invert,
  KEY_BYTES,
  multiply,
  permute,
  pointOf,
  product,
  scalarOf,
  split,
} from './primitives.js';
import { type Card, type Slot, whole } from './protocol.js';

// Bounded by the cards of the registered games.
const points = new Map<Card, Bytes>();
const cards = new Map<string, Card>();
/** Enough for a long game among eight, in under a megabyte. */
const PASSES_KEPT = 512;
const passes = new Map<string, string>();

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
  return remembered('mix', blind, deck, () => reorder(deck, root, deal).map((point) => multiply(blind, point)));
}

/** Second pass: swap that scalar for one lock a slot. */
export function lock(dealt: readonly Bytes[], root: Bytes, deal: number): Bytes[] | undefined {
  const blind = scalarOf(root, ['blind', deal]);
  return remembered('lock', blind, dealt, () =>
    dealt.map((point, slot) => multiply(invert(product([blind, slotKey(root, deal, slot)])), point)),
  );
}

/** The audit does every pass again. Those that were done in this process, for any of its nodes, need not be. */
function remembered(
  pass: string,
  blind: Bytes,
  input: readonly Bytes[],
  work: () => (Bytes | undefined)[],
): Bytes[] | undefined {
  const key = hashText(`${pass} ${encode(blind, ...input)}`);
  const known = passes.get(key);
  if (known !== undefined) return split(decode(known), KEY_BYTES);
  const result = whole(work());
  if (result) passes.set(key, encode(...result));
  const [oldest = ''] = passes.keys();
  if (passes.size > PASSES_KEPT) passes.delete(oldest);
  return result;
}
