// Counterfactual regret minimisation over the spots of truco's betting. Each deal is played out once; its bets form a
// small graph, in which a pass backwards finds what each yes and no is worth, and a pass forwards how often it is met.

import type { Random } from '../../src/core/random.js';
import { handStrengthFor } from '../../src/games/shared/bots/hand-strength.js';
import { Line } from '../../src/games/shared/bots/line.js';
import {
  ASK,
  entryOf,
  firstGuess,
  momentOf,
  PAGE,
  SPOTS,
  type Strategy,
  strategyOf,
} from '../../src/games/shared/bots/spots.js';
import { FRESH_TABLE, NOBODY, type Shape, turnOf, withCard } from '../../src/games/shared/bots/tricks.js';
import { type Scoring, Stakes } from '../../src/games/shared/bots/worth.js';

/** A way of playing truco, to draw deals and scores from. */
export interface Variant extends Scoring {
  readonly shape: Shape;
  /** The level of every card. */
  readonly deck: readonly number[];
  readonly target: number;
  readonly mayCounter: boolean;
}

export interface Course {
  readonly variants: readonly Variant[];
  readonly rounds: number;
  readonly dealsPerRound: number;
  readonly random: Random;
  /** The other team always plays so, and what is learnt is then a best response to it. */
  readonly against?: Strategy;
}

const MOST_NODES = 1024;
/** Every choice is taken at least this often on the way forwards, so that the answers to a mistake are learnt too. */
const TREMBLE = 0.01;
/** What is met less often than this in a deal is not learnt from it. */
const NEGLIGIBLE = 0.001;
/** Playing the cards is the dear part, and other scores mostly teach other spots. */
const SCORES_PER_DEAL = 3;
const FIRST_GUESS = strategyOf(firstGuess);
const FIRST_GUESS_WEIGHT = 0.05;

/** The bets of one deal. A node comes after both of its children, and the first nodes are the ends of the hand. */
class Graph {
  size = 0;
  readonly spot = new Int32Array(MOST_NODES);
  readonly team = new Int8Array(MOST_NODES);
  readonly odds = new Float64Array(MOST_NODES);
  readonly yes = new Int16Array(MOST_NODES);
  readonly no = new Int16Array(MOST_NODES);
  /** To team 0, in units of a hand with no raise. */
  readonly value = new Float64Array(MOST_NODES);
  /** Those below this are ends, by rung and taker. */
  ends = 0;

  /** `strategies` are by team, and `first` says which partner answers first. Returns the root. */
  build(line: Line, variant: Variant, stakes: Stakes, strategies: readonly Strategy[], first: number): number {
    const { places } = variant.shape;
    const { rungs } = stakes;
    const unit = stakes.amongEquals(0, 0) - stakes.amongEquals(1, 0);
    this.ends = this.size = 3 * rungs;
    for (let end = 0; end < this.ends; end++) this.value[end] = stakes.amongEquals(end % 3, (end / 3) | 0) / unit;
    // By rung and by the team that may not raise: the node from which the rest of the line is played.
    const rest = Array.from({ length: 2 * rungs }, (_, state) => 3 * (state >> 1) + line.taker);
    for (let step = line.length - 1; step >= 0; step--) {
      const table = line.table(step);
      const onTurn = turnOf(table, places);
      // By team: the node at which it answers a raise above the rung that is one higher.
      let higher = [0, 0];
      for (let rung = rungs - 2; rung >= 0; rung--) {
        const asked = [0, 0];
        for (let team = 0; team < 2; team++) {
          const raisesNow = team !== (onTurn & 1);
          if (!raisesNow && (rung === 0 || !variant.mayCounter)) continue;
          const strategy = strategies[team] ?? FIRST_GUESS;
          const moment = momentOf(table, team, places);
          const accepted = rest[2 * (rung + 1) + (team ^ 1)] ?? 0;
          let next = 3 * rung + (team ^ 1);
          for (let left = 0; left < places; left += 2) {
            const chance = line.chance(step, (team + left + 2 * first) % places);
            const spot = stakes.terms(team, rung) + entryOf(left === 0 ? ASK.lastStay : ASK.stay, chance);
            let stays = accepted;
            if (variant.mayCounter && rung + 2 < rungs) {
              const counter =
                stakes.terms(team, rung + 1) + entryOf(left === 0 ? ASK.lastCounter : ASK.counter, chance);
              stays = this.#add(strategy, team, moment, counter, higher[team ^ 1] ?? 0, accepted);
            }
            next = this.#add(strategy, team, moment, spot, stays, next);
          }
          asked[team] = next;
        }
        higher = asked;
        const team = onTurn & 1;
        const spot = stakes.terms(team, rung) + entryOf(ASK.raise, line.chance(step, onTurn));
        const state = 2 * rung + (team ^ 1);
        const [strategy, moment] = [strategies[team] ?? FIRST_GUESS, momentOf(table, team, places)];
        rest[state] = this.#add(strategy, team, moment, spot, asked[team ^ 1] ?? 0, rest[state] ?? 0);
        if (rung === 0) rest[state ^ 1] = rest[state] ?? 0;
      }
    }
    return rest[0] ?? NOBODY;
  }

