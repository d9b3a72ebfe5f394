import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import type { NodeAddress } from '../system/addresses.js';

/** The files of one game of one seat. */
export interface GameFiles {
  readonly journal: string;
  /** The secrets, while the game may still go on. */
  readonly secrets: string;
  /** The same file once the game is finished or set aside: kept for `anel replay`, and never played with again. */
  readonly spentSecrets: string;
  readonly watermark: string;
  /** What was cut off the journal because it could not be read. */
  readonly damaged: string;
}

const GAME_FILE = /^seat-(-?\d+)-game-(\d{1,9})\.(jsonl|secrets|secrets\.spent)$/;

export function defaultStateDir(platform = process.platform, env = process.env): string {
  if (platform === 'win32') return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'anel');
  if (env.XDG_STATE_HOME && isAbsolute(env.XDG_STATE_HOME)) return join(env.XDG_STATE_HOME, 'anel');
  return join(homedir(), ...(platform === 'darwin' ? ['Library', 'Application Support'] : ['.local', 'state']), 'anel');
}

/** The name of a seat's folder in the default directory, which keeps apart two tables of one user. */
export function folderName({ addr, port }: NodeAddress): string {
  return `${addr.toLowerCase().replace(/[^a-z0-9.-]/g, '-')}_${port}`;
}

export function othersOf(seat: number, addresses: readonly NodeAddress[]): string[] {
  return addresses.filter(({ id }) => id !== seat).map((other) => `${other.id} ${folderName(other)}`);
}

export function gameFilesOf(journal: string): GameFiles {
  const stem = journal.replace(/\.jsonl$/, '');
  return {
    journal,
    secrets: `${stem}.secrets`,
    spentSecrets: `${stem}.secrets.spent`,
    watermark: `${stem}.watermark`,
    damaged: `${stem}.damaged`,
  };
}

/** Games are numbered, not dated, so that a wrong wall clock cannot reorder them. */
export function gameFiles(dir: string, seat: number, game: number): GameFiles {
  return gameFilesOf(join(dir, `seat-${seat}-game-${String(game).padStart(4, '0')}.jsonl`));
}

/** The numbers of a seat's games that have any file in `dir`, latest first. */
export function gameNumbers(dir: string, seat: number): number[] {
  const numbers = readdirSync(dir).flatMap((name) => {
    const match = GAME_FILE.exec(name);
    return match && Number(match[1]) === seat ? [Number(match[2])] : [];
  });
  return [...new Set(numbers)].sort((a, b) => b - a);
}

/** The games that may still go on, latest first. */
export function unfinishedGames(dir: string, seat: number): GameFiles[] {
  return gameNumbers(dir, seat)
    .map((game) => gameFiles(dir, seat, game))
    .filter((files) => existsSync(files.secrets));
}

/** The journals in `dir` and in its tables' directories. */
export function findJournals(dir: string, depth = 1): string[] {
  if (!existsSync(dir)) return [];
  return readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    const path = join(dir, entry.name);
    if (entry.isDirectory()) return depth > 0 ? findJournals(path, depth - 1) : [];
    return GAME_FILE.exec(entry.name)?.[3] === 'jsonl' ? [path] : [];
  });
}
