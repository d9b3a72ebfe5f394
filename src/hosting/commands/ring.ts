/** `anel ring`: a process for every seat. The front one has the terminal and watches to the end; the rest are bots. */

import { type Config, findSeat } from '../../node/config/index.js';
import { LEAVE } from '../../ui/terminal/fullscreen/modes.js';
import { holdLines } from '../../ui/terminal/held-lines.js';
import { LABELS } from '../../ui/words/labels.js';
import type { MoveOptions } from '../bots.js';
import { NodeProcesses } from '../node-processes.js';
import { EXIT, UsageError } from '../process/failure.js';
import { type Interrupts, LAUNCHER_MESSAGE, whenAborted, withInterrupts } from '../process/interrupts.js';
import { SEED_WARNING, warn } from '../process/messages.js';
import type { ScreenOptions } from '../screens.js';
import { loadTable, seatElsewhere, type TableOptions } from '../table-config.js';

/** How long the other nodes have to end by themselves. */
const WIND_DOWN_MS = 1500;

export interface RingOptions extends TableOptions, ScreenOptions, MoveOptions {
  /** Flags of `anel node`: for every node, and for the front one alone. */
  handed: { all: string[]; front: string[] };
  /** The other nodes' standard output goes where the front node's message log does. */
  allTell?: boolean;
  seat?: string | undefined;
  bot?: string | undefined;
  games?: number | undefined;
  bots?: boolean | undefined;
  partner?: 'advises' | 'decides' | undefined;
}

/** Returns the exit status. */
export function launchRing(options: RingOptions): Promise<number> {
  return withInterrupts(async (interrupts) => runNodes(options, await loadLocalTable(options), interrupts));
}

async function loadLocalTable(options: TableOptions): Promise<Config> {
  const config = loadTable(options);
  const away = await seatElsewhere(config);
  if (!away) return config;
  throw new UsageError({
    en: `"anel ring" runs every seat on this machine, but ${away.name} is at ${away.addr}. Run "anel node" on each machine instead.`,
    pt: `"anel ring" roda todos os lugares nesta máquina, mas ${away.name} está em ${away.addr}. Rode "anel node" em cada máquina.`,
  });
}

async function runNodes(options: RingOptions, config: Config, interrupts: Interrupts): Promise<number> {
  if (options.seed !== undefined) warn(SEED_WARNING);
  const frontSeat = options.seat === undefined ? config.players[0]?.id : findSeat(config, options.seat);
  const { front, others, fullScreen, logStream, othersStay } = planNodes(options, frontSeat);
  if (process.stderr.isTTY) warn(LABELS.starting);

  // What the other nodes have to say would be written over the front one's table.
  const releaseErrors = fullScreen && !options.allTell ? holdLines(process.stderr) : undefined;
  const nodes = new NodeProcesses();
  const told = new Set<unknown>();
  /** The first cause of the end decides it. */
  let status: number | undefined;
  const end = (cause: number, afterMs: number): void => {
    status ??= cause;
    setTimeout(() => nodes.stopAll(), afterMs).unref();
  };
  const start = ({ id, name }: Config['players'][number]): void => {
    const isFront = id === frontSeat;
    nodes.start(id, isFront ? front : others, {
      terminal: isFront,
      output: options.allTell ? logStream : undefined,
      onMessage(message) {
        told.add(message);
        // A bot that was killed in one game is back for the next. One that runs is not started twice.
        if (isFront && message === LAUNCHER_MESSAGE.rematch && status === undefined) config.players.forEach(start);
      },
      onExit(exit) {
        // A node that is killed can neither give the terminal back nor say so itself.
        if (isFront && exit.signal && fullScreen) process.stdout.write(LEAVE);
        if (isFront) releaseErrors?.();
        // Ctrl-C reaches a node that is still loading as a plain signal.
        if (isFront && exit.signal && exit.signal !== 'SIGINT') warn(`${name}'s node was killed by ${exit.signal}.`);
        // Once the game is on, a bot's death is the ring's business. Before that, the others would wait for ever.
        if (!told.has(LAUNCHER_MESSAGE.playing)) end(exit.status ?? EXIT.failed, 0);
        else if (isFront) end(exit.status ?? EXIT.failed, othersStay ? 0 : WIND_DOWN_MS);
      },
    });
  };
  config.players.forEach(start);
  const listeners = [
    whenAborted(interrupts.stop, () => end(EXIT.failed, 0)),
    whenAborted(interrupts.quit, () => {
      nodes.tellAll(LAUNCHER_MESSAGE.quit);
      end(EXIT.ok, WIND_DOWN_MS);
    }),
  ];
  await nodes.allGone();
  for (const remove of listeners) remove();
  return status ?? EXIT.ok;
}

/** The flags of the front node and of the others. */
function planNodes(
  { handed, bots, bot, pace, partner, json, plain, games, web: port }: RingOptions,
  frontSeat: number | undefined,
): { front: string[]; others: string[]; fullScreen: boolean; logStream: 'stdout' | 'stderr'; othersStay: boolean } {
  const web = port !== undefined;
  const onlyBots = bots || !(web || process.stdin.isTTY);
  // With nobody to follow the game, pauses would only waste time.
  const hurried = pace === undefined && onlyBots && !web && !process.stdout.isTTY;
  const common = ['--new', ...handed.all, ...(hurried ? ['--pace=0'] : [])];
  const botFlag = `--bot=${bot ?? (onlyBots ? 'heuristic' : 'search')}`;
  const advice = onlyBots || (json && !web) || partner === 'decides' ? [] : [`--advise=${frontSeat}`];
  // Only the front node knows whether its person wants another game.
  const othersStay = games === undefined && !json && (web || !onlyBots);
  return {
    othersStay,
    front: [...common, '--watch', ...handed.front, ...(onlyBots ? [botFlag] : [])],
    others: [...common, botFlag, '--quiet', ...advice, ...(othersStay ? ['--games=all'] : [])],
    fullScreen: !(onlyBots || web || plain || json) && process.stdout.isTTY,
    logStream: !json && (onlyBots || (web && !plain)) ? 'stdout' : 'stderr',
  };
}
