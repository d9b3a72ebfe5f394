import { type Bytes, decode, derive, encode, KEY_BYTES, wideNumbers } from './primitives.js';
import { type Duty, hasSizes, type NodeId, type Protocol } from './protocol.js';

/** Shared random integers, one below each bound. Nobody reveals its share until all have committed to theirs. */
export function* draw(number: number, nodes: readonly NodeId[], bounds: readonly number[]): Protocol<number[]> {
  const share = (root: Bytes): Bytes => derive(root, ['draw', number]);
  const commitment = (node: NodeId, secret: Bytes): string => encode(derive(secret, ['commit', node]));

  const commit = (node: NodeId): Duty => ({
    node,
    fits: (part) => hasSizes(part, [KEY_BYTES]),
    write: (root) => [commitment(node, share(root))],
  });
  const commitments = yield { type: 'commit', duties: nodes.map(commit) };

  const reveal = (node: NodeId): Duty => ({
    node,
    fits: (part) => hasSizes(part, [KEY_BYTES]) && commitment(node, decode(part[0])) === commitments.get(node)?.[0],
    write: (root) => [encode(share(root))],
  });
  const shares = yield { type: 'reveal', duties: nodes.map(reveal) };

  // Decoded first: two spellings of one share must not give two results.
  const label = nodes.map((node) => encode(decode(shares.get(node)?.[0])));
  const numbers = wideNumbers(derive(new Uint8Array(KEY_BYTES), label), bounds.length);
  return bounds.map((bound, at) => Number((numbers[at] ?? 0n) % BigInt(bound)));
}
