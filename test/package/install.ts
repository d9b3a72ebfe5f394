/** Installs the working tree as users get it, away from the checkout. */

import { exec, execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const git = (cwd: string, ...args: string[]) => execFileSync('git', args, { cwd, encoding: 'utf8' });

/** Through a shell, which npm needs on Windows, and without the settings of the npm that runs the tests. */
export async function shell(cwd: string, line: string, more: Record<string, string> = {}) {
  const inherited = /^npm_(package_|lifecycle_|config_local_prefix$)/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
  return (await promisify(exec)(line, { cwd, env: { ...env, ...more } })).stdout;
}

/** A repository with one commit: the working tree, uncommitted changes included. */
export function makeRepository(dir: string) {
  const files = git(ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(dir, file));
  git(dir, 'init', '--quiet');
  git(dir, 'add', '--all');
  const identity = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgSign=false'];
  git(dir, ...identity.flatMap((setting) => ['-c', setting]), 'commit', '--quiet', '--message=Snapshot');
}

/** Packs the repository after leaving in it what use and older builds leave. Returns the tarball and its files. */
export async function pack(dir: string) {
  symlinkSync(join(ROOT, 'node_modules'), join(dir, 'node_modules'), 'junction');
  mkdirSync(join(dir, 'dist'));
  for (const stray of ['dist/renamed-long-ago.js', 'seat-0-game-0001.secrets']) writeFileSync(join(dir, stray), '');
  const output = await shell(dir, 'npm pack --json --foreground-scripts=false');
  const [{ filename, files }]: [{ filename: string; files: { path: string }[] }] = JSON.parse(output);
  return { tarball: join(dir, filename), files: files.map(({ path }) => path) };
}

export async function install(project: string, source: string) {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  await shell(project, `npm install --prefer-offline --no-audit --no-fund "${source}"`);
}
