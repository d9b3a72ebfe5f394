/** The example of docs/adding-a-game.md, added to a copy of the sources and played on every screen. It needs tmux too. */

import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Anel, run } from '../e2e/harness.js';
import { openTerminal } from '../terminal/harness.js';
import { openPage } from './harness.js';

const copy = mkdtempSync(join(tmpdir(), 'anel-new-game-'));
const main = join(copy, 'dist/cli/main.js');
const command = [process.execPath, main];
/** Whoever starts, the bot can leave a multiple of four to a person who takes one stick at a time. */
const PLAY = 'play nim --rule sticks=7 --pace 0';

beforeAll(() => {
  const sources = readdirSync('.').filter((name) => /^(src|package\.json|tsconfig.*|vite\..*)$/.test(name));
  for (const name of sources) cpSync(name, join(copy, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'), 'junction');
  const manual = readFileSync('docs/adding-a-game.md', 'utf8');
  for (const [, path, code] of manual.matchAll(/```tsx?\n\/\/ (src\/games\/nim\/\S+)\n(.*?)```/gs)) {
    mkdirSync(dirname(join(copy, path)), { recursive: true });
    writeFileSync(join(copy, path), code);
  }
  const catalog = join(copy, 'src/games/catalog.ts');
  const listed = readFileSync(catalog, 'utf8').replace(/^(export const CATALOG.*)\];/m, '$1, nim];');
  writeFileSync(catalog, `import { nim } from './nim/manifest.js';\n${listed}`);
  execSync('npm run --silent build', { cwd: copy, stdio: 'inherit' });
});
afterAll(() => rmSync(copy, { recursive: true }));

test('a game that only its manifest names is played to the end at the full-screen table', async () => {
  const { tmux, see } = openTerminal(PLAY, '', main);
  await see(/┃ ┃ ┃ ┃.*How many do you take\?/s);
  tmux('send-keys', '?');
  await see(/Whoever takes the last stick wins/);
  tmux('send-keys', 'x');
  await see(/You took 1\..*Game over: \w+ won!/s, '1');
  await see(/status 0/, 'q');
});

test('it is played to the end at the plain prompt, in Portuguese', async () => {
  const anel = new Anel([...PLAY.split(' '), '--plain', '--lang', 'pt'], { command });
  anel.child.stdin.end('1\n1\n');
  expect(await anel.exited).toBe(0);
  expect(anel.stdout).toMatch(
    /Monte de \d\.\n\| \| \| \|.*Quantos você tira\?.*Você tirou 1\..*Fim de jogo: \p{L}+ venceu!/su,
  );
});

test('it is played to the end in a browser, which gives its hints', async () => {
  const anel = new Anel([...PLAY.split(' '), '--web'], { command });
  const page = await openPage((await anel.said(/http:\S+\n/)).trim());
  const [one, ending] = [page.getByRole('button', { name: '1', exact: true }), page.locator('[data-state=ended]')];
  await page.getByRole('button', { name: 'hint' }).click();
  await page.getByText(/A bot would choose: [123]/).waitFor();
  expect(await page.locator('.felt').innerText()).toContain('┃ ┃ ┃ ┃');
  for (;;) {
    await one.or(ending).waitFor();
    if (await ending.isVisible()) break;
    await one.click();
  }
  expect(await ending.innerText()).toMatch(/Game over: \w+ won!/);
  expect(await page.getByLabel('history', { exact: true }).innerText()).toContain('You took 1.');
});

test('the simulator plays it through faults', async () => {
  expect((await run(['simulate', '--game', 'nim', '--games', 10], { command })).status).toBe(0);
});
