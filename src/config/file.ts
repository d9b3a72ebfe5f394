import { closeSync, openSync, readSync } from 'node:fs';
import { MAX_FILE_BYTES } from './encoding.js';
import { refuse } from './error.js';

/** The file's bytes, stopping just past the limit, so that a huge or endless file costs nothing. */
export function readBounded(path: string): Uint8Array {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const bytes = Buffer.allocUnsafe(MAX_FILE_BYTES + 1);
    let length = 0;
    let count: number;
    do {
      count = readSync(descriptor, bytes, length, bytes.length - length, null);
      length += count;
    } while (count > 0 && length < bytes.length);
    return bytes.subarray(0, length);
  } catch (error) {
    const code = codeOf(error);
    if (code === 'ENOENT')
      refuse(path, 'there is no such file', 'Write one with "anel init", or name yours with --config.');
    if (code === 'EISDIR') refuse(path, 'this is a folder', 'Name the config file in it.');
    return refuse(path, `the file cannot be read (${code})`, 'Check its path and its permissions.');
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export const codeOf = (error: unknown): string =>
  String(error instanceof Error && 'code' in error ? error.code : error);
