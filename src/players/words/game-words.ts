import type { Card, Seat, Slot } from '../../games/game.js';
import type { Move } from '../../games/index.js';
import type { Face } from './cards.js';
import type { Signal } from './signals.js';

/** A legal move, as a person meets it. */
export interface Choice {
  readonly move: Move;
  readonly label: string;
  /** What to press or type. Two raises in a row never share one, so a doubled key raises once. */
  readonly key: string;
  /** What else may be typed for it. */
  readonly words: readonly string[];
  /** The card that it plays. */
  readonly slot?: Slot;
  readonly faceDown?: boolean;
}

export interface Prompt {
  readonly question: string;
  /** What to weigh before answering. */
  readonly details: readonly string[];
  /** Cards first, in the order of the hand. */
  readonly choices: readonly Choice[];
  /** A declaration with one truthful answer, which a screen gives without asking. */
  readonly forced?: Move | undefined;
  /** For a game whose moves are spelt out, not picked from a list: a move, or why the line is none. */
  readonly read?: (line: string) => Move | string;
}

export interface HandCard {
  readonly slot: Slot;
  /** Null if the viewer may not see it. */
  readonly face: Face | null;
}

/** One view in words. Every family of games gives these, and screens need know no more of it. */
export interface GameWords {
  /** The state of the game in a few short items, the most important first. */
  readonly facts: readonly string[];
  /** What only this seat knows of its hand. */
  readonly secrets: readonly string[];
  /** Who is to move. */
  readonly waiting: readonly Seat[];
  readonly partners: readonly Seat[];
  /** The seats that play no more. */
  readonly out: readonly Seat[];
  readonly signals: readonly Signal[];
  /** One or two short items. */
  seatFacts(seat: Seat): string[];
  prompt(moves: readonly Move[]): Prompt;
  /** A short paragraph each. */
  rules(): string[];
}

export interface CardWords extends GameWords {
  /** Its faces have captions, and need wider cards. */
  readonly captioned?: boolean;
  /** A seat's unplayed cards, weakest first. */
  hand(seat: Seat): HandCard[];
  face(card: Card): Face;
}
