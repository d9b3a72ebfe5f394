// The kinds of player that the search imagines. It does not know which it faces, and learns from what each seat does.

import { softStep } from '../search/reads.js';
import type { Stakes } from './worth.js';

/** The chance of a deed with the worst cards, and with the best. */
type Range = readonly [number, number];

export interface Style {
  /** The share of strangers who play so. */
  readonly share: number;
  readonly raises: Range;
  /** The chance of taking the hand at which it starts to raise. */
  readonly raisesAbove: number;
  readonly stays: Range;
  /** How much better than break-even its cards must look for it to stay in. */
  readonly caution: number;
  /** Of the times that it stays in, how often it raises back. */
  readonly counters: Range;
  /** Lays any card, and takes no notice of the score. */
  readonly careless: boolean;
  /** How easily it is beaten, from 0 for a sound player to 1. */
  readonly ease: number;
  /** How far below their looks our chances are, once it has raised. */
  readonly threat: number;
}

const STEADY: Style = {
  share: 0.6,
  raises: [0.05, 0.92],
  raisesAbove: 0.72,
  stays: [0.02, 0.99],
  caution: 0.1,
  counters: [0.01, 0.85],
  careless: false,
  ease: 0,
  threat: 0.22,
};
const TIMID: Style = {
  ...STEADY,
  share: 0.04,
  raises: [0.01, 0.4],
  raisesAbove: 0.85,
  stays: [0.01, 0.7],
  caution: 0.35,
  counters: [0.005, 0.4],
  ease: 0.5,
  threat: 0.35,
};
const BOLD: Style = {
  ...STEADY,
  share: 0.14,
  raises: [0.25, 0.85],
  raisesAbove: 0.6,
  stays: [0.25, 0.99],
  caution: -0.05,
  counters: [0.1, 0.8],
  threat: 0.1,
};
const RECKLESS: Style = {
  ...STEADY,
  share: 0.04,
  raises: [0.9, 0.95],
  stays: [0.95, 0.99],
  counters: [0.85, 0.95],
  ease: 1,
  threat: 0,
};
const CARELESS: Style = {
  ...STEADY,
  share: 0.18,
  raises: [0.22, 0.22],
  stays: [0.65, 0.65],
  counters: [0.45, 0.45],
  careless: true,
  ease: 1,
  threat: -0.1,
};

export const STYLES: readonly Style[] = [STEADY, TIMID, BOLD, RECKLESS, CARELESS];
export const styleAt = (index: number | undefined): Style => STYLES[index ?? 0] ?? STEADY;

const SOFTNESS = 0.055;
/** Raising back takes this much more than raising. */
const COUNTER_MARGIN = 0.13;
/** How often a player who minds the score misses what it plainly demands. */
const OVERSIGHT = 0.08;

function within(range: Range, excess: number): number {
  return range[0] === range[1] ? range[0] : range[0] + (range[1] - range[0]) * softStep(excess, SOFTNESS);
}

/** The chance of raising from `rung`: on its turn, or as a `counter` to the raise that led there. */
export function raiseOdds(
  style: Style,
  stakes: Stakes,
  team: number,
  rung: number,
  chance: number,
  counter: boolean,
): number {
  const range = counter ? style.counters : style.raises;
  const usual = within(range, chance - style.raisesAbove - (counter ? COUNTER_MARGIN : 0));
  if (style.careless) return usual;
  if (stakes.winsGame(team, rung)) return Math.max(range[0] ** 2, usual * OVERSIGHT);
  return stakes.winsGame(team ^ 1, rung) ? 1 - (1 - usual) * 2 * OVERSIGHT : usual;
}

/** The chance of not running from a raise above `rung`. */
export function stayOdds(style: Style, stakes: Stakes, team: number, rung: number, chance: number): number {
  if (!style.careless && stakes.winsGame(team ^ 1, rung)) return style.stays[1];
  return within(style.stays, chance - style.caution - stakes.breakEven(team, rung));
}
