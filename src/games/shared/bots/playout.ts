// What a choice is worth in one imagined deal. The cards are played out once, and every way that the betting can go
// along them is weighed by its odds. Every player, ourselves too, acts on its own cards alone.

import type { Sampler } from '../../../bots/search/sampler.js';
import type { Random } from '../../../core/random.js';
import type { Evidence } from './evidence.js';
import { Line } from './line.js';
import type { Position } from './position.js';
import { ASK, entryOf, momentOf, type Strategy } from './spots.js';
import { base, type Style, strategies, styleAt } from './styles.js';
import { firstTrickTied, trickOf, turnOf } from './tricks.js';
import type { Stakes } from './worth.js';

/** A card, by its place in our hand from the lowest, or a word. */
export type Choice = number | 'raise' | 'accept' | 'run';

const EVERYBODY = -1;
/** Nobody raises further in a line of betting that is less likely than this. */
const UNLIKELY = 0.01;
/** The line of a deal in which we have yet to choose a card, and of one that is yet to be played. */
const FAVOURITE = -1;
const UNPLAYED = -2;

export class Playout {
  readonly #position: Position;
  readonly #stakes: Stakes;
  readonly #line: Line;
  readonly #hands: Int32Array;
  readonly #byBettor = strategies();
  /** By place. */
  readonly #strategies: Strategy[];
  /** Of the opponents, as we believe them to be on average. Our later bets allow for these. */
  readonly #threat: number;
  readonly #timidity: number;
  /** By rung, then by the team that may not raise: the chance that the hand stands so. */
  readonly #standing: Float64Array;
  /** The greatest among the opponents of this deal, since one fool binds a team. */
  #ease = 0;
  /** Which of a team answers first. */
  #haste = 0;
  #firstCard = UNPLAYED;
  /** Our chance of the game, summed over the lines of betting that have ended. */
  #worth = 0;

  constructor(private readonly evidence: Evidence) {
    const { position, handStrength, stakes } = evidence.hand;
    const { shape, me, seats } = position;
    const opponents = evidence.priors.filter((_, place) => (place ^ me) & 1);
    const mean = (trait: (style: Style) => number): number =>
      opponents.flatMap((beliefs) => beliefs.map((belief, at) => belief * trait(styleAt(at)))).reduce((a, b) => a + b) /
      opponents.length;
    this.#position = position;
    this.#stakes = stakes;
    this.#line = new Line(shape, handStrength);
    this.#hands = new Int32Array(shape.places);
    this.#strategies = seats.map(() => base());
    this.#threat = mean(({ threat }) => threat);
    this.#timidity = mean(({ timidity }) => timidity);
    this.#standing = new Float64Array(2 * stakes.rungs);
  }

  /** Takes up the sampler's deal. Every choice is then judged on the same cards. */
  deal(sampler: Sampler, random: Random): void {
    const { me, shape } = this.#position;
    this.#ease = 0;
    this.#haste = 2 * Math.floor((random.fraction() * shape.places) / 2);
    this.#firstCard = UNPLAYED;
    for (let place = 0; place < shape.places; place++) {
      this.#hands[place] = this.evidence.handOf(place, sampler.cards, sampler.from(place));
      if (place === me) continue;
      const style = styleAt(sampler.styles[place]);
      this.#strategies[place] = this.#byBettor[style.bettor] ?? base();
      this.#line.habits[place] = style.habit;
      this.#line.whims[place] = random.fraction();
      if ((place ^ me) & 1) this.#ease = Math.max(this.#ease, style.ease);
    }
  }

