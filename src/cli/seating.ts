/** Who sits in a seat, and who tells its game. Each kind of player is loaded only if it is asked for. */

import { randomInt } from 'node:crypto';
import { type BotName, findBot } from '../bots/index.js';
import type { Seat } from '../games/game.js';
import { seededRandom } from '../games/random.js';
import { botPlayer, withStandIns, withTurnTimeout } from '../players/bot/index.js';
import type { MakePlayer } from '../players/player.js';
import { withAdvice } from '../players/screen/adviser.js';
import type { TerminalOptions } from '../players/terminal/index.js';
import type { NodeFlags, ScreenFlags } from './flags.js';
import { warn } from './messages.js';

const DEFAULT_PACE_MS = 500;

/** The player of each seat of this process. One keyboard serves one person, so bots play beside the first seat. */
export async function seatPlayers(
  seats: readonly Seat[],
  flags: NodeFlags,
  table: Pick<TerminalOptions, 'seats' | 'signal' | 'onRematch'>,
  advised: Seat | undefined,
): Promise<(seat: Seat) => MakePlayer> {
  const interactive = flags.bot === undefined;
  // What goes to standard error would be written over a full-screen table.
  const plain = flags.plain || (process.stderr.isTTY && (flags.trace || flags.log === 'stderr'));
  const person = advised ?? (interactive && !flags.json ? seats[0] : undefined);
  const polite = (bot: MakePlayer): MakePlayer => (person === undefined ? bot : withAdvice(bot, person));
  const screenOf = flags.quiet
    ? undefined
    : await openScreen({ ...flags, plain }, seats, { ...table, interactive, advise: findBot('heuristic') });
  const seed = flags.seed ?? randomInt(2 ** 47);
  return (seat) => {
    const bot = (name: BotName, paceMs = flags.pace ?? DEFAULT_PACE_MS): MakePlayer =>
      botPlayer({
        decide: findBot(name),
        random: seededRandom(seed, 'bot', seat),
        paceMs,
        onFault: (reason) => warn(`The bot in seat ${seat} failed, so the first legal move was played: ${reason}`),
      });
    const screen = screenOf?.(seat);
    const timeout = flags['turn-timeout'];
    let player = bot(flags.bot ?? 'heuristic');
    if (seat !== person) player = polite(player);
    if (screen && !interactive) player = together(screen, player);
    else if (screen) player = timeout ? withTurnTimeout(screen, bot('heuristic', timeout * 1000)) : screen;
    return withStandIns(player, seat, polite(bot('heuristic')));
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

function together(...makers: MakePlayer[]): MakePlayer {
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
