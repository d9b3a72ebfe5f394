/** Programs that were written against the release's exports, with today's package in their node_modules. */

import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { testExamples } from '../api/examples.js';
import { run } from '../e2e/harness.js';
import { RELEASE, RELEASED, ROOT } from './release.js';

const project = mkdtempSync(join(tmpdir(), 'anel-consumer-'));

beforeAll(() => {
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  mkdirSync(join(project, 'node_modules'));
  const packages = { anel: ROOT, released: RELEASE, zod: join(ROOT, 'node_modules', 'zod') };
  for (const [name, path] of Object.entries(packages)) symlinkSync(path, join(project, 'node_modules', name));
  cpSync(join(RELEASE, 'examples'), join(project, 'examples'), { recursive: true });
  cpSync(join(RELEASE, 'test', 'package', 'fixtures', 'consumer.ts'), join(project, 'consumer.ts'));
  cpSync(new URL('fixtures/types.ts', import.meta.url), join(project, 'types.ts'));
});
afterAll(() => rmSync(project, { recursive: true, force: true }));

describe("the release's examples, unchanged", () => {
  testExamples(
    () => join(project, 'examples'),
    () => RELEASED.command,
  );
});

test("the release's consumer and examples compile, and every exported type fits where the released one did", async () => {
  const tsc = [process.execPath, join(RELEASE, 'node_modules', 'typescript', 'bin', 'tsc')];
  const strict = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023', '--skipLibCheck'];
  const scripts = ['--allowJs', '--checkJs', '--typeRoots', join(RELEASE, 'node_modules', '@types'), '--types', 'node'];
  const files = ['consumer.ts', 'types.ts', ...['chat', 'bot', 'game'].map((name) => `examples/${name}.mjs`)];
  const { status, stdout } = await run([...strict, ...scripts, ...files], { command: tsc, cwd: project });
  expect([status, stdout]).toEqual([0, '']);
});

test('every released value and subpath can be imported', async () => {
  const program = `
    const kinds = async (name) => Object.entries(await import(name)).map(([key, value]) => key + ': ' + typeof value);
    const require = (await import('node:module')).createRequire(import.meta.url);
    const paths = (name) => Object.keys(require(name + '/package.json').exports);
    for (const path of paths('released').slice(1)) require('anel' + path.slice(1));
    const all = async (name) => [...(await kinds(name)), ...paths(name), ...Object.keys(require(name + '/package.json').bin)];
    console.log(JSON.stringify([await all('released'), await all('anel')]));`;
  writeFileSync(join(project, 'names.js'), program);
  const { stdout, stderr } = await run(['names.js'], { command: [process.execPath], cwd: project });
  expect(stderr).toBe('');
  const [released, today] = JSON.parse(stdout);
  expect(released).toContain('joinRing: function');
  expect(today).toEqual(expect.arrayContaining(released));
});
