import { expect, test } from 'vitest';
import { REFERENCE, TEXT_STATION } from '../classroom/programs.js';
import { Anel, tempDir } from '../e2e/harness.js';
import { expectAccessible } from './accessibility.js';
import { openPage, PHONE } from './harness.js';

async function openLab(flags: string[], device = {}) {
  const lab = new Anel(['lab', ...flags], { env: { TMPDIR: tempDir() } });
  const page = await openPage(await lab.until('its link', () => /http\S+/.exec(lab.stdout)?.[0]), device);
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const told = (sentence: RegExp) => page.locator('.news p').filter({ hasText: sentence }).first().waitFor();
  await press('Real time');
  return { lab, page, press, told };
}

test("a student's text station is on the ring, and a damaged frame and a doubled token are mended", async () => {
  const { lab, page, press, told } = await openLab([
    '--dialect',
    '7777',
    '--',
    ...TEXT_STATION,
    '{config}',
    '{port}',
    '7777',
    'says-nak',
  ]);
  await press('Damage a frame');
  await page.getByLabel('Text to send').fill('<b>olá</b> ana');
  await press('Send');
  await told(/^Ana: “<b>olá<\/b> ana” reached Bia damaged.*Quirk: its status is not spelt/);
  await told(/came back good: Bia has it/);
  expect(await page.locator('.sequence text').allTextContents()).toContainEqual(
    expect.stringMatching(/^7777:ACK;Ana;Bia;\d+;<b>olá/),
  );
  await press('Double the next');
  await told(/^Ana: .*removed it/);
  await expectAccessible(page);
  await press('Português');
  await told(/voltou como bom/);
  expect(await lab.kill('SIGINT')).toBe(0);
});

test("on a phone, a student's game station survives a loss, plays to the end, and starts again", async () => {
  const { page, press, told } = await openLab(
    ['--dialect', 'fodinha', '--', ...REFERENCE, '{config}', '{seat}'],
    PHONE,
  );
  await press('Lose the next');
  await told(/was lost between/);
  await told(/Game over/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  await press('Start again');
  await page.getByText(/Game over/).waitFor({ state: 'detached' });
  await told(/Ana dealt/);
});
