import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { lockSeat } from '../journal/lock.js';
import { diskError } from '../system/errors.js';
import { Memory } from './memory.js';

const FOLDER = /^table-[0-9a-f]{8}$/;
const FILE = 'table.json';
/** No game has this seat, so its lock stands for the whole folder. */
const WHOLE = -1;

export interface TableFolder {
  /** It holds the journals of the table's games too. */
  dir: string;
  memory: Memory;
  release(): Promise<void>;
}

/** The folder in `root` that this same command last used, unless a process has it now. Otherwise a new one. */
export async function claimFolder(root: string, command: string): Promise<TableFolder> {
  try {
    mkdirSync(root, { recursive: true, mode: 0o700 });
    const folders = readdirSync(root).flatMap((name) => (FOLDER.test(name) ? join(root, name) : []));
    const own = folders
      .map((dir) => ({ dir, memory: new Memory(join(dir, FILE)) }))
      .filter(({ memory }) => memory.kept.command === command);
    for (const folder of own.sort((a, b) => b.memory.kept.savedAt - a.memory.kept.savedAt)) {
      const release = await lockSeat(folder.dir, WHOLE).catch(() => undefined);
      if (release) return { ...folder, release };
    }
    const dir = join(root, `table-${randomBytes(4).toString('hex')}`);
    mkdirSync(dir, { mode: 0o700 });
    const [memory, unlock] = [new Memory(join(dir, FILE)), await lockSeat(dir, WHOLE)];
    const release = async (): Promise<void> => {
      await unlock();
      // A wrong code leaves nothing behind.
      if (memory.kept.savedAt === 0) rmSync(dir, { recursive: true, force: true });
    };
    return { dir, memory, release };
  } catch (error) {
    throw diskError(root, error);
  }
}
