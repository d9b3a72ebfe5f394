// The rules and views of every game, a folder a game. They know no network and no secret, and run in a browser too.
// This is the one registry: a new family adds its games to the list and its types to the unions.
import { FODINHA_GAMES, type FodinhaEvent, type FodinhaMove, type FodinhaView } from './fodinha/index.js';
import type { Game } from './game.js';
import { TRUCO_GAMES, type TrucoEvent, type TrucoMove, type TrucoView } from './truco/index.js';

export type View = FodinhaView | TrucoView;
export type Move = FodinhaMove | TrucoMove;
export type GameEvent = FodinhaEvent | TrucoEvent;
export type AnyGame = Game<unknown, Move, View, GameEvent>;

export const GAMES: readonly AnyGame[] = [...FODINHA_GAMES, ...TRUCO_GAMES];
export const DEFAULT_GAME = 'fodinha';

export function findGame(name: string): AnyGame | undefined {
  return GAMES.find((game) => game.name === name);
}
