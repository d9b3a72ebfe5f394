import type { Act, Card, Game, Happening, Seat, SeatView, Slot } from '../../core/table/game.js';
import type { Face } from './cards.js';
import type { Signal } from './signals.js';
import type { Voice } from './voice.js';

/** Begins the key of a choice that plays its card face down. */
export const FACE_DOWN_KEY = 'f';

/** A legal move, as a person meets it. */
export interface Choice {
  readonly move: Act;
  readonly label: string;
  /** What to press or type. Two raises in a row never share one, so a doubled key raises once. */
  readonly key: string;
  /** What else may be typed for it. */
  readonly words: readonly string[];
  /** The card that it plays. */
  readonly slot?: Slot;
  readonly faceDown?: boolean;
  /** It takes up a bet, or backs out of one. The two must never look alike. */
  readonly tone?: 'accepts' | 'declines' | undefined;
}

export interface Prompt {
  readonly question: string;
  /** What to weigh before answering. */
  readonly details: readonly string[];
  /** Cards first, in the order of the hand. */
  readonly choices: readonly Choice[];
  /** A move that is no choice, such as a card on the forehead, which a screen gives without asking. */
  readonly forced?: Act | undefined;
  /** For a game whose moves are spelt out, not picked from a list: a move, or why the line is none. */
  readonly read?: (line: string) => Act | string;
}

export interface HandCard {
  readonly slot: Slot;
  /** Null if the viewer may not see it. */
  readonly face: Face | null;
}

export type Plays = readonly { readonly seat: Seat; readonly card: Card | null }[];

/** `winning`: it takes the trick, unless a later card beats it. `tied`: it shares the top. `cancelled`: it cannot win. */
export type TrickMark = 'winning' | 'tied' | 'cancelled';

/** One thing that a newcomer must know. */
export interface Lesson {
  readonly title: string;
  readonly text: string;
  /** Cards that show it, in a row. */
  readonly cards?: readonly { readonly face: Face; readonly caption?: string; readonly mark?: TrickMark | undefined }[];
  /** For a game with no cards: the pieces that it speaks of, by the names that its boards know. */
  readonly pieces?: readonly string[];
}

/** How a hand went: a small table, and why. */
export interface Summary {
  readonly title: string;
  /** The headings of each row's cells. */
  readonly columns: readonly string[];
  readonly rows: readonly {
    readonly name: string;
    readonly cells: readonly string[];
    readonly tone?: 'good' | 'bad' | undefined;
  }[];
  readonly notes: readonly string[];
}

/** One view in words. Screens need know no more of it. */
export interface GameWords<Move extends Act = Act> {
  /** The state of the game in a few short items, the most important first. */
  readonly facts: readonly string[];
  /** Who is to move. */
  readonly waiting: readonly Seat[];
  readonly shuffling?: boolean;
  readonly partners?: readonly Seat[];
  readonly signals?: readonly Signal[];
  prompt(moves: readonly Move[]): Prompt;
  /** A short paragraph each. */
  rules(): string[];
  /** For someone who has never played: a few lessons, to be read before the rules. */
  guide?(): Lesson[];
}

export interface CardWords<Move extends Act = Act> extends GameWords<Move> {
  /** What only this seat knows of its hand. */
  readonly secrets?: readonly string[];
  /** The seats that play no more. */
  readonly out: readonly Seat[];
  /** Its faces have captions, and need wider cards. */
  readonly captioned?: boolean;
  /** One or two short items. */
  seatFacts(seat: Seat): string[];
  /** A seat's unplayed cards, weakest first. */
  hand(seat: Seat): HandCard[];
  face(card: Card): Face;
  /** By seat, for a trick that may be unfinished. A card that is merely beaten has none. */
  trickMarks(plays: Plays): ReadonlyMap<Seat, TrickMark>;
  /** What a seat has won in this hand apart from tricks, in a word or two. */
  badge?(seat: Seat): string | undefined;
}

/** How the screens present one kind of event. */
export interface EventStyle {
  /** How long it stays on a screen before the next is shown, however fast the others play. */
  readonly holdMs?: number;
  /** It changes the game, so its sentence stays on the screen as a notice, whatever follows. */
  readonly news?: boolean;
  /** The lab tells it on the projector, so it must be something that the whole table sees. */
  readonly headline?: boolean;
  /** It adds a card to the trick, or ends the trick, which then lies on the table until the next card. */
  readonly trick?: 'grows' | 'ends';
  /** If it comes right after that event, the table is still drawn as it was then. */
  readonly keepsViewOf?: string;
}

/** What a seat says aloud with an event, in a word or two, to show beside it. */
export interface Exclamation {
  readonly seat: Seat;
  readonly says: string;
}

/** The part of a game's manifest that puts it into words. */
export interface Wording<
  View extends SeatView = SeatView,
  Move extends Act = Act,
  Event extends Happening = Happening,
> {
  /** The `kind` of its views. */
  readonly kind: View['kind'];
  readonly games: readonly Game[];
  readonly events: Readonly<Record<Event['event'], EventStyle>>;
  words(view: View, voice: Voice): GameWords<Move>;
  /** One sentence for an event, given the view just after it. */
  narrate(event: Event, voice: Voice, view: View): string;
  /** The sentence for the table's `hand` event. */
  narrateHand?(view: View, voice: Voice): string;
  /** For the event that settles a hand, given the views after and before it. */
  summarize?(event: Event, voice: Voice, view: View, before: View): Summary | undefined;
  exclaim?(event: Event, voice: Voice): Exclamation | undefined;
  /** The table as lines that read well aloud, for the plain prompt. `covered`: with no secret in them. */
  text(view: View, voice: Voice, covered: boolean): string[];
}
