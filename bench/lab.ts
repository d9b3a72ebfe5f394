/** `npm run bench:lab`: the exported lab's size, and how soon it works in Chromium, opened from disk and offline. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Page } from 'playwright-core';
import { median } from './statistics.js';

const RUNS = 5;
const LESSON_MS = 50 * 60_000;
const folder = mkdtempSync(join(tmpdir(), 'anel-bench-'));

function exported(...flags: string[]): string {
  const file = join(folder, 'lab.html');
  execFileSync(process.execPath, ['dist/cli/main.js', 'lab', '--export', file, '--seed', '1', ...flags]);
  console.log(`${flags.join(' ')}: ${statSync(file).size} bytes`);
  return pathToFileURL(file).href;
}

/** Seconds from the start of the page's loading until `done`, each time in a browser that has nothing cached. */
async function time(what: string, link: string, runs: number, done: (page: Page) => Promise<unknown>): Promise<void> {
  const seconds: number[] = [];
  while (seconds.length < runs) {
    const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
    const page = await browser.newPage({ offline: true, locale: 'en-US' });
    page.setDefaultTimeout(300_000);
    await page.goto(link, { waitUntil: 'commit' });
    await done(page);
    seconds.push((await page.evaluate(() => performance.now())) / 1000);
    await browser.close();
  }
  const [middle, worst] = [median(seconds), Math.max(...seconds)].map((value) => value.toFixed(2));
  console.log(`  ${what}: median ${middle} s, worst ${worst} s of ${runs}; load ${loadavg()[0]?.toFixed(1)}`);
}

const shows = (page: Page, selector: string): Promise<unknown> =>
  page.waitForFunction((wanted) => document.querySelector(wanted), selector);

async function paused(page: Page): Promise<void> {
  await shows(page, '.speeds');
  await page.evaluate(() => document.querySelector<HTMLElement>('.speeds [aria-pressed]')?.click());
  await shows(page, '.ring.paused');
}

async function open(...flags: string[]): Promise<string> {
  const link = exported(...flags);
  await time('a press of Pause is obeyed', link, RUNS, paused);
  await time('the ring has a token', link, RUNS, (page) => shows(page, '.token'));
  return link;
}

try {
  await open('--players', '32');
  const link = await open('--rule', 'lives=50');
  const setup = {
    game: 'fodinha',
    rules: { lives: 50 },
    dealing: 'dealer',
    stations: 4,
    paceMs: 700,
    graceMs: 0,
    seed: 1,
  };
  const scenario = Buffer.from(JSON.stringify({ setup, actions: [], at: LESSON_MS })).toString('base64url');
  await time('a link to minute 50 is there', `${link}#${scenario}`, 1, (page) => shows(page, '.token'));
} finally {
  rmSync(folder, { recursive: true });
}
