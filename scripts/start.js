// `npm start` and run-nodes.sh: installs and builds whatever a fresh or changed clone needs, then runs `anel ring`.
// Plain JavaScript with no dependency, since it runs before there are any.

import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const main = join(root, 'dist', 'cli', 'main.js');
const changedAt = (...path) => statSync(join(...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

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

function npm(purpose, command) {
  console.error(`anel: ${purpose}...`);
  // Standard output is the game's alone. On Windows, npm is a script that needs a shell.
  if (spawnSync(`npm ${command}`, { cwd: root, shell: true, stdio: ['ignore', 2, 2] }).status === 0) return;
  console.error(`anel: "npm ${command}" failed in ${root}. Its messages are above.`);
  process.exit(1);
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`anel: this is Node.js ${process.versions.node}. Install version 20.19 or later.`);
  process.exit(1);
}

if (!isInstalled()) npm('installing', 'ci --include=dev --ignore-scripts --no-audit --no-fund');
const sources = readdirSync(join(root, 'src'), { recursive: true });
if (sources.some((file) => changedAt(root, 'src', file) > changedAt(main))) npm('building', 'run --silent build');

// npm moves to the package's root, but paths in flags are meant from where the user stands.
if (process.env.npm_lifecycle_event === 'start' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
process.argv.splice(2, 0, 'ring', `--config=${join(root, 'config.json')}`);
await import(pathToFileURL(main).href);
