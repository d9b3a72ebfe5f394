// `npm start` and run-nodes.sh: installs and builds whatever a fresh or changed clone needs, then runs `anel ring`.
// Plain JavaScript with no dependency, since it runs before there are any. Node 12 must be able to parse it, to be told
// that it is too old.

import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { requireSupportedNode } from './node-version.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const main = join(root, 'dist', 'cli', 'main.js');
const changedAt = (...path) => (existsSync(join(...path)) ? statSync(join(...path)).mtimeMs : 0);

function isInstalled() {
  const read = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'));
  const { packages } = read('package-lock.json');
  return Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies })
    .map((name) => `node_modules/${name}`)
    .every(
      (path) =>
        existsSync(join(root, path, 'package.json')) && read(path, 'package.json').version === packages[path].version,
    );
}

/** An install under an unsupported Node.js looks whole, but lacks the bundler's native part. */
function bundlerLoads() {
  return spawnSync(process.execPath, ['--eval', 'import("vite")'], { cwd: root }).status === 0;
}

function npm(purpose, command) {
  console.error(`anel: ${purpose}...`);
  // Standard output is the game's alone. On Windows, npm is a script that needs a shell.
  if (spawnSync(`npm ${command}`, { cwd: root, shell: true, stdio: ['ignore', 2, 2] }).status === 0) return;
  console.error(`anel: "npm ${command}" failed in ${root}. Its messages are above.`);
  process.exit(1);
}

requireSupportedNode();

const sources = readdirSync(join(root, 'src'), { recursive: true });
const isStale = sources.some((file) => changedAt(root, 'src', file) > changedAt(main));
if (!isInstalled() || (isStale && !bundlerLoads())) {
  npm('installing', 'ci --include=dev --ignore-scripts --no-audit --no-fund');
}
if (isStale) npm('building', 'run --silent build');

// npm moves to the package's root, but paths in flags are meant from where the user stands.
if (process.env.npm_lifecycle_event === 'start' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
process.argv.splice(2, 0, 'ring', `--config=${join(root, 'config.json')}`);
import(pathToFileURL(main).href);
