import type { z } from 'zod';
import type { Texts } from '../language.js';

/** A place in the game: the id of a `players` entry in config.json. */
export type Seat = number;
/** A position in the shuffled deck. */
export type Slot = number;
/** A card's written form, such as `3c`: at most 16 ASCII characters, unique in its deck. */
export type Card = string;
/** The cards that one seat can read, by slot. */
export type Known = ReadonlyMap<Slot, Card>;

/** A move or an announcement: plain JSON that goes on the wire, so it names slots and never a hidden card. */
export interface Act {
  readonly type: string;
}

/** Something that happened in the game, for every player to hear. Plain JSON. */
export interface Happening {
  readonly event: string;
}

/** What a game needs next. */
export type Need =
  /** Shuffle `deck`, and let `readers[slot]` read each slot. A slot with no reader stays hidden until opened. */
  | { kind: 'deal'; deck: readonly Card[]; readers: readonly (readonly Seat[])[] }
  /** Let more seats read some dealt slots. */
  | { kind: 'show'; shows: readonly { slot: Slot; to: readonly Seat[] }[] }
  /** Turn dealt slots face up. One that follows a move travels in the move's own entry. */
  | { kind: 'open'; slots: readonly Slot[] }
  /** Draw one shared random integer in [0, bound) for each bound. */
  | { kind: 'draw'; bounds: readonly number[] }
  /** Any one of these seats moves. */
  | { kind: 'move'; seats: readonly Seat[] }
  /** The dealer must announce exactly this. */
  | { kind: 'announce'; announcement: Act }
  /** Opened cards prove that a seat lied. `reason` is English; screens show `words` instead, if there are any. */
  | { kind: 'cheat'; seat: Seat; reason: string; words?: Texts }
  | { kind: 'over'; winners: readonly Seat[] };

/** The answer to a `Need`, or a departure, which may come at any point before the game is over. */
export type Input<Move extends Act = Act> =
  | { kind: 'dealt' }
  | { kind: 'shown' }
  | { kind: 'opened'; cards: Known }
  | { kind: 'drawn'; values: readonly number[] }
  | { kind: 'move'; seat: Seat; move: Move }
  | { kind: 'announced' }
  /** The node `seat` is gone with its keys: a hand that it was dealt into can never be opened. */
  | { kind: 'leave'; seat: Seat; reason: 'left' | 'absent' };

export interface Setup<Rules> {
  /** In ring order. */
  readonly seats: readonly Seat[];
  readonly dealer: Seat;
  readonly rules: Rules;
}

/** All that a player, bot or screen gets: the public state and the cards that `seat` can read. Plain JSON. */
export interface SeatView {
  /** The family of games, which picks the bot and the board. */
  readonly kind: string;
  /** The `--game` name. */
  readonly game: string;
  readonly seat: Seat;
  readonly seats: readonly Seat[];
  readonly dealer: Seat;
}

export interface Step<State, Event extends Happening = Happening> {
  readonly state: State;
  readonly events: readonly Event[];
}

/**
 * The rules of one game. State is public and is never changed in place: every node holds the same one,
 * and screens keep old ones.
 */
export interface Game<
  State = unknown,
  Move extends Act = Act,
  View extends SeatView = SeatView,
  Event extends Happening = Happening,
  Rules = unknown,
> {
  readonly name: string;
  /** One line, for `--help`. */
  readonly summary: string;
  readonly seatCounts: readonly number[];
  /** How many `anel play` and the arena seat when nobody says. Default: the count nearest to four. */
  readonly usualSeats?: number;
  /** Alternate seats are partners. */
  readonly teams?: boolean;
  /** No view ever holds a secret, so two seats may share one page. */
  readonly inPlainSight?: boolean;
  /** A strict object of house rules, each with a default and a description. Its output parses again to itself. */
  readonly rules: z.ZodType<Rules>;
  start(setup: Setup<Rules>): State;
  need(state: State): Need;
  /** The seat that holds the baton. Someone plays it, unless the game is over. */
  dealer(state: State): Seat;
  /** The node that plays `seat`: its own, another's stand-in, or null once the seat is out. */
  playedBy(state: State, seat: Seat): Seat | null;
  /**
   * The seat's legal moves; none unless `need` names it. Every node checks a move against the list without
   * `known`. With it, claims that the seat's own cards would disprove are left out.
   */
  moves(state: State, seat: Seat, known?: Known): readonly Move[];
  /** True of such a claim. The audit checks each against the cards, so that a lie that was never opened does not pay. */
  isClaim?(move: Move): boolean;
  /** The caller has checked that `input` answers `need`, and that a move is one of `moves`. */
  apply(state: State, input: Input<Move>): Step<State, Event>;
  view(state: State, seat: Seat, known: Known): View;
}

export function usualSeats({ usualSeats: usual, seatCounts }: Game): number {
  return usual ?? seatCounts.reduce((best, count) => (Math.abs(count - 4) < Math.abs(best - 4) ? count : best));
}
