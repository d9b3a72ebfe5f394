// Points matter only as a chance of winning the game. That chance depends on the opponents: against weak ones the
// game is ours unless one big hand throws it away.

import { memoized } from '../../../bots/search/memo.js';
import { termsOf } from './spots.js';
import { NOBODY } from './tricks.js';

export interface Scoring {
  /** What a hand is worth on each rung. */
  readonly stakes: readonly number[];
  /** A team that is one plain hand from winning may run, and nobody raises. */
  readonly specialHand: boolean;
}

/** How the hands still to come are expected to go. */
interface Prospect {
  /** The chance of winning, and of losing, a hand on each rung. They sum to 1. */
  readonly wins: readonly number[];
  readonly losses: readonly number[];
  /** The chance of taking a hand that is played out. */
  readonly tricks: number;
}

const LEVEL: Prospect = { wins: [0.33, 0.13, 0.03, 0.01], losses: [0.33, 0.13, 0.03, 0.01], tricks: 0.5 };
const SOUND: Prospect = { wins: [0.39, 0.15, 0.03, 0.005], losses: [0.3, 0.1, 0.02, 0.005], tricks: 0.52 };
const EASY: Prospect = { wins: [0.17, 0.17, 0.15, 0.12], losses: [0.34, 0.045, 0.005, 0], tricks: 0.75 };
/** In a special hand: how often the team runs, and how much that improves the hands that it plays. */
const SPECIAL = { runs: 0.3, gain: 0.1 };

type Chances = (ours: number, theirs: number) => number;

/** The chance of winning the game, by the points that each team lacks. */
export const gameChances = memoized(
  ({ stakes, specialHand }: Scoring, against: 'level' | 'sound' | 'easy') => `${stakes}/${specialHand}/${against}`,
  (scoring, against) => tabulate(scoring, { level: LEVEL, sound: SOUND, easy: EASY }[against]),
);

function tabulate({ stakes, specialHand }: Scoring, { wins, losses, tricks }: Prospect): Chances {
  const [plain = 1, raised = 1] = stakes;
  const known = new Map<number, number>();
  const mix = (share: number, one: number, other: number): number => share * one + (1 - share) * other;

  function chance(ours: number, theirs: number): number {
    if (ours <= 0) return 1;
    if (theirs <= 0) return 0;
    const found = known.get(ours * 128 + theirs) ?? afterAHand(ours, theirs);
    known.set(ours * 128 + theirs, found);
    return found;
  }

  function afterAHand(ours: number, theirs: number): number {
    if (Math.max(ours, theirs) <= plain) return tricks;
    if (specialHand && ours <= plain) {
      const played = mix(tricks + SPECIAL.gain, 1, chance(ours, theirs - raised));
      return theirs <= raised
        ? mix(0.5, played, chance(ours, theirs - plain))
        : mix(SPECIAL.runs, chance(ours, theirs - plain), played);
    }
    if (specialHand && theirs <= plain) {
      return mix(SPECIAL.runs, chance(ours - plain, theirs), (tricks - SPECIAL.gain) * chance(ours - raised, theirs));
    }
    return stakes.reduce(
      (sum, stake, rung) =>
        sum + (wins[rung] ?? 0) * chance(ours - stake, theirs) + (losses[rung] ?? 0) * chance(ours, theirs - stake),
      0,
    );
  }
  return chance;
}

/** What is at stake in one hand, at one score. */
export class Stakes {
  readonly rungs: number;
  readonly #terms: number[];
  /** Our chance of the game, by rung and then by the hand's taker, against each kind of opponent. */
  readonly #level: number[];
  readonly #sound: number[];
  readonly #easy: number[];

  /** `lacking` is by team, and `team` is ours. */
  constructor(scoring: Scoring, lacking: readonly number[], team: number) {
    const { stakes } = scoring;
    const [ours = 0, theirs = 0] = [lacking[team], lacking[team ^ 1]];
    const ends = (chances: Chances): number[] =>
      stakes.flatMap((stake) =>
        [0, 1, NOBODY].map((taker) =>
          chances(ours - (taker === team ? stake : 0), theirs - (taker === (team ^ 1) ? stake : 0)),
        ),
      );
    this.rungs = stakes.length;
    this.#level = ends(gameChances(scoring, 'level'));
    this.#sound = ends(gameChances(scoring, 'sound'));
    this.#easy = ends(gameChances(scoring, 'easy'));
    // The chance of the hand at which staying in for the next rung is as good as running.
    const breakEven = (of: number, rung: number): number => {
      const lost = this.amongEquals(of ^ 1, rung + 1);
      return Math.abs((this.amongEquals(of ^ 1, rung) - lost) / (this.amongEquals(of, rung + 1) - lost));
    };
    this.#terms = stakes
      .slice(1)
      .flatMap((_, rung) => [0, 1].map((of) => termsOf(rung, breakEven(of, rung), breakEven(of ^ 1, rung))));
  }

  /** The `termsOf` a raise above `rung`, as `team` sees them. */
  terms(team: number, rung: number): number {
    return this.#terms[2 * rung + team] ?? 0;
  }

  /** Our chance of the game against our equals, once `taker` has this hand on `rung`. */
  amongEquals(taker: number, rung: number): number {
    return this.#level[3 * rung + taker] ?? 0;
  }

  /** The same against opponents of that `ease`. */
  worth(taker: number, rung: number, ease: number): number {
    const sound = this.#sound[3 * rung + taker] ?? 0;
    return sound + ease * ((this.#easy[3 * rung + taker] ?? 0) - sound);
  }
}
