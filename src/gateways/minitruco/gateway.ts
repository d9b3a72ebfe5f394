/** Wires miniTruco clients to rings: a whole server of rooms, or one seat of `anel node`. */

import type { BotName } from '../../bots/bot.js';
import { withTurnTimeout } from '../../bots/seat/index.js';
import type { MakePlayer } from '../../core/peer/player.js';
import type { Seat } from '../../core/table/game.js';
import { findBot } from '../../games/catalog.js';
import { type MoveOptions, seatBot } from '../../hosting/bots.js';
import { playLocalRing } from '../../hosting/local-ring.js';
import { LOOPBACK } from '../../hosting/ports.js';
import { EXIT, reportFailure, UsageError } from '../../hosting/process/failure.js';
import { whenAborted, withInterrupts } from '../../hosting/process/interrupts.js';
import { print, warn } from '../../hosting/process/messages.js';
import type { Gateway } from '../../hosting/seating.js';
import { localConfig } from '../../hosting/table-config.js';
import { hostAndPort } from '../../node/config/address.js';
import type { Config } from '../../node/config/index.js';
import type { Bind } from '../../node/index.js';
import { errorCode, NodeError } from '../../node/system/errors.js';
import {
  DEFAULT_PORT,
  type Host,
  KEEPALIVE,
  type Listening,
  Lobby,
  listen,
  type PlayRing,
  SingleSeat,
  shownAs,
} from './index.js';

const PACE_MS = 700;

export interface MinitrucoOptions extends Bind, MoveOptions {
  keepalive?: boolean | undefined;
}

interface RoomOptions extends MinitrucoOptions {
  bot?: BotName | undefined;
}

/** The dealer is trusted, since one process knows every card anyway. */
export const playRing: PlayRing = async ({ game, rules, players, dealer, signal }) => {
  const config = localConfig(
    players.map(() => undefined),
    { game, rule: rules, dealing: 'dealer' },
    dealer,
  );
  await playLocalRing({ config, seats: players.map((player, seat) => ({ seat, player })), signal });
};

/** A server of rooms, and a sentence that says where it listens. */
export function openRooms(options: RoomOptions): Promise<Listening & { where: string }> {
  return open(new Lobby({ playRing, bot: roomBot(options, options.bot), onFailure: reportFailure }), options);
}

/** `anel minitruco`: serves until it is interrupted. */
export async function serveRooms(options: RoomOptions): Promise<number> {
  const server = await openRooms(options);
  await withInterrupts(({ signal }) => {
    print(`Serving miniTruco at ${server.where}. Ctrl-C stops it.`);
    return new Promise<void>((resolve) => whenAborted(signal, resolve));
  });
  await server.close();
  return EXIT.ok;
}

/** The player of `anel node --minitruco`. It listens from now until `release`. */
export async function minitrucoSeat(config: Config, seat: Seat, options: MinitrucoOptions): Promise<Gateway> {
  const shown = shownAs(config);
  if ('refusal' in shown) throw new UsageError(shown.refusal);
  const names = config.players.map(({ name }) => name);
  const at = config.players.findIndex(({ id }) => id === seat);
  const host = new SingleSeat({ mode: shown.mode, names, at, bot: roomBot(options), notice: warn });
  const server = await open(host, options);
  warn(`${names[at]}'s seat waits for a miniTruco client at ${server.where}.`);
  const { turnTimeout } = options;
  const player = turnTimeout
    ? withTurnTimeout(host.player, turnTimeout * 1000, (pace) => roomBot({ pace }))
    : host.player;
  return { player, release: () => server.close() };
}

function roomBot({ pace = PACE_MS }: MinitrucoOptions, name: BotName = 'medium'): MakePlayer {
  // A new bot for each seat and game, since one may remember what it has seen.
  return (controls) => seatBot({ name: 'A bot', paceMs: pace, decide: findBot(name) })(controls);
}

async function open(host: Host, options: MinitrucoOptions): Promise<Listening & { where: string }> {
  const { addr = LOOPBACK, port = DEFAULT_PORT, keepalive = true } = options;
  try {
    const server = await listen(host, { addr, port, keepalive: keepalive ? KEEPALIVE : undefined });
    return { ...server, where: hostAndPort(addr, server.port) };
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    if (code === 'EADDRINUSE') {
      throw new NodeError({
        en: `TCP port ${port} on ${addr} is already in use. Stop whatever uses it, or name another.`,
        pt: `A porta TCP ${port} em ${addr} já está em uso. Encerre o que a usa ou indique outra.`,
      });
    }
    if (code === 'EACCES')
      throw new NodeError({
        en: `This user may not listen on TCP port ${port}. Name one above 1023.`,
        pt: `Este usuário não pode escutar na porta TCP ${port}. Indique uma acima de 1023.`,
      });
    throw new UsageError({
      en: `Cannot listen on ${addr} (${code}). Name an address of this machine, or 0.0.0.0 for all.`,
      pt: `Não foi possível escutar em ${addr} (${code}). Indique um endereço desta máquina, ou 0.0.0.0 para todos.`,
    });
  }
}
