/**
 * This folder holds today's build to the release: what was written against it still works, and what it stored still
 * opens. The tests see only the built command and the package's exports. Their oracle is the release itself, which
 * this file builds from the history, once for each machine.
 */

import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const COMMIT = '92eb8dc1961fe4ad6f448f54353a4058f80ed950';

/** Today's checkout. */
export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** The release's checkout, with its own node_modules and dist. */
export const RELEASE = join(tmpdir(), `anel-release-${COMMIT.slice(0, 7)}-${userInfo().username}`);

const commandIn = (checkout: string) => [process.execPath, join(checkout, 'dist', 'cli', 'main.js')];
export const RELEASED = { command: commandIn(RELEASE) };
export const TODAY = { command: commandIn(ROOT) };
export type Version = typeof TODAY;

/** Vitest calls this before the suite. The build gets its name only once it is whole, so two runs may race. */
export function setup() {
  if (existsSync(RELEASE)) return;
  const draft = mkdtempSync(`${RELEASE}-`);
  try {
    execFileSync('tar', ['-x', '-C', draft], { input: sources() });
    const env = Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^npm_(package_|lifecycle_|config_local_prefix$)/.test(name)),
    );
    for (const step of ['ci --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund', 'run build']) {
      execSync(`npm ${step} --loglevel=error`, { cwd: draft, env, stdio: ['ignore', 'ignore', 'inherit'] });
    }
    if (!existsSync(RELEASE)) renameSync(draft, RELEASE);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

function sources() {
  try {
    return execFileSync('git', ['archive', COMMIT], { cwd: ROOT, maxBuffer: 2 ** 26 });
  } catch (cause) {
    throw new Error(`This clone lacks the release, ${COMMIT}. If it is shallow, run "git fetch --unshallow".`, {
      cause,
    });
  }
}
