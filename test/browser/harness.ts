/** Pages in a real Chromium. A test file shares one browser; each page is closed when its test ends. */

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe', 'msedge.exe'];
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found =
    process.env.CHROMIUM ?? PROGRAMS.flatMap((name) => folders.map((dir) => join(dir, name))).find(existsSync);
  if (!found) throw new Error('No chromium is on PATH. Install it, or set CHROMIUM to its path.');
  return found;
}

let browser: Promise<Browser> | undefined;
afterAll(async () => {
  await (await browser)?.close();
  browser = undefined;
});

/** The test fails if the page throws, or breaks its content security policy. Without a link, the page stays blank. */
export async function openPage(link?: string, options: BrowserContextOptions = {}) {
  browser ??= chromium.launch({ executablePath: findChromium(), args: FLAGS });
  const context = await (await browser).newContext({
    ...DESKTOP,
    locale: 'en-US',
    reducedMotion: 'reduce',
    ...options,
  });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  if (link) await page.goto(link);
  return page;
}

/** Presses keys once the table takes them: for a moment after its question changes, it takes none. */
export async function pressKeys(page: Page, ...keys: string[]) {
  await page.locator('[data-armed=true]').waitFor();
  for (const key of keys) await page.keyboard.press(key);
}
