import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { Anel, expectOneEnding, makeTable, NAMES, run } from '../e2e/harness.js';
import { openPage, PHONE, pressKeys } from './harness.js';

const linkOf = async (anel: Anel) => (await anel.said(/http:\S+\n/)).trim();

async function pressShortcut(page: Page, target: Locator, timeout?: number) {
  await pressKeys(page, `${await target.getAttribute('aria-keyshortcuts', { timeout })}`);
}

/** Plays a card if it can, or else gives the first answer, until the result is shown. Returns it, and how many moves it made. */
async function playOut(page: Page, how: 'click' | 'tap' | 'keys') {
  const press = (target: Locator, timeout?: number) =>
    how === 'keys' ? pressShortcut(page, target, timeout) : target[how]({ timeout });
  const ended = page.locator('[data-state=ended]');
  const goOn = page.getByRole('button', { name: /^(go on|seguir)$/ });
  for (let moves = 0; ; ) {
    await page.locator('[data-move]').or(ended).or(goOn).first().waitFor();
    const [result] = await ended.allInnerTexts();
    if (result) return { result, moves };
    const cards = page.locator('.hand [data-move]');
    // A summary also goes by itself, so it may be gone before the press.
    if (await goOn.isVisible()) await press(goOn, 1000).catch(() => {});
    else if ((await page.locator('[data-move]').count()) > 0) {
      await press(((await cards.count()) > 0 ? cards : page.locator('[data-move]')).first());
      moves++;
    }
  }
}

