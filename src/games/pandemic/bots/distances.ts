import { type Cell, indexOf, SIZE, steps } from '../rules/board.js';
import type { Position } from '../rules/state.js';

/** More steps than any walk worth making. */
export const FAR = 60;

/** How many steps each cell is from the nearest of `goals`, going round whatever stands in the way. */
export function distancesTo(position: Position, goals: readonly Cell[]): (from: Cell) => number {
  const taken = new Uint8Array(SIZE * SIZE);
  for (const cells of [position.walls, position.chests, position.doctors, position.infected]) {
    for (const cell of cells) taken[indexOf(cell)] = 1;
  }
  const distances = new Uint8Array(SIZE * SIZE).fill(FAR);
  const distance = (cell: Cell): number => distances[indexOf(cell)] ?? FAR;
  for (const goal of goals) distances[indexOf(goal)] = 0;
  const queue = [...goals];
  for (const cell of queue) {
    // A piece's own cell gets a distance, but no path leads through it.
    if (taken[indexOf(cell)]) continue;
    for (const next of steps(cell)) {
      if (distance(next) <= distance(cell) + 1) continue;
      distances[indexOf(next)] = distance(cell) + 1;
      queue.push(next);
    }
  }
  return distance;
}
