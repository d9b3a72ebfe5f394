import type { Clock } from './system/clock.js';

/** What befalls the datagrams that a node sends. Chances run from 0 to 1. */
export interface LinkFaults {
  loss: number;
  duplicate: number;
  corrupt: number;
  delayMs: number;
  cut: boolean;
}

const SOUND: LinkFaults = { loss: 0, duplicate: 0, corrupt: 0, delayMs: 0, cut: false };

type Send = (to: number, bytes: Uint8Array) => void;

/** Faults injected on purpose between a node and its socket. They may change at any time. */
export class Faults {
  readonly #clock: Clock;
  readonly #send: Send;
  readonly #random: () => number;
  #everywhere: LinkFaults | undefined;
  readonly #links = new Map<number, Partial<LinkFaults>>();
  readonly #delayed = new Set<() => void>();

  constructor(clock: Clock, send: Send, random: () => number = Math.random) {
    this.#clock = clock;
    this.#send = send;
    this.#random = random;
  }

  /** Changes the link to seat `to`, or every link. A link's own values win over the common ones. */
  set(faults: Partial<LinkFaults>, to?: number): void {
    this.#everywhere = { ...SOUND, ...this.#everywhere, ...(to === undefined ? faults : {}) };
    if (to !== undefined) this.#links.set(to, { ...this.#links.get(to), ...faults });
  }

  heal(): void {
    this.#everywhere = undefined;
    this.#links.clear();
  }

  on(to: number): LinkFaults {
    return { ...SOUND, ...this.#everywhere, ...this.#links.get(to) };
  }

  send(to: number, bytes: Uint8Array): void {
    if (this.#everywhere) this.#sendBadly(to, bytes, this.on(to));
    else this.#send(to, bytes);
  }

  /** Sends at once whatever is being delayed: it had left the node, so it outlives the node. */
  release(): void {
    for (const send of this.#delayed) send();
  }

  #sendBadly(to: number, bytes: Uint8Array, faults: LinkFaults): void {
    if (faults.cut || this.#random() < faults.loss) return;
    for (let copies = this.#random() < faults.duplicate ? 2 : 1; copies > 0; copies--) {
      const copy = this.#random() < faults.corrupt ? this.#flipBit(bytes) : bytes;
      if (faults.delayMs > 0) this.#delay(to, copy, faults.delayMs);
      else this.#send(to, copy);
    }
  }

  #flipBit(bytes: Uint8Array): Uint8Array {
    const bit = Math.floor(this.#random() * bytes.length * 8);
    return Uint8Array.from(bytes, (byte, at) => (at === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte));
  }

  #delay(to: number, bytes: Uint8Array, ms: number): void {
    const send = (): void => {
      cancel();
      this.#delayed.delete(send);
      this.#send(to, bytes);
    };
    const cancel = this.#clock.after(ms, send);
    this.#delayed.add(send);
  }
}
