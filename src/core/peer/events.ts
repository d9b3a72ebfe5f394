/** What a peer tells the outside: the events of `--json`, which screens and bots hear too. */

import type { Reason } from '../reasons.js';
import type { Act, Seat, SeatView } from '../table/game.js';
import type { TableEvent, TableSettings } from '../table/index.js';

export { MAX_CHAT_LENGTH } from '../table/events.js';
export type { TableSettings };

/** What a table gains by being guarded. docs/security.md explains each. */
export const PROTECTIONS = ['authenticated_frames', 'promised_rings', 'majority_forfeits'] as const;
export type Protection = (typeof PROTECTIONS)[number];

export interface TurnEvent {
  event: 'turn';
  /** Names this turn in its answer, so that a late or doubled answer moves nothing. */
  turn: number;
  /** This node's own seat, or one for which it runs a stand-in. */
  seat: Seat;
  view: SeatView;
  moves: readonly Act[];
}

export type PeerEvent =
  | TableEvent
  | TurnEvent
  /** Before the first ring: who has not answered yet. Sent when the list changes. */
  | { event: 'waiting'; for: Seat[] }
  /** Another node's settings differ; each difference reads like `rules.lives: 5 here, 3 there`. */
  | { event: 'disagreement'; seat: Seat; differences: string[]; causes: Reason[] }
  /** This node knows its game. `resumed`: from its journal, whose events are not told again. */
  | { event: 'start'; seat: Seat; gameId: string; settings: TableSettings; resumed: boolean }
  /** These seats run the first release, so this `fair` table lacks some protections. It follows `start`. */
  | { event: 'weakened'; seats: Seat[]; missing: readonly Protection[] }
  /** The turn needs no answer any more: a partner answered, or the hand is void. */
  | { event: 'turn_over'; turn: number; seat: Seat }
  /** This node's card or text came back round the ring, so every member holds it. */
  | { event: 'ack_play'; seat: Seat }
  | { event: 'ack_chat'; seat: Seat }
  /** The token was lost or a member fell silent. A `ring` or a `stalled` follows. */
  | { event: 'relinking' }
  /**
   * No ring forms: too few voters answer (`silent`), or they do and the `token` does not get round. The node gives up
   * in `giveUpMs`. Sent when the list changes.
   */
  | { event: 'stalled'; for: Seat[]; why: 'silent' | 'token'; giveUpMs: number }
  /**
   * Nothing has moved for about nine seconds, and no stall is known: this node waits for an `answer`, for the `token` or
   * for agreement on a `ring`. Repeated while it lasts. `roundTripMs` is that of the slowest link.
   */
  | { event: 'delayed'; for: Seat[]; why: 'answer' | 'token' | 'ring'; roundTripMs: number }
  /** This node's network keeps breaking the ring, so it leaves the ring to the others until that mends. */
  | { event: 'sitting_out'; why: 'flapping' | 'unreachable' }
  /** That seat has played another history of this game, since one of the two was started from an old journal. */
  | { event: 'forked'; seat: Seat }
  /** A seat is off the ring, and is forfeited unless it returns within `graceMs`. */
  | { event: 'absent'; seat: Seat; graceMs: number }
  | { event: 'returned'; seat: Seat }
  /** Datagrams from `from` do not reach `to`, and now go through `via`. */
  | { event: 'detour'; from: Seat; to: Seat; via: Seat }
  /**
   * This node follows the game from outside the ring. `out`: it was asked to stay. `late`: its seat was forfeited
   * while it was away. `stranger`: a game is going on for which it has no keys (it quit, or lost its secrets).
   */
  | { event: 'watching'; reason: 'out' | 'late' | 'stranger' }
  /** The player quit in mid-game, and the node stops with no ring to tell. So the seat is kept, and can resume. */
  | { event: 'withdrawn' };

/** An event, with this seat's view just after it: undefined before the game is known. */
export interface Report {
  readonly event: PeerEvent;
  view(): SeatView | undefined;
}

/** What a player may do. Each returns the reason, if it is refused. */
export interface SeatControls {
  /** Answers a turn with a value equal to one of its `moves`. */
  move(turn: number, move: unknown): Reason | undefined;
  /** At most 200 characters, for all to read; `to` only addresses it. */
  say(text: string, to?: Seat): Reason | undefined;
  /** Like `say`, but sealed so that only `to` can read it. */
  whisper(text: string, to: Seat): Reason | undefined;
  /** Leaves the game, or stops waiting or watching. */
  quit(): void;
}
