import { closeSync, openSync, readSync } from 'node:fs';
import type { Texts } from '../../core/language.js';
import { errorCode } from '../system/errors.js';
import { MAX_FILE_BYTES } from './encoding.js';
import { refuse } from './error.js';

const WRITE_ONE: Texts = {
  en: 'Write one with "anel init", or name yours with --config.',
  pt: 'Crie um com "anel init" ou indique o seu com --config.',
};

const READ_FAULTS: Record<string, Texts> = {
  EISDIR: {
    en: 'this is a folder. Name the config file in it.',
    pt: 'isto é uma pasta. Indique o arquivo de configuração que está nela.',
  },
};

/** The file's bytes, stopping just past the limit, so that a huge or endless file costs nothing. */
export function readBounded(path: string, ifMissing: Texts = WRITE_ONE): Uint8Array {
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
    const code = errorCode(error) ?? String(error);
    if (code === 'ENOENT') {
      refuse(path, { en: `there is no such file. ${ifMissing.en}`, pt: `o arquivo não existe. ${ifMissing.pt}` });
    }
    return refuse(
      path,
      READ_FAULTS[code] ?? {
        en: `the file cannot be read (${code}). Check its path and its permissions.`,
        pt: `não foi possível ler o arquivo (${code}). Confira o caminho e as permissões.`,
      },
    );
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
