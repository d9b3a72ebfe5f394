import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

/** Seeded randomness for bots and simulations. Never for secrets. */
export interface Random {
  /** An integer in [0, bound). */
  below(bound: number): number;
  /** A number in [0, 1). */
  fraction(): number;
  pick<T>(items: readonly T[]): T;
  shuffled<T>(items: readonly T[]): T[];
}

/** The same `seed` parts give the same stream; neighbouring seeds give unrelated ones. */
export function seededRandom(...seed: readonly (number | string)[]): Random {
  const generator = xoroshiro128plusFromState([1, 2, 3, 4].map((lane) => scramble(`${lane}/${seed.join('/')}`)));
  const below = (bound: number): number => uniformInt(generator, 0, bound - 1);
  return {
    below,
    fraction: () => (generator.next() >>> 0) / 2 ** 32,
    pick<T>(items: readonly T[]): T {
      const item = items[below(items.length)];
      if (item === undefined) throw new Error('nothing to pick from');
      return item;
    },
    shuffled<T>(items: readonly T[]): T[] {
      const result: T[] = [];
      for (const item of items) result.splice(below(result.length + 1), 0, item);
      return result;
    },
  };
}

// The generator is linear, so seeds that differ in one bit would start with related numbers.
function scramble(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x85ebca6b);
    hash ^= hash >>> 15;
  }
  return hash;
}
