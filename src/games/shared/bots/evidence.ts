// What the hand so far says of each player's cards and style: every card laid, raise made or passed up, answer and signal.

import type { HiddenCards } from '../../../bots/search/sampler.js';
import { HABIT, habitualCard, NO_RULE } from './habits.js';
import { chanceOf, chanceWith, type Estimate, type HandStrength } from './hand-strength.js';
import { knownHand, levelOf, type Position, type TimedWord, unseenIn } from './position.js';
import { signalOdds } from './signals.js';
import { ASK, entryOf, momentOf, type Strategy } from './spots.js';
import { STYLES, strategies } from './styles.js';
import { FRESH_TABLE, type Hand, lay, levelAt, sizeOf, type Table, topOf, trickOf, withCard } from './tricks.js';
import type { Stakes } from './worth.js';

/** The hand being played, and the means to judge it. */
export interface HandInPlay {
  readonly position: Position;
  readonly words: readonly TimedWord[];
  readonly handStrength: HandStrength;
  readonly stakes: Stakes;
}

/** One yes or no of the betting. `rung` is the one that would be raised from. */
export interface Answer {
  readonly ask: number;
  readonly rung: number;
  readonly yes: boolean;
}

interface Observation {
  readonly table: Table;
  readonly answers: readonly Answer[];
  /** Of the card, if one was laid; 0 if it went face down. */
  readonly level?: number | undefined;
}

/** How sharply players prefer the card that looks best, how much they like to keep the higher, and how often they slip. */
const CARD = { softness: 0.06, thrift: 0.03, slips: 0.1, hidesWinner: 0.04 };
/** No bet is taken to be less likely than this, whatever a strategy says. */
const SURPRISE = 0.005;
const HEEDFUL = [HABIT.careful, HABIT.eager, HABIT.thrifty];
const NO_TEAM = -1;

export class Evidence implements HiddenCards {
  readonly cards: number[];
  readonly counts: number[];
  table = FRESH_TABLE;
  rung = 0;
  /** The team that made the last accepted raise. */
  raisedBy = NO_TEAM;
  /** By place, the latest first. */
  readonly #observed: Observation[][];
  readonly #visible: Hand[];
  readonly #unseenHeld: number[];
  readonly #strategies = strategies();
  /** What `#explain` has found so far, for each way of betting and each habit with the cards. */
  readonly #byBettor = new Float64Array(this.#strategies.length);
  readonly #byHabit = new Float64Array(Object.keys(HABIT).length);
  /** By place and the levels of its cards, since the sampler tries the same ones again and again. */
  readonly #weighed = new Map<number, number[]>();

