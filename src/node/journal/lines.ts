import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { parseJson } from '../../core/attempt.js';
import { tableSettingsSchema } from '../../core/peer/index.js';

export const FORMAT_VERSION = 1;
export const MAX_FILE_BYTES = 64 * 1024 * 1024;
/** A journal this long takes no more lines. The longest record, a whole frame, fits in the rest. */
export const FULL_BYTES = MAX_FILE_BYTES - 256 * 1024;

/** The first line of a journal. */
export const headerSchema = z.object({
  type: z.literal('journal'),
  version: z.literal(FORMAT_VERSION),
  seat: z.int(),
  created: z.iso.datetime(),
  settings: tableSettingsSchema,
});
export type Header = z.infer<typeof headerSchema>;

/** The lines that bracket each run of a node. */
export const runMarkSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('opened'), boot: z.string().max(64) }),
  z.object({ type: z.literal('closed'), finished: z.boolean() }),
]);
export type RunMark = z.infer<typeof runMarkSchema>;

const checksumEnding = (start: string): string => `,"crc":"${crc32(start).toString(16).padStart(8, '0')}"}`;
const ENDING_LENGTH = checksumEnding('').length;

/** An object as one line of JSON, whose last key is the CRC-32 of all the text before that key's comma. */
export function makeLine(value: { readonly type: string }): string {
  const start = JSON.stringify(value).slice(0, -1);
  return `${start}${checksumEnding(start)}\n`;
}

/** The object of a line without its line end, or undefined if its checksum or its JSON is wrong. */
export function parseLine(line: string): unknown {
  const start = line.slice(0, -ENDING_LENGTH);
  if (line.slice(start.length) !== checksumEnding(start)) return undefined;
  return parseJson(`${start}}`);
}

/** Every version starts a file with its `type` and `version`, whatever it does to checksums. */
export function declaredVersion(text: string, type: 'journal' | 'secrets'): number | undefined {
  const digits = new RegExp(`^\\{\\s*"type":\\s*"${type}",\\s*"version":\\s*(\\d{1,9})\\s*[,}]`).exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
