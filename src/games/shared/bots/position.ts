import type { Whisper } from '../../../bots/bot.js';
import type { Card, Seat } from '../../../core/table/game.js';
import type { HeldCard, PlayedCard } from '../rules/cards.js';
import { FRESH_TABLE, type Hand, lay, type Shape, type Table, withCard } from './tricks.js';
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

/** A partner's whisper in this hand. */
export interface HeardSignal {
  readonly place: number;
  readonly text: string;
  /** As it came: the number of cards that its sender held, of cards laid, and of raises made. */
  readonly held: number;
  readonly at: number;
  readonly raises: number;
}

/** A legal move, and what it does to the tricks or the stake. */
export interface Option<Move> {
  readonly move: Move;
  readonly does: Word['said'] | 'give_up' | { readonly card: Card | null; readonly faceDown: boolean };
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
  /** The accepted place on the ladder, from 0. */
  readonly rung: number;
  /** The places yet to answer the open raise or special hand, if there is one. */
  readonly undecided: readonly number[] | null;
  /** Those of our team who are there to be whispered to. */
  readonly partners: readonly Seat[];
  readonly signals: readonly HeardSignal[];
  /** The players call the four best cards manilhas, and have a signal for one. */
  readonly hasManilhas: boolean;
  /** By team, the points still needed. */
  readonly lacking: readonly number[];
  /** This is a special hand. */
  readonly noRaises: boolean;
  readonly mayCounter: boolean;
  readonly mayHide: boolean;
  /** A tied first trick ends the betting. */
  readonly showdown: boolean;
  /** Like `HiddenCards.weigh`, for what else a place has let on. It is given the place's unseen cards, as places in `deck`. */
  hint?(place: number, cards: Int8Array, from: number, odds: Float64Array): void;
}

export function levelOf({ deck, levels }: Position, card: Card | null): number {
  return card === null ? 0 : (levels[deck.indexOf(card)] ?? 0);
}

/** The unplayed cards of a place that we can see. */
export function knownHand(position: Position, place: number): Hand {
  const held = position.hands[place] ?? [];
  return held.reduce((hand, { card }) => (card === null ? hand : withCard(hand, levelOf(position, card))), 0);
}

/** The cards whose place we do not know, as places in `deck`. */
export function unseenIn({ deck, hands, plays, vira }: Position): number[] {
  const seen = new Set([vira]);
  for (const cards of [plays, ...hands]) for (const { card } of cards) seen.add(card);
  return [...deck.keys()].filter((index) => !seen.has(deck[index] ?? null));
}

/** The table once that many cards had been laid. */
export function tableOf(position: Position, laid = position.plays.length): Table {
  const plays = position.plays.slice(0, laid);
  return plays.reduce((table, { card }) => lay(position.shape, table, levelOf(position, card)), FRESH_TABLE);
}

/** The position of `view`, with what partners have whispered in its hand. */
export function listening<View>(
  positionOf: (view: View) => Position,
  view: View,
  whispers: readonly Whisper<View>[],
): Position {
  const now = positionOf(view);
  const signals = whispers.flatMap(({ seat, text, view: then }): HeardSignal[] => {
    const { id, hands, plays, words } = positionOf(then);
    if (id !== now.id || !now.partners.includes(seat)) return [];
    const place = now.seats.indexOf(seat);
    const raises = words.filter(({ said }) => said === 'raise').length;
    return [{ place, text, held: hands[place]?.length ?? 0, at: plays.length, raises }];
  });
  return { ...now, signals };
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
