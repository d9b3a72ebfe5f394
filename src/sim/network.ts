import type { Seat } from '../games/game.js';
import type { Random } from '../games/random.js';
import type { Agenda } from './agenda.js';

/** Chances are for each datagram, from 0 to 1. */
export interface Weather {
  loss: number;
  duplication: number;
  corruption: number;
  /** Delays are spread up to this, so datagrams overtake each other. */
  delayMs: number;
  /** The chance of being held up for seconds. */
  straggling: number;
}

export const CLEAR: Weather = { loss: 0, duplication: 0, corruption: 0, delayMs: 1, straggling: 0 };
const STRAGGLE_MS = 3000;

export type Link = readonly [from: Seat, to: Seat];

/** A seeded datagram network. */
export class Network {
  sent = 0;
  readonly #cuts = new Set<readonly Link[]>();

  constructor(
    private readonly agenda: Agenda,
    private readonly random: Random,
    public weather: Weather,
    private readonly arrive: (to: Seat, bytes: Uint8Array) => void,
  ) {}

  /** Returns the way to heal it. */
  cut(links: readonly Link[]): () => void {
    this.#cuts.add(links);
    return () => this.#cuts.delete(links);
  }

  send(from: Seat, to: Seat, bytes: Uint8Array): void {
    const { random, weather } = this;
    this.sent++;
    for (const links of this.#cuts) if (links.some(([a, b]) => a === from && b === to)) return;
    for (let copies = this.#chance(weather.duplication) ? 2 : 1; copies > 0; copies--) {
      if (this.#chance(weather.loss)) continue;
      const arriving = this.#chance(weather.corruption) ? this.#corrupt(bytes) : bytes;
      const delayMs = (this.#chance(weather.straggling) ? STRAGGLE_MS : weather.delayMs) * random.fraction();
      this.agenda.after(delayMs, () => this.arrive(to, arriving));
    }
  }

  #chance(chance: number): boolean {
    return chance > 0 && this.random.fraction() < chance;
  }

  #corrupt(bytes: Uint8Array): Uint8Array {
    const at = this.random.below(bytes.length);
    if (this.#chance(0.2)) return bytes.subarray(0, at);
    return Uint8Array.from(bytes).with(at, (bytes[at] ?? 0) ^ (1 << this.random.below(8)));
  }
}
