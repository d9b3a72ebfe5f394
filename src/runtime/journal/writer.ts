import { closeSync, fdatasyncSync, fsyncSync, openSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { JournalRecord } from '../../peer/index.js';
import { diskError } from '../errors.js';
import { currentBoot } from './boot.js';
import { type Header, makeLine, type RunMark } from './lines.js';
import type { Journal } from './reader.js';

const markLine = (mark: RunMark): string => makeLine(mark);

/** Appends to one journal. The file is not made, mended or touched until there is something to write. */
export class JournalWriter {
  readonly #path: string;
  readonly #from: Journal | Header;
  #fd: number | undefined;
  #failed = false;

  /** `from` is the journal as it was read, or the header of a new one. */
  constructor(path: string, from: Journal | Header) {
    this.#path = path;
    this.#from = from;
  }

  /** One write. After a failure nothing more is written, so a half-written line stays the last. */
  append(records: readonly JournalRecord[], sync: boolean): void {
    this.#write(records.map(makeLine).join(''), sync);
  }

  close(finished: boolean): void {
    try {
      if (this.#fd === undefined || this.#failed) return;
      // The mark vouches for every line before it, so those reach the disk first.
      this.#write('', true);
      this.#write(markLine({ type: 'closed', finished }), true);
    } finally {
      if (this.#fd !== undefined) closeSync(this.#fd);
      this.#fd = undefined;
    }
  }

  #write(lines: string, sync: boolean): void {
    try {
      if (this.#fd === undefined) {
        this.#open(lines);
        return;
      }
      writeFileSync(this.#fd, lines);
      if (sync) fdatasyncSync(this.#fd);
    } catch (error) {
      this.#failed = true;
      throw diskError(this.#path, error);
    }
  }

  #open(lines: string): void {
    const from = this.#from;
    const resumed = 'soundBytes' in from;
    if (resumed) truncateSync(this.#path, from.soundBytes);
    this.#fd = openSync(this.#path, resumed ? 'a' : 'w');
    const start = resumed ? '\n' : makeLine(from);
    // The mark follows the run's first records, which may say that the journal was lost, because it hides that loss.
    writeFileSync(this.#fd, start + lines + markLine({ type: 'opened', boot: currentBoot() }));
    fdatasyncSync(this.#fd);
    if (!resumed) syncDirectory(dirname(this.#path));
  }
}

/** Makes a new or renamed file's name survive a power cut, where the system can. Windows cannot, and need not. */
export function syncDirectory(path: string): void {
  let fd: number | undefined;
  try {
    fd = openSync(path, 'r');
    fsyncSync(fd);
  } catch {
    // The file's own sync has already reported any real fault of the disk.
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
