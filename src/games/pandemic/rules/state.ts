import { z } from 'zod';
import type { Seat, Step } from '../../../core/table/game.js';
import type { Cell } from './board.js';

export const pandemicRules = z.strictObject({
  map: z.literal([1, 2]).default(2).describe('The layout of the walls: 1 or 2.'),
});
export type PandemicRules = z.infer<typeof pandemicRules>;

/** The tea appears once this many moves have been made and settled. */
export const TEA_AFTER_MOVES = 48;
/** This many moves in a row with no pick-up, quarantine or infection are a draw. */
export const DRAW_AFTER_MOVES = 400;

export type Side = 'doctors' | 'infected';

export interface Doctor extends Cell {
  readonly masks: number;
  readonly handcuffs: number;
  readonly tea: boolean;
}

export interface Chest extends Cell {
  readonly open: boolean;
}

export type Tea = { readonly place: 'nowhere' | 'chest' | 'carried' } | { readonly place: 'ground'; readonly at: Cell };

/** What stands on the board. */
export interface Position {
  readonly walls: readonly Cell[];
  readonly doctors: readonly Doctor[];
  readonly infected: readonly Cell[];
  readonly chests: readonly Chest[];
  readonly tea: Tea;
}

export interface Outcome {
  /** Null for a draw. */
  readonly winner: Side | null;
  readonly by: 'genocide' | 'lockdown' | 'cure' | 'forfeit' | 'stall';
}

export interface PandemicState extends Position {
  readonly seats: Readonly<Record<Side, Seat>>;
  readonly dealer: Seat;
  /** Every phase but `move` waits for a shared draw. */
  readonly phase: 'placeChests' | 'placePieces' | 'openChests' | 'move';
  readonly turn: Side;
  readonly movesMade: number;
  /** Moves since the last pick-up, quarantine or infection. */
  readonly quietMoves: number;
  /** The chests have closed again and hold nothing but the tea. */
  readonly chestsEmptied: boolean;
  readonly lastMove: PandemicMove | null;
  readonly departed: Seat | null;
  readonly outcome: Outcome | null;
}

export interface PandemicMove {
  readonly type: 'move';
  readonly from: Cell;
  readonly to: Cell;
}

export type PandemicEvent =
  | { event: 'board_set' }
  | { event: 'piece_moved'; seat: Seat; from: Cell; to: Cell }
  | { event: 'turn_passed'; seat: Seat }
  | { event: 'chest_opened'; at: Cell; doctor: Cell; masks: number; handcuffs: number; tea: boolean }
  | { event: 'tea_hidden'; chestsClosed: boolean }
  | { event: 'tea_taken'; at: Cell; doctor: Cell }
  | { event: 'quarantined'; at: Cell; doctor: Cell }
  /** `masks` is what the doctor has left. */
  | { event: 'mask_lost'; at: Cell; from: Cell; masks: number }
  | { event: 'infected'; at: Cell; from: Cell; teaDropped: boolean }
  | ({ event: 'outcome' } & Outcome)
  | { event: 'eliminated'; seat: Seat; reason: 'left' | 'absent' };

export type PandemicStep = Step<PandemicState, PandemicEvent>;

export function opposite(side: Side): Side {
  return side === 'doctors' ? 'infected' : 'doctors';
}

export function sideOf(state: PandemicState, seat: Seat): Side {
  return seat === state.seats.doctors ? 'doctors' : 'infected';
}
