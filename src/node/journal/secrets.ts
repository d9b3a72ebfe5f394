import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { type Secrets, secretsSchema } from '../../core/peer/index.js';
import { diskError } from '../system/errors.js';
import { chunksOf, JournalError, refuseNewer } from './files.js';
import { declaredVersion, FORMAT_VERSION, makeLine, parseLine } from './lines.js';
import { syncDirectory } from './writer.js';

const MAX_FILE_BYTES = 4096;

const fileSchema = z.object({
  type: z.literal('secrets'),
  version: z.literal(FORMAT_VERSION),
  secrets: secretsSchema,
});

export function readSecrets(path: string): Secrets {
  const text = Buffer.concat([...chunksOf(path, MAX_FILE_BYTES)]).toString();
  refuseNewer(path, declaredVersion(text, 'secrets'));
  const file = fileSchema.safeParse(parseLine(text.trimEnd()));
  if (!file.success) throw new JournalError({ en: `${path} is damaged.`, pt: `${path} está danificado.` });
  return file.data.secrets;
}

/** Whole or not at all, on the disk before it returns, and for its owner's eyes only. */
export function writeSecrets(path: string, secrets: Secrets): void {
  const file: z.infer<typeof fileSchema> = { type: 'secrets', version: FORMAT_VERSION, secrets };
  const draft = `${path}.draft`;
  try {
    rmSync(draft, { force: true });
    writeFileSync(draft, makeLine(file), { flag: 'wx', mode: 0o600, flush: true });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw diskError(path, error);
  }
  syncDirectory(dirname(path));
}