  /** Our chance of the game after `choice`. `undecided` is null on our turn, or else the set of places yet to answer. */
  judge(choice: Choice, undecided: number | null): number {
    const { table, rung, raisedBy } = this.evidence;
    const { me, noRaises } = this.#position;
    const [us, them] = [me & 1, (me & 1) ^ 1];
    const card = typeof choice === 'number' ? choice : FAVOURITE;
    if (card !== this.#firstCard) this.#line.play(table, this.#hands, card === FAVOURITE ? undefined : card);
    this.#firstCard = card;
    this.#standing.fill(0);
    this.#worth = 0;
    if (choice === 'raise') this.#ask(0, undecided === null ? rung : rung + 1, them, EVERYBODY, 1);
    else if (choice === 'accept') this.#stand(rung + 1, them, 1);
    // In a special hand partners see the same cards, so they will agree.
    else if (choice === 'run') this.#ask(0, rung, us, noRaises ? 0 : (undecided ?? 0) & ~(1 << me), 1);
    else this.#stand(rung, Math.max(0, raisedBy), 1);

    for (let step = card === FAVOURITE ? 0 : 1; step < this.#line.length && !noRaises; step++) this.#turn(step);
    for (let at = 0; at < this.#standing.length; at++) this.#end(this.#line.taker, at >> 1, this.#standing[at] ?? 0);
    return this.#worth;
  }

  /** The player on turn may raise, on whichever rung the hand stands. */
  #turn(step: number): void {
    const { me, shape, showdown } = this.#position;
    const table = this.#line.table(step);
    if (showdown && firstTrickTied(table)) return;
    const place = turnOf(table, shape.places);
    const them = (place & 1) ^ 1;
    for (let rung = this.evidence.rung; rung + 1 < this.#stakes.rungs; rung++) {
      // Before any raise both teams may, and the hand's chance is kept under team 0.
      const at = rung === 0 ? 0 : 2 * rung + them;
      const weight = this.#standing[at] ?? 0;
      if (weight < UNLIKELY) continue;
      let raises = this.#odds(ASK.raise, step, place, rung);
      const presses = place === me && rung === 0 && trickOf(table) > trickOf(this.evidence.table);
      if (presses && this.#line.chance(step, place) > 0) raises += (1 - raises) * this.#timidity;
      if (raises === 0) continue;
      this.#standing[at] = weight * (1 - raises);
      this.#ask(step, rung, them, EVERYBODY, weight * raises);
    }
  }

  /** Those of `team` in the set `undecided` answer a raise above `rung`. One who stays binds the team. */
  #ask(step: number, rung: number, team: number, undecided: number, weight: number): void {
    const { mayCounter, shape } = this.#position;
    const counterOpen = mayCounter && rung + 2 < this.#stakes.rungs && weight >= UNLIKELY;
    let waiting = undecided & (0b10101 << team) & ((1 << shape.places) - 1);
    let [unanswered, stayed, countered] = [weight, 0, 0];
    for (let next = team + this.#haste; waiting !== 0; next += 2) {
      const place = next % shape.places;
      if (((waiting >> place) & 1) === 0) continue;
      waiting &= ~(1 << place);
      const stays = unanswered * this.#odds(waiting ? ASK.stay : ASK.lastStay, step, place, rung);
      if (counterOpen) countered += stays * this.#odds(waiting ? ASK.counter : ASK.lastCounter, step, place, rung + 1);
      stayed += stays;
      unanswered -= stays;
    }
    this.#end(team ^ 1, rung, unanswered);
    this.#stand(rung + 1, team ^ 1, stayed - countered);
    if (countered > 0) this.#ask(step, rung + 1, team ^ 1, EVERYBODY, countered);
  }

  #odds(ask: number, step: number, place: number, rung: number): number {
    const { me, shape } = this.#position;
    const strategy = this.#strategies[place];
    if (!strategy) return 0;
    let chance = this.#line.chance(step, place);
    // A raise against us says most about a hand that could go either way.
    if (place === me && (ask !== ASK.raise || rung > 0)) chance -= this.#threat * 4 * chance * (1 - chance);
    const page = strategy.stride && strategy.stride * momentOf(this.#line.table(step), place & 1, shape.places);
    return strategy.odds[page + this.#stakes.terms(place & 1, rung) + entryOf(ask, chance)] ?? 0;
  }

  #stand(rung: number, raisedBy: number, weight: number): void {
    this.#standing[2 * rung + raisedBy] = (this.#standing[2 * rung + raisedBy] ?? 0) + weight;
  }

  #end(taker: number, rung: number, weight: number): void {
    this.#worth += weight * this.#stakes.worth(taker, rung, this.#ease);
  }
}
