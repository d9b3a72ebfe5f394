import { z } from 'zod';
import type { Game } from '../core/table/game.js';
import { findGame } from '../games/catalog.js';
import { MAX_PLAYERS, MIN_PLAYERS } from '../node/config/schema.js';
import { check, functionSchema } from './check.js';

const gameSchema = z.object({
  name: z.string().regex(/^[a-z][a-z0-9-]{0,63}$/, 'expected up to 64 small letters, digits and hyphens'),
  seatCounts: z.array(z.int().min(MIN_PLAYERS).max(MAX_PLAYERS)).min(1),
  rules: z.instanceof(z.ZodObject, { error: 'expected a zod 4 object, such as z.strictObject({})' }),
  start: functionSchema,
  need: functionSchema,
  dealer: functionSchema,
  playedBy: functionSchema,
  moves: functionSchema,
  apply: functionSchema,
  view: functionSchema,
});

/** A caller's game, checked. */
export function admitGame(game: Game): Game {
  check(game, gameSchema, 'This is not a game');
  if (findGame(game.name)) throw new Error(`There is already a game named "${game.name}". Give yours another name.`);
  return game;
}
