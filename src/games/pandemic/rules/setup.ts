import { block, type Cell, SIZE } from './board.js';
import { isTaken } from './movement.js';
import type { Position } from './state.js';

/** So many things go on free cells of these rows. */
interface Zone {
  readonly count: number;
  readonly top: number;
  readonly bottom: number;
}

const CHESTS: Zone = { count: 10, top: 0, bottom: 12 };
const INFECTED: Zone = { count: 5, top: 0, bottom: 5 };
const DOCTORS: Zone = { count: 8, top: 11, bottom: 16 };
const STARTING_MASKS = 6;

export function chestBounds(position: Position): number[] {
  return bounds(position, CHESTS);
}

export function placeChests(position: Position, values: readonly number[]): Pick<Position, 'chests'> {
  return { chests: place(position, CHESTS, values).map((cell) => ({ ...cell, open: false })) };
}

/** The two sides start in different rows, so one draw places both. */
export function pieceBounds(position: Position): number[] {
  return [...bounds(position, INFECTED), ...bounds(position, DOCTORS)];
}

export function placePieces(position: Position, values: readonly number[]): Pick<Position, 'infected' | 'doctors'> {
  return {
    infected: place(position, INFECTED, values.slice(0, INFECTED.count)),
    doctors: place(position, DOCTORS, values.slice(INFECTED.count)).map((cell) => ({
      ...cell,
      masks: STARTING_MASKS,
      handcuffs: 0,
      tea: false,
    })),
  };
}

function freeCells(position: Position, zone: Zone): Cell[] {
  return block(0, SIZE - 1, zone.top, zone.bottom).filter((cell) => !isTaken(position, cell));
}

function bounds(position: Position, zone: Zone): number[] {
  const free = freeCells(position, zone).length;
  return Array.from({ length: zone.count }, (_, placed) => free - placed);
}

function place(position: Position, zone: Zone, values: readonly number[]): Cell[] {
  const free = freeCells(position, zone);
  return values.flatMap((value) => free.splice(value, 1));
}
