import type { Act } from '../../../core/table/game.js';
import { includesCell, sameCell } from '../rules/board.js';
import type { Cell, PandemicMove, PandemicView } from '../rules/index.js';

export type Square = 'doctor' | 'infected' | 'tea' | 'chest' | 'opened' | 'hospital' | 'wall' | 'door' | 'threatened';

/** The one thing to draw on a cell, or undefined for bare floor. */
export function squareAt(view: PandemicView, cell: Cell): Square | undefined {
  if (includesCell(view.doctors, cell)) return 'doctor';
  if (includesCell(view.infected, cell)) return 'infected';
  if (view.tea.place === 'ground' && sameCell(view.tea.at, cell)) return 'tea';
  const chest = view.chests.find((one) => sameCell(one, cell));
  if (chest) return chest.open ? 'opened' : 'chest';
  if (includesCell(view.hospital, cell)) return 'hospital';
  if (includesCell(view.walls, cell)) return 'wall';
  if (includesCell(view.doors, cell)) return 'door';
  return includesCell(view.threatened, cell) ? 'threatened' : undefined;
}

export function boardRows({ size }: PandemicView): Cell[][] {
  return Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => ({ x, y })));
}

/** As they are met by going in a direction. By default from the left, as a list of them is read. */
export function inOrder<Piece extends Cell>(pieces: readonly Piece[], { x, y }: Cell = { x: 1, y: 0 }): Piece[] {
  return pieces.toSorted((a, b) => (a.x - b.x) * x + (a.y - b.y) * y || (a.x - b.x) * y + (a.y - b.y) * x);
}

export function isStep(move: Act): move is PandemicMove {
  return move.type === 'move';
}
