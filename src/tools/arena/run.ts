/** `anel arena`: reads the contest, tells how it goes, and prints the result. */

import { randomInt } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { BotError } from '../../bots/outside/index.js';
import { BOT_FORMS } from '../../bots/outside/source.js';
import { usualSeats } from '../../core/table/game.js';
import { GAMES } from '../../games/catalog.js';
import { SPARRING_NAMES } from '../../games/shared/bots/sparring.js';
import { EXIT, UsageError } from '../../hosting/process/failure.js';
import { print, warn } from '../../hosting/process/messages.js';
import { localConfig, type TableOptions } from '../../hosting/table-config.js';
import { readGame } from '../../node/config/index.js';
import { type Contest, type Entrant, parseEntrant, type Run, runContest } from './index.js';
import { describeRate, reportLines, reportObject } from './report.js';

const FAULTS_TOLD = 5;

export interface ArenaOptions extends TableOptions {
  bots: [string, string];
  games: number;
  turnTimeout: number;
  signals?: 'both' | 'a' | 'b' | 'none' | undefined;
  players?: number | undefined;
  seed?: number | undefined;
  threads?: number | undefined;
  json?: boolean | undefined;
}

/** Returns the exit status. */
export async function runArena(options: ArenaOptions): Promise<number> {
  const { games, threads = availableParallelism(), bots: names } = options;
  const contest = readContest(options);
  const standings = await runContest(contest, { games, threads, onGame: progress(names, games) }).catch((error) => {
    throw error instanceof BotError ? new UsageError(error.message) : error;
  });
  const heading = { ...contest, names };
  print(options.json ? JSON.stringify(reportObject(heading, standings)) : reportLines(heading, standings).join('\n'));
  return EXIT.ok;
}

function readContest(options: ArenaOptions): Contest {
  const { signals = 'both' } = options;
  const players = options.players ?? usualSeats(readGame(GAMES, options.game));
  // The config's reader checks the game, its rules and its seats as it does for a node.
  const { game, rules } = localConfig(Array.from({ length: players }), options);
  return {
    game,
    rules,
    players,
    entrants: [readEntrant(options.bots[0]), readEntrant(options.bots[1])],
    signals: [signals === 'both' || signals === 'a', signals === 'both' || signals === 'b'],
    seed: options.seed ?? randomInt(1_000_000),
    patienceMs: options.turnTimeout * 1000,
  };
}

function readEntrant(name: string): Entrant {
  const found = parseEntrant(name);
  if (found) return found;
  const kinds = [...SPARRING_NAMES, BOT_FORMS].join(', ');
  throw new UsageError(`There is no bot ${JSON.stringify(name)}. A bot is one of ${kinds}.`);
}

/** On standard error: one line that is redrawn on a terminal, or else a line for each tenth of the games. */
function progress(names: readonly [string, string], games: number): Run['onGame'] {
  const { stderr } = process;
  const tenth = (played: number): number => Math.floor((played * 10) / games);
  return ({ number, fault }, standings) => {
    if (stderr.isTTY) stderr.write('\r\x1b[K');
    if (fault && standings.conduct[fault.side].faults <= FAULTS_TOLD) {
      warn(`${names[fault.side]} loses game ${number + 1}: ${fault.reason}`);
    }
    const rate = standings.overall();
    if (rate.games === games) return;
    const line = `${rate.games} of ${games} games: ${describeRate(rate)}`;
    if (stderr.isTTY) stderr.write(line.slice(0, (stderr.columns || 80) - 1));
    else if (games >= 100 && tenth(rate.games) > tenth(rate.games - 1)) stderr.write(`${line}\n`);
  };
}
