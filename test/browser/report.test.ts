import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { run, tempDir } from '../e2e/harness.js';
import { expectAccessible } from './accessibility.js';
import { openPage, PHONE } from './harness.js';

const JOURNALS = fileURLToPath(new URL('../released/fixtures/journals/fodinha-dealer', import.meta.url));

test('the report loads nothing, fits a phone and a sheet, and saves its figures and tables', async () => {
  const dir = tempDir();
  const out = join(dir, 'report.html');
  expect((await run(['report', JOURNALS, '--out', out, '--figures', dir, '--lang', 'pt'])).status).toBe(0);
  const page = await openPage(undefined, PHONE);
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(out).href);
  expect(requests).toHaveLength(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  await expectAccessible(page);

  for (const name of ['hand-1.svg', 'ring-1.0.svg', 'messages-by-type.csv']) {
    const [download] = await Promise.all([page.waitForEvent('download'), page.click(`a[download="${name}"]`)]);
    expect(readFileSync(await download.path(), 'utf8')).toBe(readFileSync(join(dir, name), 'utf8'));
  }
  expect(readFileSync(join(dir, 'messages-by-type.csv'), 'utf8')).toMatch(/^\ufeff"Tipo";"Ana";/);

  // The printable width of A4.
  await page.setViewportSize({ width: 680, height: 1000 });
  await page.emulateMedia({ media: 'print' });
  const misfits = await page.evaluate(() =>
    [...document.querySelectorAll('svg, svg text, table, a')].flatMap((element) => {
      const { left, right, height } = element.getBoundingClientRect();
      const fits = element.tagName === 'A' ? height === 0 : left >= 0 && right <= 680 && height < 1000;
      return fits ? [] : [element.textContent];
    }),
  );
  expect(misfits).toEqual([]);
});
