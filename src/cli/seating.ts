/** Who sits in a seat, and who tells its game. Each kind of player is loaded only if it is asked for. */

import { randomInt } from 'node:crypto';
import { findBot } from '../bots/index.js';
import type { Seat } from '../games/game.js';
import { seededRandom } from '../games/random.js';
import { botPlayer, type Decide, withStandIns, withTurnTimeout } from '../players/bot/index.js';
import type { MakePlayer } from '../players/player.js';
import { withAdvice } from '../players/screen/adviser.js';
import type { TerminalOptions } from '../players/terminal/index.js';
import { BotError, openThinker, type Thinker } from '../players/thinker/index.js';
import type { WebTable } from '../players/web/index.js';
import { UsageError } from './failure.js';
import { type NodeFlags, readBot, type ScreenFlags } from './flags.js';
import { warn } from './messages.js';

const DEFAULT_PACE_MS = 500;
const BOT_PATIENCE_MS = 10_000;

/** The bots of this process's seats, by seat. Beside a person they are `search`. Whoever opens them closes them. */
export async function openBots(seats: readonly Seat[], { bot, json, web }: NodeFlags): Promise<Map<Seat, Thinker>> {
  const bots = new Map<Seat, Thinker>();
  const theirs = bot === undefined ? seats.slice(json && web === undefined ? seats.length : 1) : seats;
  try {
    for (const seat of theirs) bots.set(seat, await openThinker(readBot(bot ?? 'search'), BOT_PATIENCE_MS));
    return bots;
  } catch (error) {
    await closeBots(bots);
    throw error instanceof BotError ? new UsageError(error.message) : error;
  }
}

export async function closeBots(bots: ReadonlyMap<Seat, Thinker>): Promise<void> {
  await Promise.all([...bots.values()].map((bot) => bot.close()));
}

/** The player of each seat of this process. One keyboard serves one person, so bots play beside the first seat. */
export async function seatPlayers(
  seats: readonly Seat[],
  flags: NodeFlags,
  table: Pick<TerminalOptions, 'seats' | 'signal' | 'onRematch'>,
  advised: Seat | undefined,
  bots: ReadonlyMap<Seat, Thinker>,
  /** An outside program, for the first seat. */
  gateway: MakePlayer | undefined,
): Promise<(seat: Seat, web?: WebTable) => MakePlayer> {
  const byHand = flags.bot === undefined && !gateway;
  const inBrowser = byHand && flags.web !== undefined;
  const interactive = byHand && !inBrowser;
  // What goes to standard error would be written over a full-screen table.
  const plain = flags.plain || (process.stderr.isTTY && (flags.trace || flags.log === 'stderr' || !!gateway));
  const person = advised ?? (inBrowser || (interactive && !flags.json) ? seats[0] : undefined);
  const polite = (bot: MakePlayer): MakePlayer => (person === undefined ? bot : withAdvice(bot, person));
  const heuristic = findBot('heuristic');
  // The page's link stays in sight, and its cards off the terminal.
  const quiet = flags.quiet || (inBrowser && !flags.json && !flags.plain);
  const screenOf = quiet
    ? undefined
    : await openScreen({ ...flags, plain }, seats, { ...table, interactive, advise: heuristic });
  const seed = flags.seed ?? randomInt(2 ** 47);
  return (seat, web) => {
    const bot = (decide: Decide, paceMs = flags.pace ?? DEFAULT_PACE_MS): MakePlayer =>
      botPlayer({
        decide,
        random: seededRandom(seed, 'bot', seat),
        paceMs,
        onFault: (reason) => warn(`The bot in seat ${seat} failed, so the first legal move was played: ${reason}`),
      });
    const screen = screenOf?.(seat);
    const timeout = flags['turn-timeout'];
    const timed = (own: MakePlayer): MakePlayer =>
      timeout ? withTurnTimeout(own, bot(heuristic, timeout * 1000)) : own;
    let player = bot(bots.get(seat)?.decide ?? heuristic);
    if (seat !== person) player = polite(player);
    if (gateway && seat === seats[0]) player = web ? together(web.onlooker, gateway) : gateway;
    else if (web) player = timed(web.player(inBrowser ? undefined : player));
    if (screen && !interactive) player = together(screen, player);
    else if (screen) player = timed(screen);
    return withStandIns(player, seat, polite(bot(heuristic)));
  };
}

/** The standard streams, as the player of those `seats` that they can serve. If not `interactive`, it only tells. */
export async function openScreen(
  { json, plain = false, lang }: ScreenFlags,
  seats: readonly Seat[],
  options: Omit<TerminalOptions, 'input' | 'output' | 'plain' | 'lang'>,
): Promise<(seat: Seat) => MakePlayer | undefined> {
  if (json) {
    const { JsonLines } = await import('../players/json/index.js');
    const lines = new JsonLines(process.stdout, options.interactive ? process.stdin : undefined);
    return (seat) => lines.player(seats.length > 1 ? seat : undefined);
  }
  const { preloadTerminal, terminalPlayer } = await import('../players/terminal/index.js');
  const all = { input: process.stdin, output: process.stdout, plain, lang, ...options };
  await preloadTerminal(all);
  const terminal = terminalPlayer(all);
  return (seat) => (seat === seats[0] ? terminal : undefined);
}

export function together(...makers: MakePlayer[]): MakePlayer {
  return (controls) => {
    const players = makers.map((make) => make(controls));
    return {
      hear(report) {
        for (const player of players) player.hear(report);
      },
      async close() {
        await Promise.all(players.map((player) => player.close()));
      },
    };
  };
}
