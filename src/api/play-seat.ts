import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { withStandIns } from '../bots/seat/index.js';
import { joined } from '../core/language.js';
import type { Report } from '../core/peer/events.js';
import type { MakePlayer } from '../core/peer/player.js';
import type { Random } from '../core/random.js';
import type { Act, Card, Game, Happening, Seat, SeatView } from '../core/table/game.js';
import { GAMES } from '../games/catalog.js';
import { seatBot } from '../hosting/bots.js';
import { type Ending, startSeat } from '../hosting/local-nodes.js';
import { loadTable } from '../hosting/table-config.js';
import { findSeat } from '../node/config/index.js';
import { NodeError } from '../node/index.js';
import { check, functionSchema } from './check.js';
import { admitGame } from './own-game.js';
import { emitWarning } from './warning.js';

/** Chooses one of `moves`, which is never empty, from one seat's view alone. */
export type Bot<View = SeatView, Move = Act> = (
  view: View,
  moves: readonly Move[],
  random: Random,
) => Move | Promise<Move>;

/** A line of `anel node --json`, as a value. */
export interface SeatEvent extends Happening {
  readonly [field: string]: unknown;
}

/** Where a view has a `hand`, the node makes the `hand` event from it. */
interface Holding {
  readonly hand?: readonly { readonly card: Card | null }[];
}

export interface SeatOptions<View extends SeatView = SeatView, Move extends Act = Act> {
  /** The path of a config.json. */
  config: string;
  /** An id or a name from the config. */
  seat: Seat | string;
  bot: Bot<View, Move>;
  /** A game of your own, played in place of the config's. */
  game?: Game<unknown, Move, View & Holding> | undefined;
  onEvent?(event: SeatEvent): void;
  /** Where the journals go. Default: where `anel node` keeps this seat's. */
  stateDir?: string | undefined;
  /** Stops the node without leaving the game, so that the same call resumes the seat. */
  signal?: AbortSignal | undefined;
}

export type SeatResult =
  { outcome: 'over'; winners: Seat[]; digest: string } | { outcome: 'out' | 'abandoned' | 'cheating' | 'stopped' };

/** The options, once the types of the caller's views and moves no longer matter. */
interface Untyped extends Omit<SeatOptions, 'bot'> {
  bot(view: SeatView, moves: readonly Act[], random: Random): Act | Promise<Act>;
}

/** For callers that no compiler has checked. */
const optionsSchema = z.object({
  config: z.string('"config" must be the path of a config.json'),
  seat: z.union([z.number(), z.string()], '"seat" must be an id or a name from the config'),
  bot: z.custom((bot) => typeof bot === 'function', '"bot" must be a function that returns a move'),
  onEvent: functionSchema.nullish(),
  stateDir: z.string().nullish(),
  signal: z.instanceof(AbortSignal).nullish(),
});

/** Runs one node, as `anel node` does, with `bot` in its seat. Settles once its port and journal are let go. */
export function playSeat<View extends SeatView = SeatView, Move extends Act = Act>(
  options: SeatOptions<View, Move>,
): Promise<SeatResult>;
export async function playSeat(options: Untyped): Promise<SeatResult> {
  check(options, optionsSchema, 'playSeat cannot take these options');
  const game = options.game && admitGame(options.game);
  const config = loadTable({ config: options.config, game: game?.name }, game ? [...GAMES, game] : GAMES);
  const seat = findSeat(config, options.seat);
  const report = ({ event }: Report): void => options.onEvent?.({ ...structuredClone(event) });
  const observers = [{ notice: emitWarning, report }];
  const node = { seat, game, stateDir: options.stateDir, player: playerOf(seat, options), observers };
  const { ending } = await startSeat(config, node, { stop: options.signal });
  return resultOf(await ending);
}

function playerOf(seat: Seat, { bot, game }: Untyped): MakePlayer {
  const seated = { name: `The bot in seat ${seat}`, paceMs: 0, notice: emitWarning };
  const own = seatBot({
    ...seated,
    decide(view, moves, random) {
      // Copies, since a view shares its parts with the game's state.
      const chosen = bot(structuredClone(view), structuredClone(moves), random);
      return chosen instanceof Promise ? chosen.then((move) => among(moves, move)) : among(moves, chosen);
    },
  });
  // Only the caller's bot knows the caller's game.
  return game ? own : withStandIns(own, seat, seatBot(seated));
}

function among(moves: readonly Act[], chosen: Act): Act {
  const move = moves.find((legal) => isDeepStrictEqual(legal, chosen));
  if (move === undefined) throw new Error(`${JSON.stringify(chosen)} is not one of the legal moves.`);
  return move;
}

function resultOf({ kind, result, differences }: Ending): SeatResult {
  if (result) return { outcome: 'over', winners: result.winners, digest: result.digest };
  switch (kind) {
    case 'disagreement': {
      const { en, pt } = joined([...differences.values()], '; ');
      throw new NodeError(
        {
          en: `The nodes disagree (${en}). Give all the same config.`,
          pt: `Os nós discordam (${pt}). Dê a todos a mesma configuração.`,
        },
        'usage',
      );
    }
    case 'over':
    case 'out':
      return { outcome: 'out' };
    case 'withdrawn':
    case 'stopped':
      return { outcome: 'stopped' };
    case 'abandoned':
    case 'cheating':
      return { outcome: kind };
  }
}
