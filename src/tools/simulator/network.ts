import type { Random } from '../../core/random.js';
import type { Seat } from '../../core/table/game.js';
import type { Agenda } from './agenda.js';

/** Chances are for each datagram, from 0 to 1. */
export interface Weather {
  loss: number;
  duplication: number;
  corruption: number;
  /** Every datagram takes at least this long. */
  latencyMs: number;
  /** On top of that, delays are spread up to this, so datagrams overtake each other. */
  delayMs: number;
  /** The chance of being held up for seconds. */
  straggling: number;
}

export const CLEAR: Weather = { loss: 0, duplication: 0, corruption: 0, latencyMs: 0, delayMs: 1, straggling: 0 };
const STRAGGLE_MS = 3000;

export type Link = readonly [from: Seat, to: Seat];
const keyOf = ([from, to]: Link): number => from * 2 ** 16 + to;

/** What ails some links: they lose the datagrams that `drops` picks, and hold the rest up. */
export interface Trouble {
  drops?(bytes: Uint8Array): boolean;
  latencyMs?: number;
}

/** A seeded datagram network. */
export class Network {
  sent = 0;
  readonly #troubles = new Set<Trouble & { links: ReadonlySet<number> }>();

  constructor(
    private readonly agenda: Agenda,
    private readonly random: Random,
    public weather: Weather,
    private readonly arrive: (to: Seat, bytes: Uint8Array, from: Seat) => void,
  ) {}

  /** Returns the way to heal it. */
  trouble(links: readonly Link[], trouble: Trouble): () => void {
    const placed = { ...trouble, links: new Set(links.map(keyOf)) };
    this.#troubles.add(placed);
    return () => this.#troubles.delete(placed);
  }

  cut(links: readonly Link[]): () => void {
    return this.trouble(links, { drops: () => true });
  }

  send(from: Seat, to: Seat, bytes: Uint8Array): void {
    const { random, weather } = this;
    this.sent++;
    let { latencyMs } = weather;
    for (const trouble of this.#troubles) {
      if (!trouble.links.has(keyOf([from, to]))) continue;
      if (trouble.drops?.(bytes)) return;
      latencyMs += trouble.latencyMs ?? 0;
    }
    for (let copies = this.#chance(weather.duplication) ? 2 : 1; copies > 0; copies--) {
      if (this.#chance(weather.loss)) continue;
      const arriving = bytes.length > 0 && this.#chance(weather.corruption) ? this.#corrupt(bytes) : bytes;
      const delayMs = (this.#chance(weather.straggling) ? STRAGGLE_MS : weather.delayMs) * random.fraction();
      this.agenda.after(latencyMs + delayMs, () => this.arrive(to, arriving, from));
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
