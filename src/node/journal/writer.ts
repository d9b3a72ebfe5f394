import {
  appendFileSync,
  closeSync,
  fdatasyncSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
  statSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import type { JournalRecord } from '../../core/peer/index.js';
import { diskError } from '../system/errors.js';
import { currentBoot } from './boot.js';
import type { GameFiles } from './layout.js';
import { FULL_BYTES, type Header, makeLine, type RunMark } from './lines.js';
import { MAX_NOTES, type Note } from './notes.js';
import type { Journal } from './reader.js';
import { WatermarkWriter } from './watermark.js';

/** Appends to one journal. The file is not made, mended or touched until there is something to write. */
export class JournalWriter {
  #fd: number | undefined;
  #watermark: WatermarkWriter | undefined;
  #bytes: number;
  #failed = false;
  #notes: Note[] = [];

  /** `from` is the journal, read to its end, or the header of a new one. `others` go in its watermark. */
  constructor(
    private readonly files: GameFiles,
    private readonly from: Journal | Header,
    private readonly others: readonly string[],
  ) {
    this.#bytes = 'soundBytes' in from ? from.soundBytes : 0;
  }

  /** Any more, and it could not be read back. So nothing more is written, which the next run takes for a loss. */
  get full(): boolean {
    return this.#bytes >= FULL_BYTES;
  }

  /** One write. After a failure nothing more is written, so a half-written line stays the last. */
  append(records: readonly JournalRecord[], sync: boolean): void {
    if (this.full) return;
    this.#guard(() => {
      const lines = records.map((record) => this.#line(record));
      if (this.#fd === undefined) this.#open(lines);
      else this.#write(this.#fd, lines, sync);
    });
  }

  /** It rides on the next line. A line of its own would be a type of record that the first release refuses. */
  note(note: Note): void {
    if (this.#notes.length < MAX_NOTES) this.#notes.push(note);
  }

  close(finished: boolean): void {
    const fd = this.#fd;
    if (fd === undefined) return;
    try {
      if (this.#failed) return;
      this.#guard(() => {
        // The mark vouches for every line before it, so those reach the disk first.
        fdatasyncSync(fd);
        this.#write(fd, [this.#line({ type: 'closed', finished })], true);
        this.#watermark?.sync();
      });
    } finally {
      this.#fd = undefined;
      closeSync(fd);
      this.#watermark?.close();
    }
  }

  #line(value: JournalRecord | RunMark): string {
    const noted = this.#notes.length > 0 ? this.#notes.splice(0) : undefined;
    return makeLine(Object.assign({}, value, { at: Date.now(), noted }));
  }

  #guard(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.#failed = true;
      throw diskError(this.files.journal, error);
    }
  }

  #write(fd: number, lines: readonly string[], sync: boolean): void {
    const bytes = Buffer.from(lines.join(''));
    const last = bytes.indexOf('\n', Math.max(FULL_BYTES - this.#bytes - 1, 0));
    const length = this.full ? 0 : last < 0 ? bytes.length : last + 1;
    for (let done = 0; done < length; ) done += writeSync(fd, bytes, done, length - done, this.#bytes + done);
    this.#bytes += length;
    if (sync) fdatasyncSync(fd);
    this.#watermark?.raise(this.#bytes);
  }

  #open(lines: readonly string[]): void {
    const { files, from } = this;
    const resumed = 'soundBytes' in from;
    const broken = resumed ? from.brokenAt !== undefined : statSync(files.journal, { throwIfNoEntry: false })?.size;
    if (broken)
      appendFileSync(files.damaged, readFileSync(files.journal).subarray(resumed ? this.#bytes + 1 : 0), {
        flush: true,
      });
    const fd = openSync(files.journal, resumed ? 'r+' : 'w');
    this.#fd = fd;
    // The run's first records may say that the journal was lost, so they go before all that hides the loss: the
    // mark, the cut and the new watermark.
    this.#write(
      fd,
      [resumed ? '\n' : makeLine(from), ...lines, this.#line({ type: 'opened', boot: currentBoot() })],
      true,
    );
    ftruncateSync(fd, this.#bytes);
    if (broken) fdatasyncSync(fd);
    this.#watermark = new WatermarkWriter(files, this.others, this.#bytes);
    if (!resumed) syncDirectory(dirname(files.journal));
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
