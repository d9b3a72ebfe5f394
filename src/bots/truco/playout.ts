// Plays one imagined deal to its end, bets included. Every player, ourselves too, acts on its own cards alone.

import type { Random } from '../../games/random.js';
import type { Sampler } from '../search/sampler.js';
import type { Evidence } from './evidence.js';
import { chanceOf, favourite, type Instinct } from './instinct.js';
import type { Position } from './position.js';
import { raiseOdds, type Style, stayOdds, styleAt } from './styles.js';
import {
  firstTrickTied,
  isOver,
  lay,
  levelAt,
  sizeOf,
  type Table,
  takerOf,
  trickOf,
  turnOf,
  without,
} from './tricks.js';
import type { Stakes } from './worth.js';

/** A card, by its place in our hand from the lowest, or a word. */
export type Choice = number | 'raise' | 'accept' | 'run';

/** Each place's draws for a deal: a raise and a card for each trick, an answer for each rung, and who speaks first. */
const LUCK = { raise: 0, card: 3, answer: 6, haste: 11, size: 12 };
/** Later in a playout we raise with this much more than the chance at which a bigger stake pays. */
const RAISE_MARGIN = 0.12;

export class Playout {
  readonly #dealt: Int32Array;
  readonly #hands: Int32Array;
  readonly #luck: Float64Array;
  readonly #styles: Style[];
  /** Of the opponents: the greatest ease, since one fool binds a team, and the mean threat. */
  #ease = 0;
  #threat = 0;
  /** Our plan for the rest of the hand: from this trick on, raise whatever we hold. */
  #pressFrom = 3;

  constructor(
    private readonly position: Position,
    private readonly evidence: Evidence,
    private readonly instinct: Instinct,
    private readonly stakes: Stakes,
  ) {
    const { places } = position.shape;
    this.#dealt = new Int32Array(places);
    this.#hands = new Int32Array(places);
    this.#luck = new Float64Array(places * LUCK.size);
    this.#styles = position.seats.map(() => styleAt(0));
  }

