// Partners' signals in any truco: which one a hand deserves, what one says of the cards, and what one asks us to do.

import type { Signal } from '../../../bots/bot.js';
import type { Random } from '../../../core/random.js';
import type { Card, Seat } from '../../../core/table/game.js';
import { knownHand, levelOf, type Option, type Position, tableOf } from './position.js';
import {
  type Hand,
  LOWEST_MANILHA,
  levelAt,
  shownManilhas,
  sizeOf,
  type Table,
  THREE,
  TWO,
  teamLeads,
  withCard,
  ZAP,
} from './tricks.js';

/** How much less likely a signal is from a hand that only nearly fits it, and from one that belies it. */
const ODDS = { loose: 0.15, false: 0.01 };

/** A signal that so many guesses do not fit is taken for a slip. */
const MOST_TRIES = 30;

const highestIn = (hand: Hand): number => levelAt(hand, Math.max(0, sizeOf(hand) - 1));

/** The one signal that fits these cards best. Only Brazilian truco has one for a manilha. */
function signalFor(hand: Hand, { hasManilhas }: Position): string {
  const highest = highestIn(hand);
  if (highest === ZAP) return '#best';
  if (highest >= LOWEST_MANILHA && hasManilhas) return '#manilha';
  return highest >= THREE || (sizeOf(hand) > 1 && levelAt(hand, sizeOf(hand) - 2) === TWO) ? '#good' : '#nothing';
}

/**
 * What we tell our partners of a hand that has just been dealt. It is one signal in every hand, since the opponents
 * see that something was sent. `instead` replaces any but `#best`.
 */
export function signalOf(position: Position, instead?: string): Signal | undefined {
  const hand = knownHand(position, position.me);
  if (sizeOf(hand) < 3 || position.partners.length === 0) return undefined;
  const text = signalFor(hand, position);
  return { hand: position.id, text: text === '#best' ? text : (instead ?? text), to: position.partners };
}

/**
 * The odds of the signals that `place` gave while it had this many cards, if they were these. People use the words more
 * loosely than `signalFor` does, and may give several.
 */
export function signalOdds(position: Position, place: number, hand: Hand): number {
  let odds = 1;
  for (const { place: from, text, held, at } of position.signals) {
    if (from !== place || held !== sizeOf(hand) || text === signalFor(hand, position)) continue;
    odds *= looseOdds(text, highestIn(hand), tableOf(position, at));
  }
  return odds;
}

function looseOdds(text: string, highest: number, table: Table): number {
  switch (text) {
    case '#best':
      return highest === bestLeft(table) ? 1 : highest >= LOWEST_MANILHA ? 3 * ODDS.false : ODDS.false / 3;
    case '#manilha':
      return highest >= LOWEST_MANILHA ? ODDS.loose : ODDS.false / 3;
    case '#good':
      return highest >= TWO ? ODDS.loose : ODDS.false;
    case '#nothing':
      return highest < LOWEST_MANILHA ? ODDS.loose / 3 : ODDS.false;
    case '#mine':
    case '#raise':
      return highest >= THREE ? 1 : highest === TWO ? 2 * ODDS.loose : ODDS.loose / 3;
    default:
      return 1;
  }
}

/** Calls `guess`, which fills in each seat's unplayed cards, until they fit what the partners have signalled. */
export function heeding<Guess extends ReadonlyMap<Seat, readonly { readonly card: Card }[]>>(
  position: Position,
  random: Random,
  guess: () => Guess,
): Guess {
  const oddsAt = (place: number, guessed: Guess): number => {
    const seat = position.seats[place] ?? 0;
    let hand = (guessed.get(seat) ?? []).reduce((held, { card }) => withCard(held, levelOf(position, card)), 0);
    let odds = signalOdds(position, place, hand);
    for (const { card } of position.plays.filter((play) => play.seat === seat).reverse()) {
      hand = withCard(hand, Math.max(1, levelOf(position, card)));
      odds *= signalOdds(position, place, hand);
    }
    return odds;
  };
  const senders = [...new Set(position.signals.map(({ place }) => place))];
  for (let tries = 1; ; tries++) {
    const guessed = guess();
    if (tries === MOST_TRIES || senders.every((place) => random.fraction() < oddsAt(place, guessed))) return guessed;
  }
}

/** The highest level that has not been shown. */
const bestLeft = (table: Table): number => THREE + 32 - Math.clz32(~shownManilhas(table) & 15);

/** The options that do as a partner has asked, or all of them if it asks nothing that can be done. */
export function obeying<Move>(position: Position, options: readonly Option<Move>[]): readonly Option<Move>[] {
  const order = position.signals.findLast(({ text }) => text === '#raise' || text === '#mine');
  if (!order) return options;
  const only = (does: string): Option<Move>[] => options.filter((option) => option.does === does);
  let wanted: Option<Move>[] = [];
  if (order.text === '#raise') {
    // It stands until somebody raises. If the opponents are first, or a raise may not answer theirs, we stay in.
    const since = position.words.filter(({ said }) => said === 'raise').slice(order.raises);
    if (since.length === 0) wanted = only('raise');
    if (wanted.length === 0 && since.every(({ team }) => team !== (position.me & 1))) wanted = only('accept');
  } else if (position.undecided) {
    // A run is only our own word, so it leaves the answer to a partner who has yet to give one.
    if (position.undecided.includes(order.place) && position.hands[order.place]?.length === order.held) {
      wanted = only('run');
    }
  } else if (isLeftTo(position, order.place, order.held, order.at)) {
    const level = ({ does }: Option<Move>): number =>
      typeof does === 'string' ? Infinity : levelOf(position, does.card);
    const lowest = Math.min(...options.map(level));
    wanted = options.filter((option) => lowest < Infinity && level(option) === lowest);
  }
  return wanted.length > 0 ? wanted : options;
}

/** "Leave it to me" holds until its sender has laid a card, and for the rest of that trick while our team leads it. */
function isLeftTo(position: Position, place: number, held: number, at: number): boolean {
  const { plays, shape, seats, hands, me } = position;
  const trickStart = plays.length - (plays.length % shape.places);
  const laidAt = plays.findLastIndex(({ seat }) => seat === seats[place]);
  const hasLaidSince = (hands[place]?.length ?? 0) < held;
  if (laidAt < trickStart) return !hasLaidSince;
  return teamLeads(tableOf(position), me & 1) && (at >= trickStart || hands[place]?.length === held - 1);
}
