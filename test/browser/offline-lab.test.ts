import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { Playback } from '../../src/tools/lab/simulated/index.js';
import { fromFragment } from '../../src/tools/lab/simulated/scenario.js';
import { run, tempDir } from '../e2e/harness.js';
import { expectAccessible } from './accessibility.js';
import { openPage, PHONE } from './harness.js';
import { desk, PATIENT } from './lab-desk.js';

async function exported(...flags: (string | number)[]) {
  const file = join(tempDir(), 'meu laboratório.html');
  expect(await run(['lab', '--export', file, ...flags])).toMatchObject({ status: 0, stderr: '' });
  expect(statSync(file).size).toBeLessThan(2_000_000);
  return pathToFileURL(file).href;
}

const clipped = (page: Page) =>
  page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll('button, .totals div, .panel')]
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .map((box) => box.textContent.slice(0, 30)),
  );

test('a student breaks a ring offline, steps back, and shares a link that opens on the same frames', async () => {
  const file = await exported('--players', 3, '--dealing', 'fair', '--rule', 'lives=50', '--seed', 1);
  const page = await openPage(undefined, { offline: true });
  const asked: string[] = [];
  page.on('request', (request) => asked.push(request.url()));
  await page.goto(file);
  const { press, causes, members, hop, download } = desk(page);
  await page.getByText('Simulated network').waitFor();
  await members('Ana, Bia, Caio');
  await press('Pause');
  await causes(() => press('Drop the token'), /token was dropped/);
  const dropped = await hop();
  await press('One hop');
  await causes(() => press('One hop'), /sent hop \d+ again/);
  await press('Back');
  await press('Back');
  await page.locator('.cargo').getByText('dropped').waitFor();
  expect([await hop(), await page.getByText(/sent hop \d+ again/).count()]).toEqual([dropped, 0]);

  await press('Text');
  await page.getByLabel('Text to send').fill('a, -1 </script>');
  await causes(() => press('Send'), /must wait for the token: “a, -1 <\/script>”/);
  await causes(() => press('Real time'), /Caio has Ana's text/);
  await press('Pause');
  await page.getByRole('log').getByText('token was dropped').click();
  await page.getByRole('button', { name: 'Back to now' }).waitFor();
  const svg = await download('Export SVG');
  expect(svg).toMatch(new RegExp(`>token ${dropped} · dropped.*>token ${dropped} · again`));
  expect(svg).not.toMatch(new RegExp(`paint-order|>token ${dropped - 2}\\b`));
  await expectAccessible(page);
  await press('Back to now');
  const frames = await download('Export CSV');
  expect(frames).toContain(',"a, -1 </script>"');
  await press('Copy link');
  expect(asked).toEqual([file]);

  const link = page.url();
  const other = await openPage(link, { offline: true });
  expect(await desk(other).download('Export CSV')).toBe(frames);

  // What stands in for Node in the browser gives the same bytes as Node.
  const playback = new Playback(fromFragment(new URL(link).hash.slice(1)), () => {});
  playback.work(0, () => false);
  const bytes = Buffer.from(playback.scene().token.datagram, 'base64');
  await desk(other).press('Frame');
  expect(await other.locator('[data-field=checksum] code').textContent()).toBe(
    bytes.toString('hex', 36, 40).replace(/..(?!$)/g, '$& '),
  );
});

test('32 stations fit on a phone and an old projector, in the language that was chosen, and a link that was cut short says so', async () => {
  const page = await openPage(`${await exported('--players', 32)}#eyJzZXR1cCI6`, PHONE);
  const { press, causes } = desk(page);
  await page.getByRole('alert').getByText('cannot be read').waitFor();
  await page.getByRole('log').getByText('(32 nodes)').waitFor();
  await press('Nodes');
  await causes(() => page.getByRole('button', { name: 'Kill N8', exact: true }).dblclick(), /without N8/);
  await press('Português');
  await press('Contadores');
  await expect.poll(() => clipped(page), PATIENT).toEqual([]);
  const [ring, faults] = await Promise.all(['.ring', '.faults'].map((part) => page.locator(part).boundingBox()));
  expect(faults.y + faults.height - ring.y).toBeLessThan(PHONE.viewport.height);
  await page.setViewportSize({ width: 1024, height: 768 });
  await expect.poll(() => clipped(page), PATIENT).toEqual([]);
  expect(await desk(page).download('Contadores em CSV')).toContain('"node";"laps"');
  await page.reload();
  await page.getByText('Rede simulada').waitFor();
  await page.getByRole('log').getByText('O processo de N8 foi morto').waitFor();
});

test('the slider keeps its width as it is dragged back past a fault, and starting over can be undone', async () => {
  const page = await openPage(await exported('--seed', 1, '--no-attach'), { viewport: { width: 1280, height: 720 } });
  const { press, causes, members } = desk(page);
  await members('Ana, Bia, Caio, Davi');
  await causes(() => press('Drop the token'), /sent hop \d+ again/);
  await press('Pause');
  await press('Nodes');
  await press('Start over');
  await page.getByText('token was dropped').waitFor({ state: 'detached' });
  await Promise.all([page.waitForEvent('load'), page.goBack()]);
  await page.getByRole('log').getByText('token was dropped').waitFor();

  const slider = page.getByRole('slider');
  const before = await slider.boundingBox();
  await slider.fill('0');
  await page.getByRole('button', { name: 'Forget 1 later action' }).waitFor();
  expect(await slider.boundingBox()).toEqual(before);
});

test.each([
  [['--export', 'lab.txt'], /ends in \.html/],
  [['--export', 'no/such/folder/lab.html'], /Cannot write.*ENOENT/],
  [['--export', 'lab.html', '--players', 9, '--game', 'fodinha'], /leave --game out/],
  [['--export', 'lab.html', '--rule', 'livs=3'], /lives/],
  [['--players', 9], /add --export/],
])('anel lab %j is refused with its cure', async (flags, cure) => {
  const { status, stderr } = await run(['lab', ...flags], { cwd: tempDir() });
  expect([status, stderr]).toEqual([2, expect.stringMatching(cure)]);
});
