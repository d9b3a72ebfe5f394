// The kinds of player that the search imagines. It does not know which it faces, and learns from what each seat does.
// A style is a way of betting and a habit with the cards. One bets by the base, the strategy near equilibrium; the
// others follow rules of thumb.

import { memoized } from '../../../bots/search/memo.js';
import { softStep } from '../../../bots/search/opponent-model.js';
import { BASE_TABLE } from './base-table.js';
import { HABIT, type Habit } from './habits.js';
import { ASK, readStrategy, type Spot, type Strategy, strategyOf } from './spots.js';

/** The chance of an action with the worst cards, and with the best. */
type Range = readonly [number, number];

export interface Bettor {
  /** The share of opponents who play so, and of partners. */
  readonly share: number;
  readonly partnerShare: number;
  readonly raises: Range;
  /** The chance of taking the hand at which it starts to raise. */
  readonly raisesAbove: number;
  readonly stays: Range;
  /** How much better than break-even its cards must look for it to stay in. */
  readonly caution: number;
  /** How often it raises a stake that has been raised already. */
  readonly counters: Range;
  /** Lays any card, and takes no notice of the score. */
  readonly careless: boolean;
  /** How easily it is beaten, from 0 for a sound player to 1. */
  readonly ease: number;
  /** How much worse our chances are once it has raised, than once the base has. */
  readonly threat: number;
  /** How often a late raise against it is worth making, whatever we hold. */
  readonly timidity: number;
}

export interface Style extends Bettor {
  /** Its place in `BETTORS` and in `strategies`. */
  readonly bettor: number;
  readonly habit: Habit;
}

const STEADY: Bettor = {
  share: 0.14,
  partnerShare: 0.15,
  raises: [0.04, 0.85],
  raisesAbove: 0.72,
  stays: [0.03, 0.99],
  caution: 0.1,
  counters: [0.01, 0.85],
  careless: false,
  ease: 0,
  threat: 0.12,
  timidity: 0.3,
};
/** Its truco follows the base. The rules of thumb that it shares with `STEADY` are for the envido. */
const BALANCED: Bettor = { ...STEADY, share: 0.2, partnerShare: 0.5, threat: 0, timidity: 0 };
const HONEST: Bettor = {
  ...STEADY,
  share: 0.3,
  partnerShare: 0.1,
  raises: [0.01, 0.55],
  raisesAbove: 0.83,
  stays: [0.03, 0.97],
  caution: 0.27,
  counters: [0.005, 0.7],
  threat: 0.25,
  timidity: 0.8,
};
const BLUFFER: Bettor = {
  ...STEADY,
  share: 0.14,
  partnerShare: 0.18,
  raises: [0.35, 0.6],
  raisesAbove: 0.6,
  counters: [0.12, 0.7],
  threat: -0.12,
};
const CALLER: Bettor = {
  ...STEADY,
  share: 0.12,
  partnerShare: 0.03,
  raises: [0.03, 0.55],
  stays: [0.6, 0.99],
  caution: -0.1,
  ease: 0.3,
  timidity: 0,
};
const RECKLESS: Bettor = {
  ...STEADY,
  share: 0.03,
  partnerShare: 0.01,
  raises: [0.9, 0.95],
  stays: [0.95, 0.99],
  counters: [0.85, 0.95],
  ease: 1,
  threat: -0.2,
  timidity: 0,
};
const CARELESS: Bettor = {
  ...STEADY,
  share: 0.07,
  partnerShare: 0.03,
  raises: [0.22, 0.22],
  stays: [0.65, 0.65],
  counters: [0.45, 0.45],
  careless: true,
  ease: 1,
  threat: -0.25,
  timidity: 0,
};

export const BETTORS: readonly Bettor[] = [BALANCED, STEADY, HONEST, BLUFFER, CALLER, RECKLESS, CARELESS];
/** These come with any of the habits below, in these shares. */
const PLAIN = [STEADY, HONEST, BLUFFER, CALLER];
const HABITS = [
  { habit: HABIT.careful, part: 0.4 },
  { habit: HABIT.eager, part: 0.4 },
  { habit: HABIT.thrifty, part: 0.2 },
];

function styleOf(bettor: Bettor, habit: Habit, part = 1): Style {
  const [share, partnerShare] = [part * bettor.share, part * bettor.partnerShare];
  return { ...bettor, share, partnerShare, habit, bettor: BETTORS.indexOf(bettor) };
}

export const STYLES: readonly Style[] = BETTORS.flatMap((bettor) =>
  PLAIN.includes(bettor)
    ? HABITS.map(({ habit, part }) => styleOf(bettor, habit, part))
    : [styleOf(bettor, bettor.careless ? HABIT.careless : HABIT.careful)],
);
export const styleAt = (index: number | undefined): Style => STYLES[index ?? 0] ?? styleOf(BALANCED, HABIT.careful);

/** The strategy near equilibrium. It is read when it is first needed. */
export const base = memoized(
  () => '',
  () => readStrategy(BASE_TABLE),
);

/** How each of the `BETTORS` bets. */
export const strategies = memoized(
  () => '',
  (): Strategy[] => BETTORS.map((one) => (one === BALANCED ? base() : strategyOf((spot) => oddsOf(one, spot)))),
);

/** How vague a rule of thumb is at its edge. Few players raise a raised stake on cards that are nearly good enough. */
const SOFTNESS = { usual: 0.06, counter: 0.035 };
/** Raising again takes this much more than raising, and so does staying in for it. */
const MARGIN = { counter: 0.13, stay: 0.08 };
/** How often a player heeds a score that makes a raise free, or useless. */
const HEED = 0.6;
/** The break-even chance at a level score. A rule of thumb goes only halfway from it to the true one. */
const USUAL_PRICE = 0.3;

function within(range: Range, chance: number, needed: number, softness = SOFTNESS.usual): number {
  return range[0] + (range[1] - range[0]) * softStep(chance - needed, softness);
}

function oddsOf(style: Bettor, { ask, chance, rung, ourPrice, theirPrice }: Spot): number {
  if (ask === ASK.stay || ask === ASK.lastStay) {
    if (ourPrice === 0) return style.stays[1];
    return within(style.stays, chance, (ourPrice + USUAL_PRICE) / 2 + style.caution + (rung > 0 ? MARGIN.stay : 0));
  }
  const usual =
    rung === 0
      ? within(style.raises, chance, style.raisesAbove)
      : within(style.counters, chance, style.raisesAbove + MARGIN.counter, SOFTNESS.counter);
  if (style.careless) return usual;
  if (theirPrice === 0) return usual * (1 - HEED);
  return ourPrice === 0 ? usual + (1 - usual) * HEED * (1 - style.timidity) : usual;
}
