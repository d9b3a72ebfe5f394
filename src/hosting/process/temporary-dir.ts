import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { diskError, errorCode } from '../../node/system/errors.js';
import { warn } from './messages.js';

const existing = new Set<string>();
process.once('exit', () => existing.forEach(removeTemporaryDir));

/** A new directory, which is removed when the process exits, if not before. */
export function temporaryDir(purpose: string): string {
  try {
    const dir = mkdtempSync(join(tmpdir(), `anel-${purpose}-`));
    existing.add(dir);
    return dir;
  } catch (error) {
    throw diskError(tmpdir(), error);
  }
}

export function removeTemporaryDir(dir: string): void {
  existing.delete(dir);
  try {
    // Windows refuses while a file is still open, as after a second Ctrl-C.
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    warn(`Cannot remove ${dir} (${errorCode(error)}). It holds nothing that is still needed.`);
  }
}