test('fodinha is played to the end by keys, across a reload, and its result outlasts the node', async () => {
  const table = await makeTable(2, { rules: { lives: 2, maxCards: 2 } });
  const ana = table.node(0, ['--web', '--seed', 1]);
  const page = await openPage(await linkOf(ana));
  await page.getByText('Waiting for Bia to join…').waitFor();
  const bia = table.bot(1, ['--seed', 1]);
  await page.getByText('How many tricks will you take?').waitFor();
  const before = await page.getByLabel('Table', { exact: true }).ariaSnapshot();
  await page.reload();
  await page.getByText('How many tricks will you take?').waitFor();
  expect(await page.getByLabel('Table', { exact: true }).ariaSnapshot()).toBe(before);
  expect(await page.getByLabel('Message').getAttribute('maxlength')).toBe('200');
  await page.getByLabel('Message').pressSequentially('Boa sorte\n');
  expect(await bia.heard('chat')).toMatchObject({ seat: 0, text: 'Boa sorte' });

  await page.keyboard.press('Escape');

  // A card on the forehead plays itself.
  const choices = () => ana.all('turn').filter(({ view }) => view.phase === 'bid' || view.sight === 'ordinary');
  const { result, moves } = await playOut(page, 'keys');
  expect(moves).toBe(choices().length);
  const ending = await expectOneEnding([ana, bia], 2);
  await page.getByRole('heading', { name: 'The ring has closed' }).waitFor();
  const winner = ['Ana', 'Bia'][ending?.winners[0] ?? -1] ?? 'nobody';
  expect(result).toContain(`Game over: ${winner} won`);
  // By now the lobby may have taken the table's place.
  await page.getByRole('heading', { name: `${winner} won` }).waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('truco is played to the end by touch, through anel ring', async () => {
  const table = await makeTable(4, { game: 'truco-paulista', rules: { target: 3 } });
  const ring = new Anel([
    'ring',
    ...table.flags,
    '--web',
    '--json',
    '--pace',
    0,
    '--seed',
    2,
    '--bot',
    'heuristic',
    '--lang',
    'pt',
  ]);
  const page = await openPage(await linkOf(ring), PHONE);
  const { result, moves } = await playOut(page, 'tap');
  expect(moves).toBeGreaterThan(0);
  const ending = await expectOneEnding([ring], 1);
  const winners = ending?.winners.includes(0) ? 'Ana e Caio' : 'Bia e Davi';
  expect(result).toContain(`Fim de jogo: ${winners} venceram!`);
});

test('opening the page takes the seat from its bot, which finishes the game once it is handed back', async () => {
  const table = await makeTable(2, { rules: { lives: 1, maxCards: 2 } });
  const ana = table.bot(0, ['--web']);
  const page = await openPage(await linkOf(ana));
  await page.getByText('Waiting for Bia to join…').waitFor();
  const bia = table.bot(1);
  await page.getByText('How many tricks will you take?').waitFor();
  expect(ana.all('bid').filter(({ seat }) => seat === 0)).toEqual([]);
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('button', { name: 'Let the bot play' }).click();
  await expectOneEnding([ana, bia]);
});

test("a bot partner on the page's own node advises on a truco, and leaves the answer to whoever took the seat", async () => {
  const table = await makeTable(4, { game: 'truco-paulista' });
  const ours = table.bot([0, 2], ['--web', '--seed', 1]);
  const page = await openPage(await linkOf(ours));
  await page.getByText('Waiting for Bia and Davi to join…').waitFor();
  const theirs = table.node([1, 3]);
  await theirs.heard('turn');
  theirs.type(JSON.stringify({ type: 'raise', to: 3 }));
  await page
    .locator('.advice')
    .getByText(/^Caio: “I would/)
    .waitFor();
  await page.getByRole('button', { name: 'accept' }).click();
  expect(await theirs.heard('accept')).toMatchObject({ seat: 0 });
});

const BOARD = { game: 'pandemic-chess' };

test("two people share a page and its keyboard, each with the original's keys, across a reload", async () => {
  const table = await makeTable(2, BOARD);
  const node = table.node([0, 1], ['--web', '--seed', 1]);
  const page = await openPage(await linkOf(node));
  const play = async (name: string, keys: string[]) => {
    await page.getByRole('heading', { name: `${name} · Your turn` }).waitFor();
    await pressKeys(page, ...keys);
  };
  await page.getByRole('switch', { name: 'Two players' }).click();
  // Each side first tries the other's letters.
  await play('Ana', ['d', 'r', 'w', 'l', 'Enter', 'i']);
  await play('Bia', ['l', 'l']);
  await page.reload();
  await play('Bia', ['l', 'd', 'r', 's']);
  await page.getByText('That cell is taken').waitFor();
  await play('Bia', ['a']);
  await play('Ana', ['n', 'ArrowUp']);
  const moves = page.getByLabel('history', { exact: true }).getByText(/ moved /);
  await moves.nth(2).waitFor();
  expect(await moves.allInnerTexts()).toEqual([
    'Ana moved f17 to f16.',
    'Bia moved g2 to f2.',
    'Ana moved f16 to f15.',
  ]);
});

test('a board game that is begun by touch ends with its winner and the reason', async () => {
  const table = await makeTable(2, BOARD);
  const ana = table.bot(0, ['--web', '--seed', 1]);
  const page = await openPage(await linkOf(ana), PHONE);
  await page.getByText('Waiting for Bia to join…').waitFor();
  const bia = table.bot(1, ['--seed', 1]);
  await page.getByRole('button', { name: 'Up', exact: true }).tap();
  const { from, to } = await bia.heard('piece_moved');
  expect(to).toEqual({ x: from.x, y: from.y - 1 });
  for (const name of ['Menu', 'Let the bot play']) await page.getByRole('button', { name }).tap();
  // The bots may be far quicker than the page shows their hits and chests.
  const skip = page.getByRole('button', { name: 'skip to the result' });
  await skip.or(page.locator('[data-state=ended]')).waitFor();
  if (await skip.isVisible()) await pressKeys(page, 'Enter');
  const reasons: Record<string, string> = { cure: 'The cure', lockdown: 'Lockdown', genocide: 'No doctor is left' };
  const result = await page.locator('[data-state=ended]').innerText();
  const ending = await expectOneEnding([ana, bia], 2);
  expect(result).toContain(`Game over: ${NAMES[ending?.winners[0] ?? -1]} won`);
  expect(result).toContain(reasons[(await ana.heard('outcome')).by]);
});

test('a page that leaves while the ring is stalled says that the seat is kept', async () => {
  const table = await makeTable(2, BOARD);
  const [ana, bia] = [table.node(0, ['--web']), table.node(1)];
  const page = await openPage(await linkOf(ana), PHONE);
  await ana.heard('ring');
  await bia.kill('SIGKILL');
  await ana.heard('stalled');
  for (const name of ['Menu', 'Leave the game…', 'Leave the game']) await page.getByRole('button', { name }).tap();
  expect(await page.getByRole('alert').innerText()).toMatch(/^No ring could be told that Ana left.*resumes the seat/);
  await ana.said(/The same command resumes the seat/);
});

test('a busy port ends the node with a message that names the cure', async () => {
  const table = await makeTable(2);
  const { port } = new URL(await linkOf(table.node(0, ['--web'])));
  const second = await run(['node', ...table.flags, '--seat', 1, '--web', port]);
  expect(second.stderr).toMatch(/another program uses that port. Stop it, or choose another port.\n$/);
  expect(second.status).toBe(1);
});

test('anel play counts a timed turn down across a reload, and plays again on the same page', async () => {
  const anel = new Anel(
    'play fodinha --web --players 2 --rule lives=1 --pace 0 --seed 1 --turn-timeout 600'.split(' '),
  );
  const page = await openPage(await linkOf(anel));
  const secondsLeft = async () => Number(/\d+/.exec(await page.getByRole('timer').innerText())?.[0]);
  await page
    .getByRole('timer')
    .getByText(/A bot moves for you in [1-5]\d\d s/)
    .waitFor();
  const before = await secondsLeft();
  await page.reload();
  expect(await secondsLeft()).toBeLessThanOrEqual(before);

  await playOut(page, 'click');
  await page.getByRole('button', { name: 'Play again' }).click();
  await page.getByText('How many tricks will you take?').waitFor();
  expect([await anel.kill('SIGINT'), anel.stderr.match(/http:/g)?.length]).toEqual([0, 1]);
});
