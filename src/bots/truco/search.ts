import { makeDeck, strength } from '../../games/cards.js';
import type { Card } from '../../games/game.js';
import { seatAfter, seatsFrom } from '../../games/seat-order.js';
import type { TrucoMove, TrucoView } from '../../games/truco/index.js';
import { TRUCO_MODES } from '../../games/truco/rules.js';
import type { Bot } from '../bot.js';
import { memoized } from '../search/memo.js';
import { trucoHeuristic } from './heuristic.js';
import type { Position, Word } from './position.js';
import { Thinking } from './thinking.js';

/** `search` for one seat of Brazilian truco. */
export function trucoSearch(): Bot<TrucoView, TrucoMove> {
  const thinking = new Thinking();
  return (view, moves, random) => {
    if (view.blind) return trucoHeuristic(view, moves, random);
    const position = trucoPosition(view);
    const undecided = view.question && view.waiting.map((seat) => position.seats.indexOf(seat));
    const decision = thinking.decide(
      position,
      { undecided, mayRaise: moves.some(({ type }) => type === 'raise') },
      random,
    );
    // A beaten card goes face down where it may: shown, it would only help the opponents count.
    const fitting =
      typeof decision === 'string'
        ? moves.filter(({ type }) => type === decision)
        : moves.filter(
            (move) => move.type === 'play' && move.slot === decision.slot && (decision.isBeaten || !move.faceDown),
          );
    return fitting.at(-1) ?? trucoHeuristic(view, moves, random);
  };
}

const rankedDeck = memoized(
  ({ game, vira }: TrucoView) => `${game}/${vira}`,
  (view): Pick<Position, 'deck' | 'levels'> => {
    const power = (card: Card): number => strength(card, view);
    const deck = makeDeck(view.ranks).sort((a, b) => power(a) - power(b));
    const powers = [...new Set(deck.map(power))];
    return { deck, levels: deck.map((card) => 1 + powers.indexOf(power(card))) };
  },
);

export function trucoPosition(view: TrucoView): Position {
  const seats = seatsFrom(view.seats, seatAfter(view.seats, view.dealer));
  const mode = TRUCO_MODES.find(({ name }) => name === view.game);
  return {
    id: String(view.handNumber),
    shape: { places: seats.length, tiesFavourMano: false, senior: seats.indexOf(view.seats[0] ?? 0) },
    seats,
    me: seats.indexOf(view.seat),
    ...rankedDeck(view),
    vira: view.vira,
    hands: seats.map((seat) => view.hands[seat] ?? []),
    plays: [...view.tricks.flatMap(({ plays }) => plays), ...view.trick],
    words: view.calls.flatMap(({ event, seat }): Word[] =>
      event === 'give_up' ? [] : [{ said: event, place: seats.indexOf(seat), team: seats.indexOf(seat) % 2 }],
    ),
    lacking: seats.slice(0, 2).map((seat) => view.rules.target - (view.score[seat] ?? 0)),
    stakes: view.ladder.stakes,
    specialHand: mode?.specialHand ?? false,
    noRaises: view.special.length > 0,
    mayCounter: view.rules.counterRaise,
    mayHide: mode?.faceDown ?? false,
    showdown: view.showdown,
  };
}
