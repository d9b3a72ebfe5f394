import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { Anel, makeTable } from '../e2e/harness.js';
import { BOT, hostedTable, QUICK } from '../e2e/hosted.js';
import { expectAccessible } from './accessibility.js';
import { openPage, PHONE } from './harness.js';

const shoot = async (page: Page, name: string) =>
  process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/${name}.png`, fullPage: true });

/** Makes any move that is asked for, until the page shows `text`. */
async function playUntil(page: Page, text: RegExp) {
  const move = page.locator('[data-armed=true] [data-move]').first();
  for (const goal = page.getByText(text).first(); !(await goal.isVisible()); ) {
    await move.or(goal).first().waitFor();
    if (!(await goal.isVisible())) await move.click({ timeout: 1000 }).catch(() => {});
  }
}

test('a host in a browser and a phone gather, talk, survive a crash at the same links, and see the score', async () => {
  const table = await hostedTable();
  const start = () => table.host('--web', ...QUICK, '--rule=maxCards=1', '--pace=0');
  const first = start();
  const [invitation, own] = await Promise.all(
    [/(?<=On a phone: )\S+(?=\n)/, /(?<=Ana's table: )\S+(?=\n)/].map((link) => first.said(link)),
  );
  const [host, phone] = [await openPage(own), await openPage(invitation, { ...PHONE, locale: 'pt-BR' })];
  await phone.getByText(/Ana poderia ver as suas cartas/).waitFor();
  await expectAccessible(phone);
  await phone.getByLabel('Seu nome').fill('ana');
  await phone.getByRole('button', { name: 'Sentar à mesa' }).tap();
  await phone.getByText('Já há alguém com esse nome').waitFor();
  await shoot(phone, 'door');
  await phone.getByLabel('Seu nome').fill('<b>Bia</b>');
  // With its clock stopped, the lobby's buttons stay guarded. Enter in a field must send the line even so.
  await phone.clock.pauseAt(Date.now() + 20_000);
  await phone.getByRole('button', { name: 'Sentar à mesa' }).tap();
  await phone.getByLabel('Diga algo').fill('Cheguei <img src=x>');
  await phone.locator('[data-armed=false]').waitFor();
  await phone.keyboard.press('Enter');
  await host.getByText('<b>Bia</b>: Cheguei <img src=x>').waitFor();
  await phone.clock.resume();

  await host.getByRole('button', { name: 'Move <b>Bia</b> up' }).click();
  await host.getByRole('button', { name: 'Add a bot' }).click();
  await host.getByText('House rules').click();
  await host.getByLabel('Equal cards all cancel').selectOption({ label: 'suit' });
  await phone.getByText('Bot 1').waitFor();
  await first.said(/House rules: ties = suit/);
  for (const page of [host, phone]) await expectAccessible(page);
  await Promise.all([shoot(host, 'host'), shoot(phone, 'phone')]);
  expect(await phone.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.viewport.width);
  // The game begins in the middle of a message, whose other keys must not be moves.
  await phone.getByLabel('Diga algo').pressSequentially('Vou ');
  await host.getByRole('button', { name: 'Start', exact: true }).click();
  await phone.locator('#message:focus').waitFor();
  await host.locator('[data-move]').first().waitFor();
  await phone.keyboard.type('fazer 1');
  await shoot(phone, 'phone-draft');
  await phone.keyboard.press('Enter');
  await host.getByLabel('history', { exact: true }).getByText('<b>Bia</b>: “Vou fazer 1”').waitFor();
  await phone.keyboard.press('Escape');

  await host.getByLabel('Message').fill('Boa sorte');
  await host.keyboard.press('Enter');
  await phone
    .getByText(/Ana: “Boa sorte”/)
    .first()
    .waitFor({ state: 'attached' });
  await first.kill('SIGKILL');
  await host.getByText('Connection lost').waitFor();
  const again = start();
  await host.getByText('Connection lost').waitFor({ state: 'hidden' });
  await host.getByLabel('history', { exact: true }).getByText('Ana: “Boa sorte”').waitFor();
  // The QR code leads a phone back to its own seat.
  await phone.goto(invitation);
  await Promise.all([playUntil(host, /Game 1, fodinha/), playUntil(phone, /Jogo 1, fodinha/)]);
  await phone.getByRole('row', { name: /<b>Bia<\/b> [01] de 1/ }).waitFor();
  await phone.getByText('Cheguei <img src=x>').waitFor();
  await expectAccessible(phone);
  await Promise.all([shoot(host, 'host-score'), shoot(phone, 'phone-score')]);

  await host.getByLabel('Game', { exact: true }).selectOption('truco-paulista');
  await host.getByRole('button', { name: 'Start', exact: true }).click();
  await phone.getByRole('button', { name: 'Estou pronto' }).tap();
  await host.getByRole('heading', { name: /truco-paulista/ }).waitFor();
  const late = await openPage(invitation, PHONE);
  await late.getByLabel('Your name').fill('Caio');
  await late.getByRole('button', { name: 'Take a seat' }).tap();
  await late
    .getByText(/You are watching/)
    .first()
    .waitFor();
  await late.getByText(/^(Ana|<b>Bia<\/b>) 0 × 0 /).waitFor();
  await shoot(late, 'late-table');
  await late.getByRole('button', { name: 'History and chat' }).tap();
  await late.getByLabel('Message').fill('Truco neles');
  await late.keyboard.press('Enter');
  await host.getByLabel('history', { exact: true }).getByText('Caio: “Truco neles”').waitFor();
  await shoot(late, 'late');
  await again.kill('SIGINT');
  await phone.getByText(/A mesa fechou: Ana saiu/).waitFor();
});

test('a phone whose machine leaves a table that goes on is sent to the new host', async () => {
  const table = await hostedTable();
  const ana = table.host('--web');
  const [code, invitation] = await Promise.all(
    [/(?<=anel join )\d{4}-\d{4}/, /(?<=On a phone: )\S+(?=\n)/].map((text) => ana.said(text)),
  );
  table.join('Bia', code, ...BOT);
  const phone = await openPage(invitation, PHONE);
  await phone.getByLabel('Your name').fill('Caio');
  await phone.getByRole('button', { name: 'Take a seat' }).tap();
  await phone.getByText('Bia').first().waitFor();
  await ana.kill('SIGINT');
  await phone.getByText(/Ana's machine.*has left the table.*the new host/).waitFor();
});

test("a second person's seat at a node's page is still theirs after a restart", async () => {
  const { flags } = await makeTable(2, { game: 'pandemic-chess' });
  const start = () => new Anel(['node', ...flags, '--seat=Ana', '--seat=Bia', '--web', '--pace=0']);
  const first = start();
  const page = await openPage(await first.said(/http:\S+(?=\n)/));
  await page.getByRole('switch', { name: 'Two players' }).click();
  await page.getByText(/Ana · Your turn/).waitFor();
  await first.kill('SIGTERM');
  await page.getByText('The same command resumes the seat').waitFor();
  start();
  await page.getByText(/Ana · Your turn/).waitFor();
  expect(await page.getByRole('switch', { name: 'Two players' }).isChecked()).toBe(true);
});

test('a page is told why its node ends over a disagreement', async () => {
  const table = await makeTable(2);
  const node = new Anel(['node', ...table.flags, '--seat=Ana', '--web']);
  const page = await openPage(await node.said(/http:\S+(?=\n)/));
  await page.getByText('Waiting for Bia to join…').waitFor();
  table.node(1, [...BOT, '--rule=lives=3']);
  await page
    .getByRole('alert')
    .getByText(/disagree on the settings.*lives/s)
    .waitFor();
  expect(await node.exited).toBe(2);
});
