import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

/** All of axe-core's default rules hold for the page as it stands, and its contrast rule in the dark theme too. */
export async function expectAccessible(page: Page) {
  if (await page.evaluate('typeof axe === "undefined"')) await page.evaluate(axe.source);
  const faults: string[] = [];
  for (const [colorScheme, options] of [
    ['dark', { runOnly: ['color-contrast'] }],
    ['light', {}],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${JSON.stringify(options)})`);
    for (const { id, nodes } of violations)
      faults.push(...nodes.map(({ target, failureSummary }) => `${colorScheme} ${id} ${target}: ${failureSummary}`));
  }
  expect(faults).toEqual([]);
}
