import { isDeepStrictEqual } from 'node:util';
import type { NodeId } from './entry.js';
import type { FrameOf } from './frames.js';
import { canonicalJson, type Genesis, type Greeting, type Terms } from './genesis.js';
import { freshMs, type Timings } from './timings.js';

/** A node whose terms are not ours, or that takes our address for that of the node `meant`. */
export interface Disagreement {
  kind: 'disagreement';
  node: NodeId;
  terms: Terms;
  meant: NodeId;
}

/** Who has greeted us, and on what terms. */
export class Lobby {
  readonly #greetings = new Map<NodeId, Greeting>();
  readonly #agreedAt = new Map<NodeId, number>();
  readonly #dissent = new Map<NodeId, { said: string; since: number; at: number }>();

  constructor(
    private readonly own: Greeting,
    private readonly terms: Terms,
    private readonly timings: Timings,
    private readonly notify: (notice: Disagreement) => void,
  ) {
    this.#greetings.set(own.id, own);
  }

  /** Notes the terms on which a node speaks. False, and reported once, if they are not ours. */
  agrees({ from, to }: FrameOf<'hello' | 'welcome'>, terms: Terms, now: number): boolean {
    if (isDeepStrictEqual(terms, this.terms) && to === this.own.id) {
      this.#dissent.delete(from);
      this.#agreedAt.set(from, now);
      return true;
    }
    const theirs = canonicalJson(terms);
    const before = this.#dissent.get(from);
    if (before?.said !== theirs) this.notify({ kind: 'disagreement', node: from, terms, meant: to });
    const since = before && this.#isFresh(before.at, now) ? before.since : now;
    this.#dissent.set(from, { said: theirs, since, at: now });
    this.#agreedAt.delete(from);
    this.#greetings.delete(from);
    return false;
  }

  /** True if the greeting is news. */
  greet(greeting: Greeting): boolean {
    const known = isSameGreeting(this.#greetings.get(greeting.id), greeting);
    this.#greetings.set(greeting.id, greeting);
    return !known;
  }

  /** The node is in a game now, so its greeting starts no other. */
  forget(node: NodeId): void {
    this.#greetings.delete(node);
  }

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
    const settled = against.some(({ since }) => now >= since + 2 * this.timings.silenceMs);
    return settled && against.length >= this.terms.order.filter((id) => this.isPresent(id, now)).length;
  }

  #isFresh(at: number, now: number): boolean {
    return now - at <= 2 * freshMs(this.timings);
  }
}

export function isSameGreeting(a: Greeting | undefined, b: Greeting): boolean {
  return a?.id === b.id && a.nonce === b.nonce && a.keys === b.keys;
}
