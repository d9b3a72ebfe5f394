/**
 * A small file beside a journal that says how long the journal was. A journal that is cut at a line's end, or replaced
 * by an older copy, looks sound by itself, and only this gives it away.
 */

import { closeSync, constants, existsSync, fdatasyncSync, ftruncateSync, openSync, statSync, writeSync } from 'node:fs';
import { z } from 'zod';
import { chunksOf } from './files.js';
import type { GameFiles } from './layout.js';
import { makeLine, parseLine } from './lines.js';

const MAX_FILE_BYTES = 64 * 1024;

const watermarkSchema = z.object({
  type: z.literal('watermark'),
  bytes: z.int(),
  /** When the secrets' inode last changed. No copy keeps that, so it tells of a whole folder that was put back. */
  stamp: z.string(),
  /** The other seats' addresses, by which the game is found again when this seat's own has changed. */
  others: z.array(z.string()),
});
type Watermark = z.infer<typeof watermarkSchema>;

export const stampOf = ({ secrets }: GameFiles): string => String(statSync(secrets, { bigint: true }).ctimeNs);

/** Older versions wrote none. */
export function readWatermark({ watermark }: GameFiles): Watermark | 'none' | 'damaged' {
  if (!existsSync(watermark)) return 'none';
  const [line = ''] = Buffer.concat([...chunksOf(watermark, MAX_FILE_BYTES)])
    .toString()
    .split(/\r?\n/);
  return watermarkSchema.safeParse(parseLine(line)).data ?? 'damaged';
}

export class WatermarkWriter {
  readonly #fd: number;
  readonly #fields: Pick<Watermark, 'stamp' | 'others'>;

  constructor(files: GameFiles, others: readonly string[], bytes: number) {
    this.#fields = { stamp: stampOf(files), others: [...others] };
    this.#fd = openSync(files.watermark, constants.O_WRONLY | constants.O_CREAT);
    ftruncateSync(this.#fd, this.raise(bytes));
    this.sync();
  }

  /** After the journal's own write, so that a kill between the two is no sign of loss. Returns the line's length. */
  raise(bytes: number): number {
    const watermark: Watermark = { type: 'watermark', bytes, ...this.#fields };
    return writeSync(this.#fd, makeLine(watermark), 0);
  }

  sync(): void {
    fdatasyncSync(this.#fd);
  }

  close(): void {
    closeSync(this.#fd);
  }
}
