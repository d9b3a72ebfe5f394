import type { Card, Seat, SeatView } from '../../core/table/game.js';
import { seatsFrom } from '../../core/table/seat-order.js';
import type { Face } from '../words/cards.js';
import type { CardWords, HandCard, Plays, TrickMark } from '../words/game-words.js';
import type { Voice } from '../words/voice.js';

/** What the card tables read from a view. The rest they get in words. */
export interface CardView extends SeatView {
  readonly phase: string;
  readonly trick: Plays;
  readonly tricks: readonly { readonly plays: Plays; readonly winner: Seat | null }[];
  readonly vira?: Card | null;
  readonly manilhas?: readonly Card[];
}

export interface SeatScene {
  readonly seat: Seat;
  readonly name: string;
  readonly facts: readonly string[];
  readonly hand: readonly HandCard[];
  /** Its card in the trick: null if face down, undefined if it has played none. */
  readonly played: Face | null | undefined;
  /** How that card stands in the trick so far. */
  readonly mark: TrickMark | undefined;
  /** What it has won in this hand apart from tricks, such as `envido 31`. */
  readonly badge: string | undefined;
  readonly tookTrick: boolean;
  readonly dealer: boolean;
  readonly toMove: boolean;
  readonly partner: boolean;
  readonly out: boolean;
}

/** What lies on the table of any card game. */
export interface CardScene {
  /** In ring order, from the viewer's own. */
  readonly seats: readonly SeatScene[];
  /** The seats that have played in the trick, in the order that they did. */
  readonly trick: readonly SeatScene[];
  /** The trick is over, and only lies there to be read. */
  readonly finished: boolean;
  readonly vira: Face | null;
  /** Weakest first. */
  readonly manilhas: readonly Face[];
  readonly secrets: readonly string[];
}

interface SceneOptions {
  /** Until the next card, the last trick stays on the table. */
  lingering?: boolean;
  /** Hide all that not every seat may see. */
  covered?: boolean;
}

export function cardScene(
  view: CardView,
  words: CardWords,
  voice: Voice,
  { lingering, covered }: SceneOptions = {},
): CardScene {
  const last = lingering && view.trick.length === 0 ? view.tricks.at(-1) : undefined;
  const plays = last?.plays ?? view.trick;
  const marks = words.trickMarks(plays);
  const seats = seatsFrom(view.seats, view.seat).map((seat): SeatScene => {
    const card = plays.find((play) => play.seat === seat)?.card;
    return {
      seat,
      name: voice.name(seat),
      facts: words.seatFacts(seat),
      hand: words.hand(seat).map((held) => (covered ? { ...held, face: null } : held)),
      played: card === null || card === undefined ? card : words.face(card),
      mark: marks.get(seat),
      badge: words.badge?.(seat),
      tookTrick: last?.winner === seat,
      dealer: seat === view.dealer && view.phase !== 'over',
      toMove: words.waiting.includes(seat),
      partner: words.partners?.includes(seat) ?? false,
      out: words.out.includes(seat),
    };
  });
  return {
    seats,
    trick: plays.flatMap((play) => seats.filter(({ seat }) => seat === play.seat)),
    finished: last !== undefined,
    vira: view.vira ? words.face(view.vira) : null,
    manilhas: view.manilhas?.map(words.face) ?? [],
    secrets: covered ? [] : (words.secrets ?? []),
  };
}