  /** Takes up the sampler's deal. Every choice is then judged on the same cards and the same luck. */
  deal(sampler: Sampler, random: Random): void {
    const { me, shape } = this.position;
    this.#ease = 0;
    this.#threat = 0;
    for (let place = 0; place < shape.places; place++) {
      const style = styleAt(sampler.styles[place]);
      this.#styles[place] = style;
      this.#dealt[place] = this.evidence.handOf(place, sampler.cards, sampler.from(place));
      if (((place ^ me) & 1) === 0) continue;
      this.#ease = Math.max(this.#ease, style.ease);
      this.#threat += (2 * style.threat) / shape.places;
    }
    for (let at = 0; at < this.#luck.length; at++) this.#luck[at] = random.fraction();
  }

  /** Our chance of the game after `choice`. `undecided` is null on our turn, or else the set of places yet to answer. */
  judge(choice: Choice, undecided: number | null, pressFrom: number): number {
    const { table, rung, raisedBy } = this.evidence;
    const { me, noRaises, shape } = this.position;
    const them = (me & 1) ^ 1;
    this.#pressFrom = pressFrom;
    for (let place = 0; place < shape.places; place++) this.#hands[place] = this.#dealt[place] ?? 0;
    switch (choice) {
      case 'raise':
        return this.#ask(table, undecided === null ? rung : rung + 1, them, -1);
      case 'accept':
        return this.#play(table, rung + 1, them);
      case 'run':
        // In a special hand partners see the same cards, so they will agree.
        return this.#ask(table, rung, me & 1, noRaises ? 0 : (undecided ?? 0) & ~(1 << me));
      default:
        return this.#play(this.#lay(table, me, choice, false), rung, raisedBy);
    }
  }

  #play(start: Table, rung: number, raisedBy: number): number {
    const { me, noRaises, mayHide, showdown, shape } = this.position;
    let table = start;
    while (!isOver(table)) {
      const place = turnOf(table, shape.places);
      const team = place & 1;
      const hand = this.#hands[place] ?? 0;
      const trick = trickOf(table);
      const style = this.#styles[place] ?? styleAt(0);
      const hunch = this.instinct.hunch(table, place, hand);
      if (!noRaises && raisedBy !== team && rung + 1 < this.stakes.rungs && !(showdown && firstTrickTied(table))) {
        const raises =
          place === me
            ? this.#weRaise(rung, chanceOf(hunch)) || (trick >= this.#pressFrom && rung === 0)
            : this.#draw(place, LUCK.raise + trick) < raiseOdds(style, this.stakes, team, rung, chanceOf(hunch), false);
        if (raises) return this.#ask(table, rung, team ^ 1, -1);
      }
      if (place !== me && style.careless) {
        const whim = Math.floor(this.#draw(place, LUCK.card + trick) * 2 * sizeOf(hand));
        table = this.#lay(table, place, whim >> 1, mayHide && trick > 0 && (whim & 1) === 1);
      } else table = this.#lay(table, place, favourite(hunch), false);
    }
    return this.stakes.worth(takerOf(table), rung, this.#ease);
  }

  /** Those of `team` in the set `undecided` answer a raise above `rung`. One who stays binds the team. */
  #ask(table: Table, rung: number, team: number, undecided: number): number {
    const { me, mayCounter, shape } = this.position;
    const first = team + 2 * Math.floor((this.#draw(team, LUCK.haste) * shape.places) / 2);
    const counterOpen = mayCounter && rung + 2 < this.stakes.rungs;
    for (let step = 0; step < shape.places; step += 2) {
      const place = (first + step) % shape.places;
      if (((undecided >> place) & 1) === 0) continue;
      const chance = chanceOf(this.instinct.hunch(table, place, this.#hands[place] ?? 0));
      let counters: boolean;
      if (place === me) {
        if (!this.#weStay(rung, chance)) continue;
        counters = this.#weRaise(rung + 1, this.#discounted(chance));
      } else {
        const style = this.#styles[place] ?? styleAt(0);
        const stays = stayOdds(style, this.stakes, team, rung, chance);
        const draw = this.#draw(place, LUCK.answer + rung);
        if (draw >= stays) continue;
        counters = draw < stays * raiseOdds(style, this.stakes, team, rung + 1, chance, true);
      }
      return counters && counterOpen ? this.#ask(table, rung + 1, team ^ 1, -1) : this.#play(table, rung + 1, team ^ 1);
    }
    return this.stakes.worth(team ^ 1, rung, this.#ease);
  }

  #weRaise(rung: number, chance: number): boolean {
    const sure = chance === 1 ? 1 : chance - RAISE_MARGIN - this.#threat / 2;
    return this.#expected(rung + 1, sure) > this.#expected(rung, sure);
  }

  #weStay(rung: number, chance: number): boolean {
    return this.#expected(rung + 1, this.#discounted(chance)) >= this.#expected(rung, 0);
  }

  /** A raise against us says most about a hand that could go either way. */
  #discounted(chance: number): number {
    return Math.max(0, chance - this.#threat * 4 * chance * (1 - chance));
  }

  #expected(rung: number, chance: number): number {
    const us = this.position.me & 1;
    return (
      chance * this.stakes.worth(us, rung, this.#ease) + (1 - chance) * this.stakes.worth(us ^ 1, rung, this.#ease)
    );
  }

  #lay(table: Table, place: number, at: number, faceDown: boolean): Table {
    const hand = this.#hands[place] ?? 0;
    this.#hands[place] = without(hand, at);
    return lay(this.position.shape, table, faceDown ? 0 : levelAt(hand, at));
  }

  #draw(place: number, purpose: number): number {
    return this.#luck[place * LUCK.size + purpose] ?? 0;
  }
}
