import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

export const PATIENT = { timeout: 60_000 };

/** The lab's page, as a teacher uses it. */
export function desk(page: Page) {
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const newest = () =>
    page.locator('.news p').evaluateAll((all) => Math.max(0, ...all.map((p) => Number(p.dataset.id))));
  const toldSince = (since: number) =>
    page
      .locator('.news p')
      .evaluateAll((all, id) => all.filter((p) => Number(p.dataset.id) > id).map((p) => p.textContent), since);
  return {
    press,
    /** Does something, and waits until each of these has been told since. */
    async causes(action: () => Promise<unknown>, ...sentences: RegExp[]) {
      const since = await newest();
      await action();
      const wanted = sentences.map((sentence) => expect.stringMatching(sentence));
      await expect.poll(() => toldSince(since), PATIENT).toEqual(expect.arrayContaining(wanted));
    },
    members: (names: string) => page.getByRole('img', { name: new RegExp(`: ${names}$`) }).waitFor(),
    count: async (name: string) => Number(await page.locator(`[data-counter=${name}]`).textContent()),
    hop: async () => Number(await page.locator('[data-hop]').textContent()),
    async download(name: string) {
      const [file] = await Promise.all([page.waitForEvent('download'), press(name)]);
      return readFileSync(await file.path(), 'utf8');
    },
  };
}
