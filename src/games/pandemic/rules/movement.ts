import { type Cell, cellOf, includesCell, onBoard, sameCell, steps } from './board.js';
import type { PandemicMove, Position, Side } from './state.js';

export type Refusal = 'not your turn' | 'not your piece' | 'off the board' | 'too far' | 'cell taken';

export function isTaken(position: Position, cell: Cell): boolean {
  return [position.walls, position.doctors, position.infected, position.chests].some((cells) =>
    includesCell(cells, cell),
  );
}

export function movesOf(position: Position, side: Side): PandemicMove[] {
  return position[side].flatMap((piece) =>
    steps(piece)
      .filter((to) => !isTaken(position, to))
      .map((to): PandemicMove => ({ type: 'move', from: cellOf(piece), to })),
  );
}

/** Why the seat with this view may not make a move, or null if it may. */
export function whyRefused(
  view: Position & { readonly side: Side; readonly turn: Side | null },
  { from, to }: Pick<PandemicMove, 'from' | 'to'>,
): Refusal | null {
  if (view.turn !== view.side) return 'not your turn';
  if (!onBoard(from) || !onBoard(to)) return 'off the board';
  if (!includesCell(view[view.side], from)) return 'not your piece';
  if (Math.abs(from.x - to.x) + Math.abs(from.y - to.y) > 1) return 'too far';
  return isTaken(view, to) ? 'cell taken' : null;
}

/** The position with one piece moved, and nothing settled yet. */
export function movePiece<P extends Position>(position: P, { from, to }: PandemicMove): P {
  const shift = <Piece extends Cell>(piece: Piece): Piece =>
    sameCell(piece, from) ? { ...piece, x: to.x, y: to.y } : piece;
  return { ...position, doctors: position.doctors.map(shift), infected: position.infected.map(shift) };
}
