/** A seat's default folder is named for its address. When that address changes, its game is in another folder. */

import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { TableSettings } from '../../core/peer/index.js';
import type { NodeAddress } from '../system/addresses.js';
import { defaultStateDir, folderName, type GameFiles, othersOf, unfinishedGames } from './layout.js';
import { lockSeat } from './lock.js';
import { Journal } from './reader.js';
import { readWatermark } from './watermark.js';

/**
 * The seat's own folder, unless that has no such game to resume and another does, in which no process is playing. It
 * is the same table if the seat's port is, or the address of any other seat.
 */
export async function findTableDir(
  seat: number,
  addresses: readonly NodeAddress[],
  settings: TableSettings,
  root: string = defaultStateDir(),
): Promise<string> {
  const own = addresses.find(({ id }) => id === seat);
  if (!own) return root;
  const usual = join(root, folderName(own));
  const gamesIn = (dir: string): GameFiles[] =>
    ifReadable(() => unfinishedGames(dir, seat)).filter((files) => mayResume(files, settings));
  if (gamesIn(usual).length > 0) return usual;

  const others = othersOf(seat, addresses);
  const hasSameOthers = (files: GameFiles): boolean =>
    ifReadable(() => [readWatermark(files)]).some(
      (watermark) => typeof watermark === 'object' && watermark.others.some((one) => others.includes(one)),
    );
  const candidates = ifReadable(() => readdirSync(root)).flatMap((name) => {
    const dir = join(root, name);
    return gamesIn(dir)
      .filter((files) => name.endsWith(`_${own.port}`) || hasSameOthers(files))
      .map((files) => ({ dir, playedAt: statSync(files.journal).mtimeMs }));
  });
  for (const { dir } of candidates.sort((a, b) => b.playedAt - a.playedAt)) {
    const unlock = await lockSeat(dir, seat).catch(() => undefined);
    await unlock?.();
    if (unlock) return dir;
  }
  return usual;
}

function mayResume({ journal }: GameFiles, settings: TableSettings): boolean {
  const headers = ifReadable(() => (existsSync(journal) ? [Journal.open(journal)?.header] : []));
  return headers.some((header) => isDeepStrictEqual(header?.settings, settings));
}

/** What is wrong with another table's files is no reason to stop this one. */
function ifReadable<Found>(read: () => Found[]): Found[] {
  try {
    return read();
  } catch {
    return [];
  }
}
