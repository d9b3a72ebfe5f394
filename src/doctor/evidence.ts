/** From the probes that came back, and those that did not, to the state of every seat and link. */
import type { Card, Mismatch } from '../runtime/probes/datagram.js';

/** A link is blamed only for this many rounds' losses that nothing else explains, and only if it never carried one. */
const ROUNDS_TO_BLAME = 3;

export interface Trial {
  /** One seat, asked from a spare port; or a walk from the home seat and back. */
  readonly route: readonly number[];
  answer?: { ms: number; card: Card | undefined };
}

/** Probes sent at one moment, so that a seat that starts late or stops early is not taken for a cut link. */
export type Round = readonly Trial[];

export interface Sighting {
  /** Some datagram of its own arrived, or it passed one on. */
  alive: boolean;
  card: Card | undefined;
  /** The median time there and back. */
  ms: number | undefined;
  mismatch: Mismatch | undefined;
}

export type LinkState = 'works' | 'cut' | 'unknown';

export interface Findings {
  seat(id: number): Sighting;
  link(from: number, to: number): LinkState;
}

const linkOf = (from: number, to: number): string => `${from}>${to}`;
const linksOf = (route: readonly number[]): string[] => route.slice(1).map((to, i) => linkOf(route[i] ?? to, to));

/** What one round shows. */
export class Reading {
  readonly alive = new Set<number>();
  readonly mismatches = new Map<number, Mismatch>();
  readonly proven = new Set<string>();
  /** Carried a probe from the spare port, which a firewall may treat otherwise than the seat's. */
  readonly likely = new Set<string>();
  readonly blamed = new Set<string>();

  constructor(round: Round, home: number | undefined) {
    for (const trial of round) this.#credit(trial, home);
    for (const { route, answer } of round) {
      if (answer || !route.every((seat) => this.alive.has(seat))) continue;
      const doubtful = linksOf(route).filter((link) => !this.proven.has(link));
      const [only, ...more] = doubtful.length > 1 ? doubtful.filter((link) => !this.likely.has(link)) : doubtful;
      if (only !== undefined && more.length === 0) this.blamed.add(only);
    }
  }

  #credit({ route, answer }: Trial, home: number | undefined): void {
    if (!answer) return;
    for (const link of linksOf(route)) this.proven.add(link);
    const [lone] = route.length === 1 ? route : [];
    if (lone !== undefined && answer.card?.seat !== lone) return;
    for (const seat of route) this.alive.add(seat);
    if (lone === undefined || home === undefined) return;
    if (lone !== home) this.likely.add(linkOf(home, lone));
    else for (const [seat, state] of answer.card?.heard ?? []) this.#overheard(seat, state, home);
  }

  #overheard(seat: number, state: Card['heard'][number][1], home: number): void {
    if (state !== 'sound') this.mismatches.set(seat, state);
    else {
      this.alive.add(seat);
      this.proven.add(linkOf(seat, home));
    }
  }
}

export function weigh(rounds: readonly Round[], home: number | undefined): Findings {
  const readings = rounds.map((round) => new Reading(round, home));
  const trials = rounds.flat();
  return {
    seat(id) {
      const asked = trials.filter(({ route }) => route[route.length >> 1] === id);
      const times = asked.flatMap(({ route, answer }) => (answer && route.length <= 3 ? answer.ms : []));
      const alive = readings.some((reading) => reading.alive.has(id));
      return {
        alive,
        card: asked.findLast(({ answer }) => answer?.card)?.answer?.card,
        ms: times.sort((a, b) => a - b)[times.length >> 1],
        mismatch: alive ? undefined : readings.findLast(({ mismatches }) => mismatches.has(id))?.mismatches.get(id),
      };
    },
    link(from, to) {
      const link = linkOf(from, to);
      if (readings.some(({ proven }) => proven.has(link))) return 'works';
      if (readings.filter(({ blamed }) => blamed.has(link)).length >= ROUNDS_TO_BLAME) return 'cut';
      return readings.some(({ likely }) => likely.has(link)) ? 'works' : 'unknown';
    },
  };
}

export function pairsOf<Seat>(seats: readonly Seat[]): [Seat, Seat][] {
  return seats.flatMap((from) => seats.filter((to) => to !== from).map((to): [Seat, Seat] => [from, to]));
}
