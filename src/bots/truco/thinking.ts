// The search of every truco: imagine deals that fit the hand so far, play each choice out on all of them, and take the
// one with the best chance of the game. A bluff is simply a raise that the imagined opponents run from often enough.

import type { Slot } from '../../games/game.js';
import type { Random } from '../../games/random.js';
import { type Budget, race } from '../search/race.js';
import { Reads } from '../search/reads.js';
import { Sampler } from '../search/sampler.js';
import { Evidence } from './evidence.js';
import { type Instinct, instinctFor } from './instinct.js';
import { type Choice, Playout } from './playout.js';
import { levelOf, type Position, type TimedWord, timeWords } from './position.js';
import { STYLES } from './styles.js';
import { FRESH_TABLE, laidOf, lay, type Table, teamLeads, topOf, trickOf, turnOf } from './tricks.js';
import { Stakes } from './worth.js';

export type Decision = 'raise' | 'accept' | 'run' | { readonly slot: Slot; readonly isBeaten: boolean };

/** What the rules allow now. */
export interface Options {
  /** The places yet to answer the open question; null if we are to lay a card. */
  readonly undecided: readonly number[] | null;
  readonly mayRaise: boolean;
}

const USUAL: Budget = { leastDeals: 32, playouts: 500 };
/** With the game in the balance a small risk matters, and a few deals would not show it. */
const HIGH_STAKES: Budget = { leastDeals: 160, playouts: 1200 };
const DEALS_TO_LEARN = 64;
const NEVER = 3;

interface Hand {
  readonly position: Position;
  readonly words: readonly TimedWord[];
  readonly table: Table;
  readonly instinct: Instinct;
  readonly stakes: Stakes;
}

/** One seat's search, with what it remembers of its earlier turns. */
export class Thinking {
  readonly #reads = new Reads(STYLES.map(({ share }) => share));
  #last: Hand | undefined;
  /** What we score if they run from the raise that we have just made. */
  #ifTheyRun: number | undefined;

  decide(position: Position, { undecided, mayRaise }: Options, random: Random): Decision {
    const hand = this.#observe(position, random);
    const cards = (position.hands[position.me] ?? [])
      .map(({ slot, card }) => ({ slot, level: levelOf(position, card) }))
      .sort((a, b) => a.level - b.level);
    const quiet: Choice[] = undecided ? ['run', 'accept'] : sensibleCards(hand, cards);
    const choices: Choice[] = mayRaise ? [...quiet, 'raise'] : quiet;
    const evidence = this.#evidence(hand);
    const asked = undecided?.reduce((set, place) => set | (1 << place), 0) ?? null;
    const choice = choices.length === 1 ? choices[0] : best(hand, evidence, choices, asked, random);

    if (choice === 'raise') this.#ifTheyRun = position.stakes[evidence.rung + (undecided ? 1 : 0)];
    if (typeof choice === 'string') return choice;
    const card = cards[choice ?? 0];
    if (!card) throw new Error('no card to play');
    return { slot: card.slot, isBeaten: card.level < topOf(hand.table) };
  }

  /** Deals that fit the hand so far, for a bet on something other than tricks. */
  imagine(position: Position, random: Random): Sampler {
    return new Sampler(this.#evidence(this.#observe(position, random)), random);
  }

  #observe(position: Position, random: Random): Hand {
    const { shape, levels, plays, lacking, me, id } = position;
    const last = this.#last;
    const isSameHand = last?.position.id === id;
    if (last && !isSameHand) this.#learn(last, position, random);
    const table = plays.reduce((before, { card }) => lay(shape, before, levelOf(position, card)), FRESH_TABLE);
    const words = timeWords(position, turnOf(table, shape.places), isSameHand ? last.words : []);
    const stakes =
      isSameHand && `${last.position.lacking}` === `${lacking}` ? last.stakes : new Stakes(position, lacking, me & 1);
    const instinct = isSameHand ? last.instinct : instinctFor(shape, levels);
    this.#ifTheyRun = undefined;
    this.#last = { position, words, table, stakes, instinct };
    return this.#last;
  }

  /** Only the score tells that our last raise was run from, since no turn of ours came after it. */
  #learn(last: Hand, now: Position, random: Random): void {
    const { me, seats, lacking, plays } = last.position;
    const [team, at] = [me & 1, plays.length];
    const theyRan = (lacking[team] ?? 0) - (now.lacking[now.me & 1] ?? 0) === this.#ifTheyRun;
    const opponents = [...seats.keys()].filter((place) => (place & 1) !== team);
    const ending: TimedWord[] = [
      { said: 'raise', team, place: me, at },
      ...opponents.map((place): TimedWord => ({ said: 'run', team: team ^ 1, place, at })),
    ];
    const sampler = new Sampler(
      this.#evidence({ ...last, words: [...last.words, ...(theyRan ? ending : [])] }, true),
      random,
    );
    for (let deal = 0; deal < DEALS_TO_LEARN; deal++) sampler.next();
    this.#reads.learn(seats, sampler.posteriors());
  }

  #evidence({ position, words, instinct, stakes }: Hand, ownRaisesOnly = false): Evidence {
    return new Evidence(position, words, this.#reads.of(position.seats), instinct, stakes, ownRaisesOnly);
  }
}

/** One card of each level; only the lowest if the trick is the partner's whatever we lay, or is beyond us. */
function sensibleCards({ position, table }: Hand, cards: readonly { level: number }[]): number[] {
  const isWon = laidOf(table) === position.shape.places - 1 && teamLeads(table, position.me & 1);
  const adds = (level: number, at: number): boolean =>
    !isWon && level >= topOf(table) && level !== cards[at - 1]?.level;
  return cards.flatMap(({ level }, at) => (at === 0 || adds(level, at) ? [at] : []));
}

function best(
  hand: Hand,
  evidence: Evidence,
  choices: readonly Choice[],
  asked: number | null,
  random: Random,
): Choice {
  const { position, instinct, stakes, table } = hand;
  const sampler = new Sampler(evidence, random);
  const playout = new Playout(position, evidence, instinct, stakes);
  // Without a plan to press later, a bluff would always seem to be now or never.
  const mayPress = asked === null && evidence.rung === 0 && choices.includes('raise') && trickOf(table) < 2;
  const plans = choices.flatMap((choice) =>
    (mayPress && choice !== 'raise' ? [NEVER, trickOf(table) + 1] : [NEVER]).map((from) => ({ choice, from })),
  );
  const isHigh = evidence.rung > 0 && (asked !== null || choices.includes('raise'));
  return race(plans, isHigh ? HIGH_STAKES : USUAL, {
    deal() {
      sampler.next();
      playout.deal(sampler, random);
    },
    judge: ({ choice, from }) => playout.judge(choice, asked, from),
  }).choice;
}
