// The search of every truco: imagine deals that fit the hand so far, and play each choice out on all of them. A bet
// follows the base, which is near equilibrium, except as far as another is worth more against these opponents.

import { OpponentModel } from '../../../bots/search/opponent-model.js';
import { type Budget, race } from '../../../bots/search/race.js';
import { Sampler } from '../../../bots/search/sampler.js';
import type { Random } from '../../../core/random.js';
import { type Answer, answersIn, Evidence, type HandInPlay } from './evidence.js';
import { chanceOf, handStrengthFor } from './hand-strength.js';
import { type Choice, Playout } from './playout.js';
import { knownHand, levelOf, type Option, type Position, type TimedWord, tableOf, timeWords } from './position.js';
import { ASK } from './spots.js';
import { base, STYLES } from './styles.js';
import { levelAt, topOf, turnOf } from './tricks.js';
import { Stakes } from './worth.js';

const USUAL: Budget = { leastDeals: 32, playouts: 360 };
/** For an answer, or a raise of a raised stake: a small risk matters, and a few deals would not show it. */
const HIGH_STAKES: Budget = { leastDeals: 96, playouts: 640 };
/** A raise points to a few rare hands, which the sampler is slow to leave. */
const SWEEPS = 3;
const DEALS_TO_LEARN = 40;
/**
 * A bet's odds are the base's, times e for each such share of the stake that it seems to gain. At 0 the search would
 * be a best response to its guess at the opponents, and as easy to exploit as that guess is to mislead.
 */
const ANCHOR = 0.02;
/** With cards this likely to take the hand it stays in for a first raise, or anyone who had seemed honest could rob it. */
const TOO_GOOD_TO_RUN = 0.85;
/** How much of what one opponent does is held to say of its partner, since the two often play alike. */
const KINSHIP = 0.7;

/** One seat's search, with what it remembers of its earlier turns. */
export class TrucoSearch {
  readonly #opponents = new OpponentModel(STYLES.map(({ share }) => share));
  readonly #partners = new OpponentModel(STYLES.map(({ partnerShare }) => partnerShare));
  #last: HandInPlay | undefined;
  /** What we score if they run from the raise that we have just made. */
  #ifTheyRun: number | undefined;

  decide<Move>(position: Position, options: readonly Option<Move>[], random: Random): Move {
    const evidence = this.#evidence(this.#observe(position, random));
    const all = candidatesIn(evidence, options);
    const stays =
      evidence.rung === 0 && all.some(({ choice }) => choice === 'accept') && ownChance(evidence) >= TOO_GOOD_TO_RUN;
    const candidates = stays ? all.filter(({ choice }) => choice !== 'run') : all;
    const [only] = candidates;
    const { choice, move } = only && candidates.length === 1 ? only : best(evidence, candidates, random);
    if (choice === 'raise') this.#ifTheyRun = position.stakes[evidence.rung + (position.undecided ? 1 : 0)];
    return move;
  }

  /** Deals that fit the hand so far, for a bet on something other than tricks. */
  imagine(position: Position, random: Random): Sampler {
    return new Sampler(this.#evidence(this.#observe(position, random)), random);
  }

  #observe(position: Position, random: Random): HandInPlay {
    const { shape, levels, lacking, me, id } = position;
    const last = this.#last;
    const isSameHand = last?.position.id === id;
    if (last && !isSameHand) this.#learn(last, position, random);
    const words = timeWords(position, turnOf(tableOf(position), shape.places), isSameHand ? last.words : []);
    const stakes =
      isSameHand && `${last.position.lacking}` === `${lacking}` ? last.stakes : new Stakes(position, lacking, me & 1);
    const handStrength = isSameHand ? last.handStrength : handStrengthFor(shape.places, levels);
    this.#ifTheyRun = undefined;
    this.#last = { position, words, stakes, handStrength };
    return this.#last;
  }

