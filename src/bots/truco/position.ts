import type { HeldCard, PlayedCard } from '../../games/cards.js';
import type { Card, Seat } from '../../games/game.js';
import type { Shape } from './tricks.js';
import type { Scoring } from './worth.js';

/** Something said about the stake. A raise that answers a raise accepts it too. */
export interface Word {
  readonly said: 'raise' | 'accept' | 'run';
  readonly team: number;
  /** Null where the view does not tell which of the team spoke. */
  readonly place: number | null;
}

/** A word, with the number of cards that had been laid when it was said. */
export interface TimedWord extends Word {
  readonly at: number;
}

/** One seat's view of a hand of any truco, in the search's terms. */
export interface Position extends Scoring {
  /** Differs from one hand to the next. */
  readonly id: string;
  readonly shape: Shape;
  /** By place: from the hand's first leader. */
  readonly seats: readonly Seat[];
  readonly me: number;
  /** Every card, lowest first; `levels` has the level of each. */
  readonly deck: readonly Card[];
  readonly levels: readonly number[];
  readonly vira: Card | null;
  /** By place, the unplayed cards. */
  readonly hands: readonly (readonly HeldCard[])[];
  readonly plays: readonly PlayedCard[];
  readonly words: readonly Word[];
  /** By team, the points still needed. */
  readonly lacking: readonly number[];
  /** This is a special hand. */
  readonly noRaises: boolean;
  readonly mayCounter: boolean;
  readonly mayHide: boolean;
  /** A tied first trick ends the betting. */
  readonly showdown: boolean;
  /** Like `Doubt.weigh`, for what else a place has let on. It is given the place's unseen cards, as places in `deck`. */
  hint?(place: number, cards: Int8Array, from: number, odds: Float64Array): void;
}

export function levelOf({ deck, levels }: Position, card: Card | null): number {
  return card === null ? 0 : (levels[deck.indexOf(card)] ?? 0);
}

/**
 * A view does not say when a word was said. Those `known` from earlier turns keep their time; a new raise is put at
 * its speaker's latest turn, and an answer with its question.
 */
export function timeWords({ seats, plays, words }: Position, onTurn: number, known: readonly TimedWord[]): TimedWord[] {
  const turns = [...plays.map(({ seat }) => seats.indexOf(seat)), onTurn];
  const timed = known.slice(0, words.length);
  for (const word of words.slice(timed.length)) {
    const last = timed.at(-1);
    const opens = word.said === 'raise' && (last === undefined || last.said === 'accept');
    const turn = turns.findLastIndex((place) => (word.place === null ? place % 2 === word.team : place === word.place));
    timed.push({ ...word, at: Math.max(last?.at ?? 0, opens ? turn : 0) });
  }
  return timed;
}
