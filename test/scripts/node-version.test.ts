import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { satisfies, subset } from 'semver';
import { expect, test } from 'vitest';
import { isSupported, RANGE, RANGE_IN_WORDS } from '../../scripts/node-version.js';

const pathOf = (file: string) => fileURLToPath(new URL(`../../${file}`, import.meta.url));
const read = (file: string) => readFileSync(pathOf(file), 'utf8');

test('the check reads the range as npm does', () => {
  const versions = Array.from({ length: 20 * 30 }, (_, at) => `${12 + (at % 20)}.${Math.floor(at / 20)}.1`);
  expect(versions.filter(isSupported)).toEqual(versions.filter((version) => satisfies(version, RANGE)));
});

test('every package that runs or builds anel supports the whole range', () => {
  const { packages } = JSON.parse(read('package-lock.json'));
  const builds = /node_modules\/(vite|rolldown|lightningcss.*|@typescript\/.*|@rolldown\/binding-(?!wasm).*)$/;
  const needed = Object.keys(packages).filter((path) => !packages[path].dev || builds.test(path));
  expect(needed).toContain('node_modules/@rolldown/binding-linux-x64-gnu');
  expect(needed.filter((path) => !subset(RANGE, packages[path].engines?.node ?? '*'))).toEqual([]);
});

test.for(['README.md', 'run-nodes.sh'])('%s states the range', (file) => {
  expect(read(file)).toContain(`${RANGE_IN_WORDS}.`);
});

test.for(['scripts/start.js', 'scripts/before-build.js'])('%s stops at once under Node 22.11', (script) => {
  const disguise = "data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '22.11.0' })";
  expect(spawnSync(process.execPath, ['--import', disguise, pathOf(script)], { encoding: 'utf8' })).toMatchObject({
    status: 1,
    stdout: '',
    stderr: 'anel: this is Node.js 22.11.0. Install version 20.19 or a later 20.x, or 22.12 or later.\n',
  });
});
