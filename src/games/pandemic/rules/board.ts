/** A square of the board, counted from zero at the top left. */
export interface Cell {
  readonly x: number;
  readonly y: number;
}

export type MapNumber = 1 | 2;

export const SIZE = 17;
export const HOSPITAL: readonly Cell[] = block(7, 10, 16, 16);
export const DOORS: readonly Cell[] = block(8, 9, 15, 15);

export const WALLS: Readonly<Record<MapNumber, readonly Cell[]>> = {
  1: [
    ...HOSPITAL,
    ...block(4, 4, 4, 7),
    ...block(11, 11, 4, 5),
    ...block(10, 13, 8, 8),
    ...block(5, 7, 11, 11),
    { x: 11, y: 9 },
    { x: 6, y: 10 },
  ],
  2: [
    ...HOSPITAL,
    ...block(1, 2, 4, 4),
    ...block(7, 9, 7, 7),
    ...block(15, 16, 11, 11),
    { x: 9, y: 3 },
    { x: 5, y: 4 },
    { x: 2, y: 5 },
    { x: 13, y: 5 },
    { x: 2, y: 7 },
    { x: 15, y: 8 },
    { x: 13, y: 10 },
    { x: 5, y: 11 },
    { x: 10, y: 12 },
  ],
};

/** The cells of a rectangle, edges included, row by row. */
export function block(left: number, right: number, top: number, bottom: number): Cell[] {
  const cells: Cell[] = [];
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) cells.push({ x, y });
  return cells;
}

export function onBoard({ x, y }: Cell): boolean {
  return Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < SIZE && y < SIZE;
}

/** A cell's place in reading order. */
export function indexOf({ x, y }: Cell): number {
  return y * SIZE + x;
}

/** Just the position of a piece or chest. */
export function cellOf({ x, y }: Cell): Cell {
  return { x, y };
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

export function includesCell(cells: readonly Cell[], cell: Cell): boolean {
  return cells.some((other) => sameCell(other, cell));
}

/** Within the 8 cells around, whatever walls stand near. */
export function beside(a: Cell, b: Cell): boolean {
  return Math.abs(a.x - b.x) <= 1 && Math.abs(a.y - b.y) <= 1;
}

/** The cells on the board one step up, left, right and down. */
export function steps({ x, y }: Cell): Cell[] {
  return [
    { x, y: y - 1 },
    { x: x - 1, y },
    { x: x + 1, y },
    { x, y: y + 1 },
  ].filter(onBoard);
}

/** The cells on the board within `radius` of `centre`, itself included. */
export function around({ x, y }: Cell, radius: number): Cell[] {
  return block(x - radius, x + radius, y - radius, y + radius).filter(onBoard);
}

/** Whether an infected on `from` hits a doctor on `to`. */
export function reaches(walls: readonly Cell[], from: Cell, to: Cell): boolean {
  if (Math.abs(from.x - to.x) > 2 || Math.abs(from.y - to.y) > 2) return false;
  if (beside(from, to)) return true;
  // The midpoint is one cell in a line or diagonal, and lies between two for a knight's move.
  const x = (from.x + to.x) / 2;
  const y = (from.y + to.y) / 2;
  return !walls.some((wall) => Math.abs(wall.x - x) < 1 && Math.abs(wall.y - y) < 1);
}
