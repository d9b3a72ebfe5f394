/** `anel station` on the game ring: sockets and a timer round one `GameStation`, with anel's own screens and bots. */

import type { BotSource } from '../../../bots/outside/source.js';
import type { MakePlayer } from '../../../core/peer/player.js';
import type { Seat } from '../../../core/table/game.js';
import { randomFor } from '../../../hosting/bots.js';
import { EXIT } from '../../../hosting/process/failure.js';
import { whenAborted } from '../../../hosting/process/interrupts.js';
import { warn } from '../../../hosting/process/messages.js';
import { type ScreenOptions, Screens } from '../../../hosting/screens.js';
import { type SeatingPlan, withPlayers } from '../../../hosting/seating.js';
import { chooseSeats } from '../../../hosting/table-config.js';
import { type Config, seatName, tableSettings } from '../../../node/config/index.js';
import { Alarm, systemClock } from '../../../node/system/clock.js';
import { Sockets } from '../../../node/system/sockets.js';
import { GameStation, type Output } from '../game/station.js';
import type { GameSettings } from '../game/table.js';
import { tellTrouble } from '../game/words.js';
import { shown } from '../text/shown.js';
import { loadGameConfig } from './game-config.js';
import { resolve } from './udp.js';

const PACE_MS = 500;
/** So that a flood of junk does not become a flood of warnings. */
const MAX_TROUBLES_A_SECOND = 5;

export interface GameOptions extends ScreenOptions {
  config: string;
  seat?: string | undefined;
  port?: number | undefined;
  bind?: string | undefined;
  bot?: BotSource | undefined;
  pace?: number | undefined;
  seed?: number | undefined;
  turnTimeout?: number | undefined;
  trace?: boolean | undefined;
}

export async function runGameStation(options: GameOptions, signal: AbortSignal): Promise<number> {
  const { config, settings } = loadGameConfig(options.config);
  const [seat = 0] = await chooseSeats(config, options.seat === undefined ? [] : [options.seat]);
  if (config.secret !== undefined) {
    warn({
      en: 'The game ring has no password: every card travels in the clear.',
      pt: 'O anel do jogo não tem senha: todas as cartas trafegam às claras.',
    });
  }
  const plan: SeatingPlan = {
    config,
    seats: [seat],
    people: options.bot ? [] : [seat],
    noisy: options.trace,
    bot: options.bot ?? { kind: 'built-in', name: 'heuristic' },
    pace: options.pace ?? PACE_MS,
    seed: options.seed,
    turnTimeout: options.turnTimeout,
    advisee: () => undefined,
  };
  const screens = new Screens({ ...options, oneGame: true }, signal);
  try {
    return await withPlayers(plan, screens, (playerOf) =>
      play({ config, settings, seat }, playerOf(seat), options, signal),
    );
  } finally {
    await screens.close();
  }
}

function newGameStation({ config, settings, seat }: Sitting, seed: number | undefined): GameStation {
  const table = { ...tableSettings(config), dealing: 'dealer' } as const;
  const start = { event: 'start', seat, gameId: 'classroom', settings: table, resumed: false } as const;
  return new GameStation(seat, settings, start, randomFor(seed, 'deal', seat));
}

interface Sitting {
  config: Config;
  settings: GameSettings;
  seat: Seat;
}

async function play(
  sitting: Sitting,
  makePlayer: MakePlayer,
  options: GameOptions,
  signal: AbortSignal,
): Promise<number> {
  const { config, seat } = sitting;
  const endpoints = await Promise.all(config.players.map(resolve));
  const own = config.players[seat] ?? { id: seat, addr: '', port: 0 };
  const sockets = await Sockets.open(own, { addr: options.bind, port: options.port });
  const name = (one: Seat): string => seatName(config.players, one);
  const { now } = systemClock;
  const station = newGameStation(sitting, options.seed);
  const alarm = new Alarm(systemClock, () => act(station.tick(now())));
  const ended = new AbortController();
  const player = makePlayer({
    move(turn, move) {
      const result = station.move(turn, move, now());
      if (!Array.isArray(result)) return result;
      act(result);
      return undefined;
    },
    say: () => ({ code: 'ring_has_no_chat' }),
    whisper: () => ({ code: 'ring_has_no_chat' }),
    quit: () => ended.abort(),
  });

  const trace = (direction: string, bytes: Buffer): void => {
    if (options.trace)
      process.stderr.write(`${(now() / 1000).toFixed(3).padStart(8)} ${direction} ${shown(bytes, 1024)}\n`);
  };
  let troubles = { second: 0, count: 0 };
  function act(outputs: Output[]): void {
    if (ended.signal.aborted) return;
    for (const output of outputs) {
      if ('report' in output) player.hear(output.report);
      else if ('send' in output) {
        const endpoint = endpoints[output.to];
        trace(`→ ${name(output.to)}`, output.send);
        if (endpoint) sockets.send(output.send, endpoint);
      } else {
        const second = Math.floor(now() / 1000);
        troubles = { second, count: second === troubles.second ? troubles.count + 1 : 1 };
        if (troubles.count <= MAX_TROUBLES_A_SECOND) warn(tellTrouble(output, name));
      }
    }
    if (station.finished) ended.abort();
    else alarm.ringBy(station.deadline);
  }

  sockets.onDatagram = (bytes) => {
    trace('←', bytes);
    act(station.receive(bytes, now()));
  };
  act(station.begin(now()));
  whenAborted(signal, () => ended.abort());
  await new Promise<void>((stopped) => whenAborted(ended.signal, stopped));
  alarm.cancel();
  await sockets.close();
  await player.close();
  return EXIT.ok;
}