  /** Only the score tells that our last raise was run from, since no turn of ours came after it. */
  #learn(last: HandInPlay, now: Position, random: Random): void {
    const { me, seats, lacking, plays } = last.position;
    const [team, at] = [me & 1, plays.length];
    const theyRan = (lacking[team] ?? 0) - (now.lacking[now.me & 1] ?? 0) === this.#ifTheyRun;
    const opponents = [...seats.keys()].filter((place) => (place & 1) !== team);
    const ending: TimedWord[] = [
      { said: 'raise', team, place: me, at },
      ...opponents.map((place): TimedWord => ({ said: 'run', team: team ^ 1, place, at })),
    ];
    const evidence = this.#evidence({ ...last, words: [...last.words, ...(theyRan ? ending : [])] }, true);
    const sampler = new Sampler(evidence, random);
    for (let deal = 0; deal < DEALS_TO_LEARN; deal++) sampler.next();
    const beliefs = sampler.posteriors();
    const news = (place: number, style: number): number =>
      (beliefs[place]?.[style] ?? 0) / (evidence.priors[place]?.[style] ?? 1);
    const pooled = beliefs.map((own, place) => {
      const kin = opponents.filter((other) => other !== place);
      const odds = own.map((belief, style) => kin.reduce((all, other) => all * news(other, style) ** KINSHIP, belief));
      const total = odds.reduce((sum, one) => sum + one);
      return odds.map((one) => one / total);
    });
    this.#opponents.learn(seats, pooled);
    this.#partners.learn(seats, beliefs);
  }

  #evidence(hand: HandInPlay, ownRaisesOnly = false): Evidence {
    const { seats, me } = hand.position;
    const priors = seats.flatMap((seat, place) => ((place ^ me) & 1 ? this.#opponents : this.#partners).of([seat]));
    return new Evidence(hand, priors, ownRaisesOnly);
  }
}

interface Candidate<Move> {
  readonly choice: Choice;
  readonly move: Move;
}

/** One for each choice, the quietest first. A beaten card goes face down where it may: shown, it helps them count. */
function candidatesIn<Move>(
  { hand: { position }, table }: Evidence,
  options: readonly Option<Move>[],
): Candidate<Move>[] {
  const held = knownHand(position, position.me);
  const byChoice = new Map<Choice, Move>();
  for (const { does, move } of options) {
    if (typeof does === 'string') {
      if (does !== 'give_up') byChoice.set(does, move);
      continue;
    }
    const level = levelOf(position, does.card);
    const choice = [0, 1, 2].findIndex((at) => levelAt(held, at) === level);
    if (!byChoice.has(choice) || does.faceDown === level < topOf(table)) byChoice.set(choice, move);
  }
  return ([0, 1, 2, 'run', 'accept', 'raise'] as const).flatMap((choice) => {
    const move = byChoice.get(choice);
    return move === undefined ? [] : [{ choice, move }];
  });
}

function best<Move>(evidence: Evidence, candidates: readonly Candidate<Move>[], random: Random): Candidate<Move> {
  const { position, stakes } = evidence.hand;
  const { undecided, me, noRaises } = position;
  const sampler = new Sampler(evidence, random);
  const playout = new Playout(evidence);
  const asked = undecided?.reduce((set, place) => set | (1 << place), 0) ?? null;
  const mayRaise = candidates.some(({ choice }) => choice === 'raise');
  const stake = stakes.amongEquals(me & 1, evidence.rung) - stakes.amongEquals((me & 1) ^ 1, evidence.rung);
  // The best of log-odds plus Gumbel noise is a draw by those odds. All the cards share one draw, that of not raising.
  const gumbel = (): number => -Math.log(-Math.log(random.fraction() + Number.EPSILON));
  const quiet = gumbel();
  const leaning = candidates.map((candidate) => {
    const { choice } = candidate;
    const pull = Math.log(baseOdds(evidence, choice, mayRaise)) + (typeof choice === 'number' ? quiet : gumbel());
    return { candidate, bonus: noRaises ? 0 : ANCHOR * stake * pull };
  });
  // The race takes its results for chances, so the bonuses must not lift one above 1.
  const highest = Math.max(...leaning.map(({ bonus }) => bonus));
  return race(leaning, asked !== null || (evidence.rung > 0 && mayRaise) ? HIGH_STAKES : USUAL, {
    deal() {
      sampler.next(SWEEPS);
      playout.deal(sampler, random);
    },
    judge: ({ candidate, bonus }) => playout.judge(candidate.choice, asked) + bonus - highest,
  }).candidate;
}

/** Our team's chance of the hand, by our own cards and the table. */
function ownChance({ table, hand: { position, handStrength } }: Evidence): number {
  return chanceOf(handStrength.estimate(table, position.me, knownHand(position, position.me)));
}

/** How often the base makes this choice, with our cards. */
function baseOdds(evidence: Evidence, choice: Choice, mayRaise: boolean): number {
  const { table, rung, hand } = evidence;
  const { me, undecided } = hand.position;
  const chance = ownChance(evidence);
  const answers: Answer[] =
    undecided && typeof choice === 'string'
      ? answersIn(choice, rung, undecided.length === 1, mayRaise)
      : [{ ask: ASK.raise, rung, yes: choice === 'raise' }];
  return answers.reduce((odds, answer) => odds * evidence.oddsOf(base(), me, table, chance, answer), 1);
}