  #add({ odds, stride }: Strategy, team: number, moment: number, spot: number, yes: number, no: number): number {
    const node = this.size++;
    const chance = odds[moment * stride + spot] ?? 0;
    this.spot[node] = moment * PAGE + spot;
    this.team[node] = team;
    this.odds[node] = chance;
    this.yes[node] = yes;
    this.no[node] = no;
    this.value[node] = chance * (this.value[yes] ?? 0) + (1 - chance) * (this.value[no] ?? 0);
    return node;
  }
}

/** Deals hands of one variant, at any score at which a raise is allowed. */
function dealer(variant: Variant, random: Random): () => { line: Line; stakes: Stakes; variant: Variant } {
  const { shape, target, stakes, specialHand } = variant;
  const plain = stakes[0] ?? 1;
  const lacks = Array.from({ length: target / plain }, (_, hands) => target - hands * plain).slice(
    0,
    specialHand ? -1 : undefined,
  );
  const scores = lacks.flatMap((ours) => lacks.map((theirs) => new Stakes(variant, [ours, theirs], 0)));
  const line = new Line(shape, handStrengthFor(shape.places, variant.deck));
  const deck = [...variant.deck];
  const hands = new Int32Array(shape.places);
  const redeal = (): void => {
    hands.fill(0);
    for (let dealt = 0; dealt < 3 * shape.places; dealt++) {
      const from = dealt + Math.floor(random.fraction() * (deck.length - dealt));
      const level = deck[from] ?? 0;
      deck[from] = deck[dealt] ?? 0;
      deck[dealt] = level;
      hands[dealt % shape.places] = withCard(hands[dealt % shape.places] ?? 0, level);
    }
    line.play(FRESH_TABLE, hands);
  };
  let served = 0;
  return () => {
    if (served++ % SCORES_PER_DEAL === 0) redeal();
    return { line, stakes: random.pick(scores), variant };
  };
}

/** The average strategy, in which later rounds count for more (linear CFR). */
export function train({ variants, rounds, dealsPerRound, random, against }: Course): Strategy {
  const guess = (spot: number): number => FIRST_GUESS.odds[spot % PAGE] ?? 0;
  const current = { odds: Float32Array.from({ length: SPOTS }, (_, spot) => guess(spot)), stride: PAGE };
  // By spot: the regrets for not having said yes, and no; then how often it was met, and yes was said.
  const sums = new Float64Array(4 * SPOTS);
  for (let spot = 0; spot < SPOTS; spot++) sums[4 * spot + 1 - guess(spot)] = FIRST_GUESS_WEIGHT * rounds;
  const dealers = variants.map((variant) => dealer(variant, random));
  const graph = new Graph();
  const reach = new Float64Array(MOST_NODES);
  const add = (at: number, amount: number): void => {
    sums[at] = (sums[at] ?? 0) + amount;
  };

  for (let round = 1; round <= rounds; round++) {
    for (let deal = 0; deal < dealsPerRound; deal++) {
      const { line, stakes, variant } = random.pick(dealers)();
      const fixed = against ? deal & 1 : -1;
      const strategies = [0, 1].map((team) => (against && team === fixed ? against : current));
      const root = graph.build(line, variant, stakes, strategies, (deal >> 1) & 1);
      reach.fill(0, 0, graph.size)[root] = round;
      for (let node = root; node >= graph.ends; node--) {
        const met = reach[node] ?? 0;
        if (met < NEGLIGIBLE * round) continue;
        const odds = graph.odds[node] ?? 0;
        const yes = graph.yes[node] ?? 0;
        const no = graph.no[node] ?? 0;
        const taken = TREMBLE + (1 - 2 * TREMBLE) * odds;
        reach[yes] = (reach[yes] ?? 0) + met * taken;
        reach[no] = (reach[no] ?? 0) + met * (1 - taken);
        if (graph.team[node] === fixed) continue;
        const gain = met * ((graph.value[yes] ?? 0) - (graph.value[no] ?? 0)) * (graph.team[node] === 0 ? 1 : -1);
        const at = 4 * (graph.spot[node] ?? 0);
        add(at, gain * (1 - odds));
        add(at + 1, -gain * odds);
        add(at + 2, met * round);
        add(at + 3, met * round * odds);
      }
    }
    for (let spot = 0; spot < SPOTS; spot++) {
      const yes = Math.max(0, sums[4 * spot] ?? 0);
      const no = Math.max(0, sums[4 * spot + 1] ?? 0);
      if (yes + no > 0) current.odds[spot] = yes / (yes + no);
    }
  }
  const average = (spot: number): number => (sums[4 * spot + 3] ?? 0) / (sums[4 * spot + 2] ?? 0);
  return { odds: current.odds.map((odds, spot) => (sums[4 * spot + 2] ? average(spot) : odds)), stride: PAGE };
}

/** What `one` gains from `other` in a hand on average, where a hand with no raise is worth 1. Deals are mirrored. */
export function edge(
  one: Strategy,
  other: Strategy,
  variants: readonly Variant[],
  deals: number,
  random: Random,
): number {
  const dealers = variants.map((variant) => dealer(variant, random));
  const graph = new Graph();
  let sum = 0;
  for (let deal = 0; deal < deals; deal++) {
    const { line, stakes, variant } = random.pick(dealers)();
    const value = (strategies: Strategy[]): number =>
      graph.value[graph.build(line, variant, stakes, strategies, deal & 1)] ?? 0;
    sum += value([one, other]) - value([other, one]);
  }
  return sum / deals;
}
