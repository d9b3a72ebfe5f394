import type { FrameRow, Line } from '../common/scene.js';
import { folded, isRollCall } from './lines.js';

const MAX_ARCHIVED = 250_000;
/** How much of a full archive stays. */
const THINNED = 0.9;
export const LINES_SHOWN = 80;
/** A part must fit in what a page's socket may hold unread. */
const ROWS_A_PART = 10_000;

export interface Part {
  rows: FrameRow[];
  next?: number;
}

/** The frames that are no longer recent, without their bytes. */
export class Archive {
  /** The end of their diagram, which a long roll call must not push off the page. */
  sequence: readonly Line[] = [];
  /** Each has its place among all of the lesson's frames, so that a CSV can go on where its last part ended. */
  #kept: { place: number; row: FrameRow }[] = [];
  #places = 0;

  constructor(private readonly most: number = MAX_ARCHIVED) {}

  add(rows: readonly FrameRow[]): void {
    this.sequence = folded([...this.sequence, ...rows]).slice(-LINES_SHOWN);
    for (const row of rows) this.#kept.push({ place: this.#places++, row });
    if (this.#kept.length > this.most) this.#thin(Math.floor(THINNED * this.most));
  }

  /** The `wanted` frames `from` that place in the whole lesson, and the place of the next if they are too many. */
  part(recent: readonly FrameRow[], from: number, wanted: (row: FrameRow) => boolean): Part {
    const rows: FrameRow[] = [];
    for (const { place, row } of [
      ...this.#kept,
      ...recent.map((one, at) => ({ place: this.#places + at, row: one })),
    ]) {
      if (place < from || !wanted(row)) continue;
      if (rows.length === ROWS_A_PART) return { rows, next: place };
      rows.push(row);
    }
    return { rows };
  }

  /** A long partition is nearly all roll call, so that goes first, from the oldest. Then the lesson's middle does. */
  #thin(length: number): void {
    let excess = this.#kept.length - length;
    this.#kept = this.#kept.filter(({ row }) => !isRollCall(row.kind) || excess-- <= 0);
    this.#kept.splice(Math.floor(length / 2), this.#kept.length - length);
  }
}
