// A view of Brazilian truco in the terms that the bots of both trucos share.

import type { Signal, Whisper } from '../../../bots/bot.js';
import { memoized } from '../../../bots/search/memo.js';
import type { Card } from '../../../core/table/game.js';
import { seatAfter, seatsFrom } from '../../../core/table/seat-order.js';
import { listening, type Option, type Position, type Word } from '../../shared/bots/position.js';
import { undominated } from '../../shared/bots/sensible.js';
import { obeying, signalOf } from '../../shared/bots/signals.js';
import { levelsOf } from '../../shared/bots/tricks.js';
import { makeDeck, strength } from '../../shared/rules/cards.js';
import type { TrucoMove, TrucoView } from '../rules/index.js';
import { TRUCO_MODES } from '../rules/rules.js';

type Whispers = readonly Whisper<TrucoView>[];

export const trucoPosition = (view: TrucoView, whispers: Whispers = []): Position =>
  listening(positionOf, view, whispers);

export function trucoOptions(view: TrucoView, moves: readonly TrucoMove[]): Option<TrucoMove>[] {
  return moves.map((move) => {
    if (move.type !== 'play') return { move, does: move.type };
    const card = view.hand.find(({ slot }) => slot === move.slot)?.card ?? null;
    return { move, does: { card, faceDown: move.faceDown ?? false } };
  });
}

export function trucoSensible(view: TrucoView, moves: readonly TrucoMove[], whispers?: Whispers): TrucoMove[] {
  const position = trucoPosition(view, whispers);
  return obeying(position, undominated(position, trucoOptions(view, moves))).map(({ move }) => move);
}

/** In a special hand the partners who decide see each other's cards, and need no signal. */
export function trucoSignal(view: TrucoView): Signal | undefined {
  const isDue = view.waiting.length > 0 && view.hand.length === 3 && !view.special.includes(view.seat);
  return isDue || (view.special.length === view.seats.length && view.phase === 'play')
    ? signalOf(positionOf(view))
    : undefined;
}

const rankedDeck = memoized(
  ({ game, vira }: TrucoView) => `${game}/${vira}`,
  (view): Pick<Position, 'deck' | 'levels'> => {
    const power = (card: Card): number => strength(card, view);
    const deck = makeDeck(view.ranks).sort((a, b) => power(a) - power(b));
    return { deck, levels: levelsOf(deck.map(power)) };
  },
);

function positionOf(view: TrucoView): Position {
  const seats = seatsFrom(view.seats, seatAfter(view.seats, view.dealer));
  const mode = TRUCO_MODES.find(({ name }) => name === view.game);
  const { partner } = view;
  const { deck, levels } = rankedDeck(view);
  return {
    id: String(view.handNumber),
    shape: { places: seats.length, tiesFavourMano: false, senior: seats.indexOf(view.seats[0] ?? 0) },
    seats,
    me: seats.indexOf(view.seat),
    deck,
    levels,
    vira: view.vira,
    hands: seats.map((seat) => view.hands[seat] ?? []),
    plays: [...view.tricks.flatMap(({ plays }) => plays), ...view.trick],
    words: view.calls.flatMap(({ event, seat }): Word[] =>
      event === 'give_up' ? [] : [{ said: event, place: seats.indexOf(seat), team: seats.indexOf(seat) % 2 }],
    ),
    rung: view.ladder.stakes.indexOf(view.stake),
    undecided: view.question && view.waiting.map((seat) => seats.indexOf(seat)),
    partners: partner !== null && view.playedBy[partner] === partner ? [partner] : [],
    signals: [],
    hasManilhas: true,
    lacking: seats.slice(0, 2).map((seat) => view.rules.target - (view.score[seat] ?? 0)),
    stakes: view.ladder.stakes,
    specialHand: mode?.specialHand ?? false,
    noRaises: view.special.length > 0,
    mayCounter: view.rules.counterRaise,
    mayHide: mode?.faceDown ?? false,
    showdown: view.showdown,
  };
}
