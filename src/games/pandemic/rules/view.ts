import type { Seat, SeatView } from '../../../core/table/game.js';
import { around, type Cell, DOORS, HOSPITAL, includesCell, indexOf, reaches, SIZE } from './board.js';
import {
  DRAW_AFTER_MOVES,
  type Outcome,
  type PandemicMove,
  type PandemicState,
  type Position,
  type Side,
  sideOf,
  TEA_AFTER_MOVES,
} from './state.js';

/** Nothing in this game is secret: the two seats' views differ only in `seat` and `side`. */
export interface PandemicView extends SeatView, Position {
  readonly kind: 'pandemic';
  readonly side: Side;
  /** Null while a draw is awaited, and once the game is over. */
  readonly turn: Side | null;
  readonly size: number;
  /** The walls that are the hospital. */
  readonly hospital: readonly Cell[];
  readonly doors: readonly Cell[];
  /** Where a doctor would be hit, in reading order. */
  readonly threatened: readonly Cell[];
  readonly movesMade: number;
  /** Zero once the tea exists. */
  readonly movesToTea: number;
  readonly movesToDraw: number;
  readonly chestsEmptied: boolean;
  readonly lastMove: PandemicMove | null;
  readonly outcome: Outcome | null;
}

export function viewOf(game: string, state: PandemicState, seat: Seat): PandemicView {
  const { dealer, walls, doctors, infected, chests, tea, movesMade, chestsEmptied, lastMove, outcome } = state;
  return {
    kind: 'pandemic',
    game,
    seat,
    seats: [state.seats.doctors, state.seats.infected],
    dealer,
    side: sideOf(state, seat),
    turn: state.phase === 'move' && !outcome ? state.turn : null,
    size: SIZE,
    walls,
    hospital: HOSPITAL,
    doors: DOORS,
    doctors,
    infected,
    chests,
    tea,
    threatened: threatened(state),
    movesMade,
    movesToTea: Math.max(0, TEA_AFTER_MOVES - movesMade),
    movesToDraw: DRAW_AFTER_MOVES - state.quietMoves,
    chestsEmptied,
    lastMove,
    outcome,
  };
}

function threatened({ walls, infected }: Position): Cell[] {
  const hit = infected.flatMap((piece) => around(piece, 2).filter((cell) => reaches(walls, piece, cell)));
  return [...new Map(hit.map((cell) => [indexOf(cell), cell])).values()]
    .filter((cell) => !includesCell(walls, cell) && !includesCell(infected, cell))
    .sort((a, b) => indexOf(a) - indexOf(b));
}
