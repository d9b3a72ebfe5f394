import { isDeepStrictEqual } from 'node:util';
import type { Timers } from '../time/timers.js';
import type { NodeId } from '../wire/entry.js';
import type { FrameOf } from '../wire/frames.js';
import { canonicalJson, type Genesis, type Greeting, isSameGreeting, type Terms } from '../wire/genesis.js';

/** The all-to-all exchange before a game: who has greeted us, and on what terms. All the greetings make the genesis. */
export class Handshake {
  readonly #greetings = new Map<NodeId, Greeting>();
  readonly #agreedAt = new Map<NodeId, number>();
  readonly #dissent = new Map<NodeId, { terms: string; since: number; at: number }>();

  constructor(
    private readonly own: Greeting,
    private readonly terms: Terms,
    private readonly timers: Timers,
  ) {
    this.#greetings.set(own.id, own);
  }

  /** Notes the terms on which a node speaks. `still differ`: from ours, and just as they did before. */
  compare({ from, to }: FrameOf<'hello' | 'welcome'>, terms: Terms, now: number): 'equal' | 'differ' | 'still differ' {
    if (isDeepStrictEqual(terms, this.terms) && to === this.own.id) {
      this.#dissent.delete(from);
      this.#agreedAt.set(from, now);
      return 'equal';
    }
    const theirs = canonicalJson(terms);
    const before = this.#dissent.get(from);
    const since = before && this.#isFresh(before.at, now) ? before.since : now;
    this.#dissent.set(from, { terms: theirs, since, at: now });
    this.#agreedAt.delete(from);
    this.#greetings.delete(from);
    return before?.terms === theirs ? 'still differ' : 'differ';
  }

  /** True if the greeting is news. */
  note(greeting: Greeting): boolean {
    const known = isSameGreeting(this.#greetings.get(greeting.id), greeting);
    this.#greetings.set(greeting.id, greeting);
    return !known;
  }

  /** The node is in a game now, so its greeting starts no other. */
  forget(node: NodeId): void {
    this.#greetings.delete(node);
  }

  /** Once everyone has greeted us. */
  get genesis(): Genesis | undefined {
    const greetings = this.terms.order.flatMap((id) => this.#greetings.get(id) ?? []);
    return greetings.length === this.terms.order.length ? { terms: this.terms, greetings } : undefined;
  }

  isPresent(node: NodeId, now: number): boolean {
    return node === this.own.id || this.#isFresh(this.#agreedAt.get(node) ?? -Infinity, now);
  }

  /** As many differ from us as agree, and have had time to hear it. Those in the majority wait for a correction. */
  isOutvoted(now: number): boolean {
    const against = [...this.#dissent.values()].filter(({ at }) => this.#isFresh(at, now));
    const settled = against.some(({ since }) => now >= since + 2 * this.timers.ms('patience'));
    return settled && against.length >= this.terms.order.filter((id) => this.isPresent(id, now)).length;
  }

  #isFresh(at: number, now: number): boolean {
    return now - at <= 2 * this.timers.ms('fresh');
  }
}
