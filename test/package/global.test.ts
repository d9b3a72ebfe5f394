/** The `anel` command on a machine that has no clone. */

import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { expectOneEnding, makeTable, tempDir } from '../e2e/harness.js';
import { makeRepository, ROOT, shell } from './install.js';

const repository = mkdtempSync(join(tmpdir(), 'anel-global-'));
const [README_LINE] = /^npm install -g .*$/m.exec(readFileSync(join(ROOT, 'README.md'), 'utf8')) ?? [''];

beforeAll(() => makeRepository(repository));
afterAll(() => rmSync(repository, { recursive: true, force: true }));

test("a plain global install names the README's line, which then installs a command that plays", async () => {
  const [home, prefix] = [tempDir(), tempDir()];
  // `npm run --silent` would hand its silence down, and hide the message.
  const settings = {
    npm_config_loglevel: 'error',
    npm_config_prefix: prefix,
    npm_config_audit: 'false',
    npm_config_prefer_offline: 'true',
  };
  const type = (line: string) => shell(home, line.replace('URL', pathToFileURL(repository).href), settings);
  expect(README_LINE).toContain('git+URL');
  await expect(type('npm install -g git+URL')).rejects.toThrow(README_LINE);

  await type(README_LINE);
  expect(readdirSync(home)).toEqual([expect.stringMatching(/^anel-.*\.tgz$/)]);
  const table = await makeTable(2, { dealing: 'fair', rules: { lives: 1 } });
  await expectOneEnding([table.bot([0, 1], [], { command: [join(prefix, 'bin', 'anel')], cwd: home })], 2);
});
