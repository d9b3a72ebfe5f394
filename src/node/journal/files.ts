import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { errorCode, NodeError } from '../system/errors.js';
import { FORMAT_VERSION } from './lines.js';

const CHUNK_BYTES = 64 * 1024;

/** A journal or a file of secrets that cannot be used. It is never changed. */
export class JournalError extends NodeError {}

export function refuseNewer(path: string, version: number | undefined): void {
  if (version === undefined || version <= FORMAT_VERSION) return;
  throw new JournalError({
    en: `${path} has format version ${version}, and this anel reads version ${FORMAT_VERSION}. A newer anel can open it.`,
    pt: `${path} está na versão ${version} do formato, e este anel lê a versão ${FORMAT_VERSION}. Um anel mais novo consegue abri-lo.`,
  });
}

/** A file, a piece at a time. It is not held open between pieces, so a reader may stop wherever it likes. */
export function* chunksOf(path: string, maxBytes: number): Generator<Buffer, void> {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new JournalError({ en: `${path} is not a file.`, pt: `${path} não é um arquivo.` });
    if (stats.size > maxBytes)
      throw new JournalError({
        en: `${path} is larger than the limit of ${maxBytes} bytes.`,
        pt: `${path} passa do limite de ${maxBytes} bytes.`,
      });
    for (let at = 0; at < stats.size; at += CHUNK_BYTES) yield readAt(path, at, Math.min(CHUNK_BYTES, stats.size - at));
  } catch (error) {
    const code = errorCode(error);
    if (code === 'ENOENT')
      throw new JournalError(
        {
          en: `There is no file ${path}. "anel history" lists journals.`,
          pt: `O arquivo ${path} não existe. "anel history" lista os diários.`,
        },
        'usage',
      );
    if (code === undefined) throw error;
    throw new JournalError({
      en: `Cannot read ${path} (${code}). Check its permissions.`,
      pt: `Não foi possível ler ${path} (${code}). Confira as permissões.`,
    });
  }
}

function readAt(path: string, position: number, length: number): Buffer {
  const [fd, chunk] = [openSync(path, 'r'), Buffer.allocUnsafe(length)];
  try {
    return chunk.subarray(0, readSync(fd, chunk, 0, length, position));
  } finally {
    closeSync(fd);
  }
}
