import type { NodeId } from '../wire/entry.js';

const SAMPLES = 5;
/** A longer round trip counts as this long, so that no node can make the others wait without end. */
export const LONGEST_MS = 5000;

/**
 * The measured round trip to each other node. Where TCP keeps a smoothed mean, this takes the median of the last few
 * samples: there are few of them, and one datagram that was held up for seconds must not slow every timer.
 */
export class RoundTrips {
  readonly #links = new Map<NodeId, { samples: number[]; median: number }>();
  /** The nodes that a ring has, or may soon have. Only they count as the slowest. */
  #awaited = new Set<NodeId>();
  #least: number | undefined;

  /** The shortest ever, or 0. It is the network's own delay, which a node that was paused does not stretch. */
  get least(): number {
    return this.#least ?? 0;
  }

  get isMeasured(): boolean {
    return this.#least !== undefined;
  }

  note(node: NodeId, ms: number, isVoter = true): void {
    const samples = [...(this.#links.get(node)?.samples ?? []), Math.min(ms, LONGEST_MS)].slice(-SAMPLES);
    this.#links.set(node, { samples, median: samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? 0 });
    this.#least = Math.min(this.#least ?? LONGEST_MS, ms);
    if (isVoter) this.#awaited.add(node);
  }

  /** A ring is linked, so a slow node that is not in it slows nobody any longer. */
  awaitOnly(members: readonly NodeId[]): void {
    this.#awaited = new Set(members);
  }

  /** To one node, or else to the slowest. It is 0 until it is measured. */
  to(node?: NodeId): number {
    if (node !== undefined) return this.#links.get(node)?.median ?? 0;
    let slowest = 0;
    for (const awaited of this.#awaited) slowest = Math.max(slowest, this.to(awaited));
    return slowest;
  }
}
