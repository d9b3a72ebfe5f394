import { crc32 } from 'node:zlib';
import { type Draft, type Item, itemSchema, keyOf } from '../records.js';

/** Far more than a night of games and talk. A new record beyond it is dropped. */
const MAX_ITEMS = 5000;
export const BUCKETS = 16;

type ValueOf<Type extends Item['type']> = Extract<Item, { type: Type }>['value'];
type Values = { [Type in Item['type']]: ValueOf<Type>[] };

/**
 * One machine's copy of the table's records: a last-writer-wins map. Copies that have seen the same items are equal,
 * whatever the order, so there is no leader to lose.
 */
export class Replica {
  /** The highest stamp seen. */
  clock = 0;
  /** Grows with every change. */
  version = 0;
  /** A checksum for each bucket of keys. Two copies find where they differ by comparing these. */
  readonly digest: number[] = Array.from({ length: BUCKETS }, () => 0);
  readonly #held = new Map<string, { item: Item; text: string }>();
  #values: Values | undefined;

  get items(): Item[] {
    return [...this.#held.values()].map(({ item }) => item);
  }

  /** The records of each type, oldest writing first. */
  get values(): Values {
    if (this.#values) return this.#values;
    const held = [...this.#held.values()].sort((a, b) => a.item.stamp - b.item.stamp || (a.text < b.text ? -1 : 1));
    const items = held.map(({ item }) => item);
    this.#values = {
      machine: items.flatMap((item) => (item.type === 'machine' ? item.value : [])),
      setup: items.flatMap((item) => (item.type === 'setup' ? item.value : [])),
      match: items.flatMap((item) => (item.type === 'match' ? item.value : [])),
      result: items.flatMap((item) => (item.type === 'result' ? item.value : [])),
      chat: items.flatMap((item) => (item.type === 'chat' ? item.value : [])),
    };
    return this.#values;
  }

  /** The new item, unless the record reads so already. */
  write(draft: Draft): Item | undefined {
    // Parsing orders the fields as every other copy will.
    const item = itemSchema.parse({ ...draft, stamp: Math.min(this.clock + 1, Number.MAX_SAFE_INTEGER) });
    const same = JSON.stringify(this.#held.get(keyOf(item))?.item.value) === JSON.stringify(item.value);
    return !same && this.merge(item) ? item : undefined;
  }

  /** True if it was news. */
  merge(item: Item): boolean {
    const [key, text] = [keyOf(item), JSON.stringify(item)];
    const old = this.#held.get(key);
    const wins = old ? item.stamp > old.item.stamp || (item.stamp === old.item.stamp && text > old.text) : true;
    if (!wins || (!old && this.#held.size >= MAX_ITEMS)) return false;
    const bucket = bucketOf(key);
    this.digest[bucket] = ((this.digest[bucket] ?? 0) + crc32(text) - (old ? crc32(old.text) : 0)) >>> 0;
    this.#held.set(key, { item, text });
    this.clock = Math.max(this.clock, item.stamp);
    this.version++;
    this.#values = undefined;
    return true;
  }

  /** All that a copy with this digest may lack. */
  differingFrom(digest: readonly number[]): Item[] {
    const differs = this.digest.map((sum, bucket) => sum !== digest[bucket]);
    if (!differs.includes(true)) return [];
    return [...this.#held].flatMap(([key, { item }]) => (differs[bucketOf(key)] ? item : []));
  }
}

const bucketOf = (key: string): number => crc32(key) % BUCKETS;
