import type { Side } from './contest.js';

export interface Outcome {
  readonly number: number;
  readonly lineup: number;
  /** A's part of the win: 1, 0, or a fraction where winners share it. A draw is 0. */
  readonly share: number;
  /** Each side's decisions, in milliseconds. */
  readonly times: readonly [number[], number[]];
  readonly fault?: { readonly side: Side; readonly reason: string };
}

export interface Rate {
  readonly games: number;
  readonly winRate: number;
  /** 95%. */
  readonly interval: readonly [number, number];
}

/** The sum of one side's decisions and faults. */
export interface Conduct {
  decisions: number;
  totalMs: number;
  longestMs: number;
  faults: number;
}

const Z_95 = 1.96;

/** Wilson's score interval, which stays true near 0 and 1. */
export function rateOf(wins: number, games: number): Rate {
  if (games === 0) return { games, winRate: 0, interval: [0, 1] };
  const centre = wins + Z_95 ** 2 / 2;
  const reach = Z_95 * Math.sqrt((wins * (games - wins)) / games + Z_95 ** 2 / 4);
  const bound = (count: number): number => Math.min(1, Math.max(0, count / (games + Z_95 ** 2)));
  return { games, winRate: wins / games, interval: [bound(centre - reach), bound(centre + reach)] };
}

/** Every number of winners, 1 to 8, divides it; so shares add up exactly, in whatever order games finish. */
const PARTS = 840;

export class Standings {
  readonly conduct: readonly [Conduct, Conduct] = [freshConduct(), freshConduct()];
  readonly #lineups: { parts: number; games: number }[] = [];

  add({ lineup, share, times, fault }: Outcome): void {
    const { parts, games } = this.#lineups[lineup] ?? { parts: 0, games: 0 };
    this.#lineups[lineup] = { parts: parts + Math.round(share * PARTS), games: games + 1 };
    if (fault) this.conduct[fault.side].faults++;
    for (const side of [0, 1] as const) {
      const conduct = this.conduct[side];
      for (const ms of times[side]) {
        conduct.decisions++;
        conduct.totalMs += ms;
        conduct.longestMs = Math.max(conduct.longestMs, ms);
      }
    }
  }

  overall(): Rate {
    const sum = (field: 'parts' | 'games'): number => this.#lineups.reduce((total, one) => total + one[field], 0);
    return rateOf(sum('parts') / PARTS, sum('games'));
  }

  /** By A's first seat. */
  bySeat(): Rate[] {
    return this.#lineups.map(({ parts, games }) => rateOf(parts / PARTS, games));
  }
}

function freshConduct(): Conduct {
  return { decisions: 0, totalMs: 0, longestMs: 0, faults: 0 };
}