  /**
   * With `ownRaisesOnly`, answers to others' raises are left out. We never get a turn in which to see the ones that
   * were run from, so counting the rest would make everybody seem brave.
   */
  constructor(
    readonly hand: HandInPlay,
    readonly priors: readonly (readonly number[])[],
    ownRaisesOnly = false,
  ) {
    const { position } = hand;
    const { hands, plays, seats } = position;
    this.cards = unseenIn(position);
    this.#unseenHeld = hands.map((held) => held.filter(({ card }) => card === null).length);
    this.#visible = seats.map((_, place) => knownHand(position, place));
    this.counts = this.#unseenHeld.map(
      (held, place) => held + plays.filter(({ seat, card }) => seat === seats[place] && card === null).length,
    );
    this.#observed = seats.map(() => []);
    this.#replay(ownRaisesOnly);
  }

  /** The unplayed cards of a place, if its unseen ones start at `from`. */
  handOf(place: number, cards: Int8Array, from: number): Hand {
    let hand = this.#visible[place] ?? 0;
    const end = from + (this.#unseenHeld[place] ?? 0);
    for (let at = from; at < end; at++) hand = withCard(hand, this.hand.position.levels[cards[at] ?? 0] ?? 0);
    return hand;
  }

  /** The odds that a player of this strategy, to whom the hand looks that good, gives this answer. */
  oddsOf({ odds, stride }: Strategy, place: number, table: Table, chance: number, { ask, rung, yes }: Answer): number {
    const { position, stakes } = this.hand;
    const page = stride && stride * momentOf(table, place & 1, position.shape.places);
    const ofYes = odds[page + stakes.terms(place & 1, rung) + entryOf(ask, chance)] ?? 0;
    return SURPRISE + (1 - 2 * SURPRISE) * (yes ? ofYes : 1 - ofYes);
  }

  weigh(place: number, cards: Int8Array, from: number, odds: Float64Array): void {
    const { me, hint, levels } = this.hand.position;
    if (place === me) return;
    hint?.(place, cards, from, odds);
    const hand = this.handOf(place, cards, from);
    let faceDown = 0;
    for (let at = this.#unseenHeld[place] ?? 0; at < (this.counts[place] ?? 0); at++) {
      faceDown = (faceDown << 4) | (levels[cards[from + at] ?? 0] ?? 0);
    }
    const key = (faceDown << 15) | (hand << 3) | place;
    let byStyle = this.#weighed.get(key);
    if (!byStyle) {
      byStyle = this.#explain(place, hand, faceDown);
      this.#weighed.set(key, byStyle);
    }
    for (let style = 0; style < odds.length; style++) odds[style] = (odds[style] ?? 0) * (byStyle[style] ?? 0);
  }

  /** By style, the odds of all that a place did, if it holds `unplayed` and hid `faceDown`, the latest card lowest. */
  #explain(place: number, unplayed: Hand, faceDown: number): number[] {
    const { position, handStrength } = this.hand;
    const [byBettor, byHabit] = [this.#byBettor.fill(1), this.#byHabit.fill(1)];
    let [hand, hidden] = [unplayed, faceDown];
    let signalled = signalOdds(position, place, hand);
    for (const seen of this.#observed[place] ?? []) {
      const level = seen.level === 0 ? hidden & 15 : seen.level;
      if (seen.level === 0) hidden >>= 4;
      if (level !== undefined) {
        hand = withCard(hand, level);
        signalled *= signalOdds(position, place, hand);
      }
      const estimate = handStrength.estimate(seen.table, place, hand);
      if (level !== undefined) this.#explainCard(seen, hand, estimate, level);
      for (const answer of seen.answers) this.#explainBet(place, seen.table, chanceOf(estimate), answer);
    }
    return STYLES.map(({ bettor, habit }) => signalled * (byBettor[bettor] ?? 0) * (byHabit[habit] ?? 0));
  }

  #explainBet(place: number, table: Table, chance: number, answer: Answer): void {
    for (let at = 0; at < this.#strategies.length; at++) {
      const strategy = this.#strategies[at];
      if (strategy) scale(this.#byBettor, at, this.oddsOf(strategy, place, table, chance, answer));
    }
  }

  #explainCard(seen: Observation, hand: Hand, estimate: Estimate, level: number): void {
    const { mayHide, shape } = this.hand.position;
    const size = sizeOf(hand);
    let total = 0;
    let chosen = 0;
    let copies = 0;
    for (let at = 0; at < size; at++) {
      const appeal = Math.exp((chanceWith(estimate, at) - CARD.thrift * at) / CARD.softness);
      total += appeal;
      if (levelAt(hand, at) !== level) continue;
      chosen += appeal;
      copies++;
    }
    const face = (hides: number): number =>
      mayHide && trickOf(seen.table) > 0 ? (seen.level === 0 ? hides : 1 - hides) : 1;
    const shown = face(level < topOf(seen.table) ? 0.5 : CARD.hidesWinner);
    for (const habit of HEEDFUL) {
      const habitual = habitualCard(habit, seen.table, hand, shape.places);
      const meant = habitual === NO_RULE ? chosen / total : Number(levelAt(hand, habitual) === level);
      scale(this.#byHabit, habit, shown * (CARD.slips / size + ((1 - CARD.slips) * meant) / copies));
    }
    scale(this.#byHabit, HABIT.careless, face(0.5) / size);
  }

  #replay(ownRaisesOnly: boolean): void {
    const { position, words, stakes } = this.hand;
    const { plays, seats, shape, noRaises, mayCounter, me } = position;
    const note = (place: number | null, answers: Answer[], level?: number): void => {
      if (place !== null) this.#observed[place]?.unshift({ table: this.table, answers, level });
    };
    let asker: TimedWord | undefined;
    let runs = 0;
    for (let at = 0; at <= plays.length; at++) {
      for (const word of words.filter((one) => one.at === at)) {
        const { said, place } = word;
        const opens = said === 'raise' && asker === undefined;
        const counterOpen = !noRaises && mayCounter && this.rung + 2 < stakes.rungs;
        if (opens) note(place, [{ ask: ASK.raise, rung: this.rung, yes: true }]);
        else if (!ownRaisesOnly || asker?.place === me) {
          note(place, answersIn(said, this.rung, runs + 1 === shape.places / 2, counterOpen));
        }
        runs = said === 'run' ? runs + 1 : 0;
        if (said === 'run') continue;
        if (!opens) this.rung++;
        if (!opens && asker) this.raisedBy = asker.team;
        asker = said === 'raise' ? word : undefined;
      }
      const play = plays[at];
      if (!play) break;
      const place = seats.indexOf(play.seat);
      const level = levelOf(position, play.card);
      const mayRaise = !noRaises && this.raisedBy !== (place & 1) && this.rung + 1 < stakes.rungs;
      note(place, mayRaise ? [{ ask: ASK.raise, rung: this.rung, yes: false }] : [], level);
      this.table = lay(shape, this.table, level);
    }
  }
}

function scale(odds: Float64Array, at: number, factor: number): void {
  odds[at] = (odds[at] ?? 0) * factor;
}

/** A reply to a raise above `rung`, as a yes or no to staying and then to countering. */
export function answersIn(said: TimedWord['said'], rung: number, isLast: boolean, counterOpen: boolean): Answer[] {
  const stay = { ask: isLast ? ASK.lastStay : ASK.stay, rung, yes: said !== 'run' };
  const counter = { ask: isLast ? ASK.lastCounter : ASK.counter, rung: rung + 1, yes: said === 'raise' };
  return stay.yes && counterOpen ? [stay, counter] : [stay];
}
