import { type Game, usualSeats } from '../../core/table/game.js';
import { scalar } from './item.js';
import { read } from './read.js';
import { gameSchema } from './schema.js';

const DEFAULT_SEATS = 4;

/** The game that a flag or an answer names, read as forgivingly as in a file. With no name, the first of `games`. */
export function readGame(games: readonly Game[], name = games[0]?.name, place = '--game'): Game {
  const wanted = read(scalar(place, name ?? null), gameSchema(games), '"game"');
  const game = games.find((one) => one.name === wanted);
  if (!game) throw new Error(`the schema let through an unknown game, ${wanted}`);
  return game;
}

/** For a ring whose size was not given: four nodes, even where the game is more often played by two. */
export function defaultSeatCount(game: Game): number {
  return game.seatCounts.includes(DEFAULT_SEATS) ? DEFAULT_SEATS : usualSeats(game);
}
