/** From the probes that came back, and those that did not, to the state of every seat and link. */
import type { Card, Mismatch } from '../../node/probes/datagram.js';

/** A link is blamed only for this many rounds' losses that nothing else explains, and only if it never carried one. */
const ROUNDS_TO_BLAME = 3;
/** A route that loses more of its small probes than this is lossy, which explains the loss of its large ones too. */
const TOLERATED_LOSS = 0.25;

export interface Trial {
  /** One seat, asked from a spare port; or a walk from the home seat and back. */
  readonly route: readonly number[];
  /** Of the size of the largest frames, and with room for a card. */
  readonly large: boolean;
  /** The system would not send it, and gave this code. */
  refusal?: string | undefined;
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
  /** This machine's system would send it nothing, and gave this code. */
  refusal: string | undefined;
}

/** `narrow`: between its two seats, one way or both, only small datagrams pass. */
export type LinkState = 'works' | 'narrow' | 'cut' | 'unknown';

export interface Findings {
  seat(id: number): Sighting;
  link(from: number, to: number): LinkState;
}

const linkOf = (from: number, to: number): string => `${from}>${to}`;
const linksOf = (route: readonly number[]): string[] => route.slice(1).map((to, i) => linkOf(route[i] ?? to, to));
/** Each lost probe has the links that may have lost it. Only where that is one link is it to blame. */
const soleSuspects = (lost: readonly string[][]): string[] => lost.filter((links) => links.length === 1).flat();

/** What one round shows. */
export class Reading {
  readonly alive = new Set<number>();
  readonly mismatches = new Map<number, Mismatch>();
  readonly proven = new Set<string>();
  /** Carried a probe from the spare port, which a firewall may treat otherwise than the seat's. */
  readonly likely = new Set<string>();
  readonly blamed: ReadonlySet<string>;

  constructor(round: Round, home: number | undefined) {
    for (const trial of round) this.#credit(trial, home);
    const lost = round
      .filter(({ route, answer }) => !answer && route.every((seat) => this.alive.has(seat)))
      .map(({ route }) => linksOf(route).filter((link) => !this.proven.has(link)));
    const certain = soleSuspects(lost);
    const unexplained = lost.filter((doubtful) => !doubtful.some((link) => certain.includes(link)));
    const probable = soleSuspects(unexplained.map((doubtful) => doubtful.filter((link) => !this.likely.has(link))));
    this.blamed = new Set([...certain, ...probable]);
  }

  #credit({ route, answer }: Trial, home: number | undefined): void {
    if (!answer) return;
    for (const link of linksOf(route)) this.proven.add(link);
    const [lone] = route.length === 1 ? route : [];
    if (lone !== undefined && answer.card?.seat !== lone) return;
    for (const seat of route) this.alive.add(seat);
    if (lone === undefined || home === undefined) return;
    if (lone !== home) {
      this.likely.add(linkOf(home, lone));
      return;
    }
    for (const [seat, state] of answer.card?.heard ?? []) this.#overheard(seat, state, home);
    for (const seat of answer.card?.malformed ?? []) this.mismatches.set(seat, 'malformed');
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
  const narrow = narrowLinks(rounds);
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
        refusal: asked.findLast(({ route }) => route.length === 1)?.refusal,
      };
    },
    link(from, to) {
      const link = linkOf(from, to);
      if (narrow.has(link) || narrow.has(linkOf(to, from))) return 'narrow';
      if (readings.some(({ proven }) => proven.has(link))) return 'works';
      if (readings.filter(({ blamed }) => blamed.has(link)).length >= ROUNDS_TO_BLAME) return 'cut';
      return readings.some(({ likely }) => likely.has(link)) ? 'works' : 'unknown';
    },
  };
}

/** The links that no large probe has passed, on routes that bring the small ones back. */
function narrowLinks(rounds: readonly Round[]): Set<string> {
  const trials = rounds.flat();
  const wide = new Set(trials.flatMap(({ route, large, answer }) => (large && answer ? linksOf(route) : [])));
  const routes = new Map(trials.map(({ route }) => [route.join(), route]));
  const narrow = new Set<string>();
  for (const [name, route] of routes) {
    const doubtful = linksOf(route).filter((link) => !wide.has(link));
    // A probe keeps its length, so of a seat's way there and back, either may be at fault.
    if (new Set(doubtful.flatMap((link) => link.split('>'))).size !== 2) continue;
    const small = trials.filter((trial) => !trial.large && trial.route.join() === name);
    const answered = small.filter(({ answer }) => answer).length;
    const tried = small.length - small.findIndex(({ answer }) => answer);
    if (answered < ROUNDS_TO_BLAME || answered < (1 - TOLERATED_LOSS) * tried) continue;
    for (const link of doubtful) narrow.add(link);
  }
  return narrow;
}

export function pairsOf<Seat>(seats: readonly Seat[]): [Seat, Seat][] {
  return seats.flatMap((from) => seats.filter((to) => to !== from).map((to): [Seat, Seat] => [from, to]));
}
