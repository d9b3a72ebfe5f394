import type { Point } from './input.js';

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

const SMALLEST: Size = { columns: 80, rows: 24 };
const LARGEST: Size = { columns: 140, rows: 38 };
export const TITLE_ROWS = 1;

/** Where the frame lies in a terminal: its top left corner and its size. Undefined if it does not fit. */
export function frameIn(terminal: Size): (Point & Size) | undefined {
  if (terminal.columns < SMALLEST.columns || terminal.rows < SMALLEST.rows) return undefined;
  const [columns, rows] = [Math.min(terminal.columns, LARGEST.columns), Math.min(terminal.rows, LARGEST.rows)];
  return { column: (terminal.columns - columns) >> 1, row: (terminal.rows - rows) >> 1, columns, rows };
}

/** A point of the terminal, counted from the board's corner. */
export function onBoard({ column, row }: Point, terminal: Size): Point | undefined {
  const frame = frameIn(terminal);
  return frame && { column: column - frame.column, row: row - frame.row - TITLE_ROWS };
}
