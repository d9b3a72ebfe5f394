/** What a newcomer needs of the table, mostly on a phone. Each screen that is reached is checked by axe-core. */

import type { Locator, Page } from 'playwright-core';
import { expect, test, vi } from 'vitest';
import { stated } from '../../src/core/reasons.js';
import { cellName } from '../../src/games/pandemic/screen/words.js';
import { story } from '../ui/story.js';
import { expectAccessible } from './accessibility.js';
import { openPage, PHONE, pressKeys } from './harness.js';
import { openTable, stage } from './staged.js';

const eventually = (check: () => unknown) => vi.waitFor(check, 30_000);
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const mayPlayAnyCard = (view) => !view.question && view.hand.length === 3;
const notice = (page: Page, text: string | RegExp) => page.locator('main .notice').filter({ hasText: text });

/** A phone whose clock the test can stop. */
async function openPhone(link: string) {
  const page = await openPage(undefined, PHONE);
  await page.clock.install();
  await page.goto(link);
  return page;
}

/** Stops the page's clock, so that what would pass stays for as long as the test needs. */
async function freeze(page: Page) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 20_000);
}

/** Two taps 400 ms apart by the page's clock: the first on `target`, the second on whatever `then` is by that time. */
async function doubleTap(page: Page, target: Locator, then: Locator, meanwhile = () => {}) {
  await target.waitFor();
  await freeze(page);
  await target.tap();
  meanwhile();
  await then.waitFor();
  await page.clock.runFor(400);
  await then.tap({ force: true });
  await page.clock.resume();
}

/** The middle of something, whatever lies over it. */
async function middleOf(target: Locator): Promise<[number, number]> {
  return target.evaluate((one) => {
    const { x, y, width, height } = one.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });
}

/** The controls that something else lies over, or that are off the screen. */
const coveredControls = (page: Page) =>
  page.$$eval('nav button, .answers button, .hand button', (buttons) =>
    buttons
      .filter((one) => {
        const { x, y, width, height } = one.getBoundingClientRect();
        const notices = [...document.querySelectorAll('.notice')].map((notice) => notice.getBoundingClientRect());
        const under = (box) => box.top < y + height && box.bottom > y && box.left < x + width && box.right > x;
        return y + height > innerHeight || notices.some(under);
      })
      .map((one) => one.outerHTML),
  );

test('a hand is followed from the wait for players to the result, with its marks, summary and notices', async () => {
  const { table, player } = await openTable(4);
  const page = await openPhone(table.link());
  player.hear({ event: { event: 'waiting', for: [1] }, view: () => undefined });
  await page.getByRole('img', { name: 'Waiting for the players' }).waitFor();
  expect(await page.locator('.ring.bad, [data-kind=trouble]').count()).toBe(0);
  await expectAccessible(page);

  // In this game two cards of the first trick cancel, and the viewer is out with more hands to come.
  const reports = [...story({ game: 'fodinha', players: 4, rules: { lives: 1 }, seed: 22 })];
  const tell = (upTo: string) => {
    const end = reports.findIndex(({ event }) => event.event === upTo) + 1;
    for (const report of reports.splice(0, end)) if (report.event.event !== 'turn') player.hear(report);
  };
  tell('round_won');
  await page.getByRole('listitem', { name: /, took the trick$/ }).waitFor();
  expect(await page.locator('.trick .mark').allInnerTexts()).toEqual(
    expect.arrayContaining(['cancelled', 'took the trick']),
  );
  await expectAccessible(page);

  await freeze(page);
  tell('game_over');
  const summary = page.getByRole('table', { name: 'End of hand 1' });
  await summary.waitFor();
  await page.clock.runFor(4000);
  expect(await button(page, 'skip to the result').count()).toBe(0);
  expect(await summary.getByRole('row').allInnerTexts()).toMatchObject({ 0: '\tbid\ttook\tlost\tlives', length: 5 });
  await button(page, 'go on').tap();
  await notice(page, 'Ana ran out of lives.').waitFor();
  await notice(page, 'You are out, and watching.').waitFor();
  await page.clock.runFor(600);
  await button(page, 'skip to the result').tap();
  await page.getByRole('heading', { name: /^Game over/ }).waitFor();
  expect(await page.getByRole('table').isVisible()).toBe(true);
  await page.clock.resume();
  await expectAccessible(page);
});

test('notices cover no control of a phone, even in a crowd', async () => {
  const { table, hear } = await stage('truco-argentino', 6, (view) => view.asks === 'bet');
  const page = await openPhone(table.link());
  await page.setViewportSize({ width: 390, height: 844 });
  await button(page, 'I know the game').tap();
  const colours = (name: string) => button(page, name).evaluate((one) => getComputedStyle(one).backgroundColor);
  expect(new Set(await Promise.all(['quiero', 'no quiero', 'falta envido'].map(colours))).size).toBe(3);
  await freeze(page);
  hear({ event: 'absent', seat: 1, graceMs: 60_000 });
  hear({ event: 'sitting_out', why: 'flapping' });
  hear({ event: 'eliminated', seat: 3, reason: 'left' });
  await notice(page, 'Davi left the game.').waitFor();
  await notice(page, 'network keeps dropping out').waitFor();
  expect(await coveredControls(page)).toEqual([]);
  await page.clock.resume();
  await expectAccessible(page);
});

test('the guide is offered once, and a new port or a reload forgets neither that, the theme, the language nor the history', async () => {
  const [first, second] = [await stage('fodinha', 4), await stage('fodinha', 4)];
  const page = await openPage(first.table.link(), PHONE);
  await button(page, 'how to play').tap();
  for (const name of ['A trick', 'The vira and the manilhas ★', 'The dealer'])
    await page.getByRole('heading', { name }).waitFor();
  await page
    .getByRole('dialog')
    .getByRole('img', { name: /manilha, zap/ })
    .waitFor();
  await expectAccessible(page);
  for (const name of ['Close', 'Menu']) await button(page, name).tap();
  await expectAccessible(page);
  for (const name of ['Light or dark', 'Português']) await button(page, name).tap();

  await page.goto(second.table.link());
  await page.getByText('Quantas você faz?').waitFor();
  second.hear({ event: 'absent', seat: 1, graceMs: 60_000 });
  second.hear({ event: 'returned', seat: 1 });
  for (let n = 0; n < 180; n++) second.hear({ event: 'chat', seat: 1, to: null, text: `${n}`, private: false });
  const lines = page.locator('.history li');
  await lines.getByText('“179”').waitFor({ state: 'attached' });
  const before = await lines.allTextContents();
  await page.reload();
  await page.getByText('Quantas você faz?').waitFor();
  expect(await lines.allTextContents()).toEqual(before);
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
  expect(await page.locator('.invitation, .notice').count()).toBe(0);
});

test('neither a double tap nor the Back button leaves the game', async () => {
  const { table, controls } = await stage('fodinha', 4);
  const page = await openPhone(table.link());
  await button(page, 'Menu').tap();
  await doubleTap(page, button(page, 'Leave the game…'), button(page, 'Leave the game'));
  await expectAccessible(page);
  await page.evaluate('history.back()');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.evaluate('history.back()');
  await page.getByRole('dialog', { name: 'Leave the table?' }).waitFor();
  await button(page, 'Only leave this page, and keep my seat').tap();
  await page.waitForURL('about:blank');
  expect(controls.quit).not.toHaveBeenCalled();
});

test('a double tap that closes a dialog or sends a signal plays no card that lay under it', async () => {
  const { table, controls } = await stage('truco-paulista', 4, mayPlayAnyCard);
  const page = await openPhone(table.link());
  const cards = page.locator('.hand button');
  const under = await middleOf(cards.first());
  for (const [opener, close] of [
    ['Menu', () => page.touchscreen.tap(...under)],
    ['History and chat', () => button(page, 'Raise!').tap()],
  ] as const) {
    await button(page, opener).tap();
    await freeze(page);
    await close();
    await page.locator('dialog, aside.open').waitFor({ state: 'detached' });
    await page.clock.runFor(400);
    await page.touchscreen.tap(...under);
    await page.clock.resume();
  }
  expect(await page.locator('.question').getAttribute('data-state')).toBe('asked');
  await cards.last().tap();
  await eventually(() => expect(controls.move).toHaveBeenCalledOnce());
});

test('whatever covers the table tells of a turn, and lets no key play it', async () => {
  const { table, controls } = await stage('truco-paulista', 4, mayPlayAnyCard);
  const page = await openPage(table.link(), { viewport: PHONE.viewport });
  await page.locator('[data-state=asked]').waitFor();
  await pressKeys(page, '?');
  await page.getByRole('dialog').getByText('Your turn.').waitFor();
  await pressKeys(page, '1', 'Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await pressKeys(page, 'm', '1');
  await page.locator('aside').getByText('Your turn.').waitFor();
  expect(await page.getByLabel('Message').inputValue()).toBe('1');
  await expectAccessible(page);
  await pressKeys(page, 'Tab', '1', 'Escape');
  expect(await page.locator('.question').getAttribute('data-state')).toBe('asked');
  await pressKeys(page, '1');
  await eventually(() => expect(controls.move).toHaveBeenCalledOnce());
});

test('a weakened table, a latecomer and a void game are each told in plain words', async () => {
  const { table, hear } = await stage('truco-argentino', 2);
  hear({ event: 'weakened', seats: [1], missing: [] });
  const page = await openPage(table.link(), PHONE);
  await notice(page, /less safe against cheats.*Bia/).waitFor();
  hear({ event: 'watching', reason: 'late' });
  await notice(page, 'Your seat was forfeited while you were away. You are watching.').waitFor();
  expect(await page.locator('[data-move]').count()).toBe(0);

  hear({ event: 'cheating', seat: null, suspects: [0, 1], ...stated({ code: 'word_against_word' }) });
  await page.getByRole('heading', { name: 'No result' }).waitFor();
  expect(await page.locator('.question').innerText()).toMatch(/nobody wins.*The suspects are Ana and Bia/);
  await expectAccessible(page);
  // The warning outlasts any number of events, and a reload.
  for (let n = 0; n < 300; n++) hear({ event: 'returned', seat: 1 });
  await page.reload();
  await button(page, 'History and chat').tap();
  await page.getByText('Less safe against cheats', { exact: true }).waitFor();
});

test('a cheat that is caught before the first deal is named', async () => {
  const { table, player } = await openTable(2);
  player.hear({ event: { event: 'cheating', seat: 1, ...stated({ code: 'unusable_key' }) }, view: () => undefined });
  const page = await openPage(table.link(), PHONE);
  await page.getByRole('status').getByText('stopped for cheating by Bia').waitFor();
});

test('a signal is sent once, a focused checkbox lets the keys play, and chat says when it cannot go', async () => {
  const { table, controls, hear } = await stage('truco-paulista', 4, mayPlayAnyCard);
  const page = await openPage(table.link());
  await button(page, 'I have nothing').click();
  await pressKeys(page, ' ');
  await button(page, 'Leave it to me').focus();
  await pressKeys(page, 'Enter', ' ');
  await page.getByRole('checkbox').focus();
  await pressKeys(page, '1');
  await eventually(() => expect(controls.move).toHaveBeenCalledOnce());
  expect(controls.whisper.mock.calls.map(([code]) => code)).toEqual(['#nothing', '#mine']);

  hear({ event: 'chat', seat: 2, to: 0, text: '#manilha', private: true });
  await page.locator('.plate').getByText('“I have a manilha”').waitFor();
  hear({ event: 'stalled', for: [1, 3], why: 'silent', giveUpMs: 60_000 });
  await page.getByLabel('Message').pressSequentially('Hello?\n');
  await notice(page, 'Not sent yet: “Hello?”').waitFor();
  await expectAccessible(page);
});

test('on a phone the board grows round a touched piece, marks the hint, and takes no double tap', async () => {
  const { table, controls, ask } = await stage('pandemic-chess', 2);
  const page = await openPhone(table.link());
  const cell = (name: string) => page.locator(`.tile[title="${name}"], .tile[title^="${name},"]`);
  await cell('h13').tap();
  const target = page.locator('[data-zoomed=true] [data-move]').first();
  expect((await target.boundingBox())?.width).toBeGreaterThanOrEqual(44);
  await expectAccessible(page);

  await button(page, 'hint').tap();
  const [from, to] = (await notice(page, 'A bot would choose').innerText()).split(' ').slice(-2);
  for (const name of [from, to]) expect(await cell(name).getAttribute('data-hinted')).toBe('true');
  // The next turn comes at once, as the opponent's does when two share a page.
  await doubleTap(page, cell(to), button(page, 'Up'), () => ask(2));
  await button(page, 'rules').tap();
  await page.getByRole('heading', { name: 'Masks' }).waitFor();
  await expectAccessible(page);
  const moves = controls.move.mock.calls.map(([turn, move]) => [turn, cellName(move.from), cellName(move.to)]);
  expect(moves).toEqual([[1, from, to]]);
});

test("the board's news fits a phone, and a touch on the board goes on from it", async () => {
  const { table, player } = await openTable(2);
  const page = await openPhone(table.link());
  await page.setViewportSize({ width: 390, height: 844 });
  const reports = [...story({ game: 'pandemic-chess', players: 2 })].filter(({ event }) => event.event !== 'turn');
  const hits = reports.filter(({ event }) => event.event === 'mask_lost').slice(0, 3);
  await page.getByText('Joining the ring…').waitFor();
  await freeze(page);
  for (const report of [reports[0], ...hits]) player.hear(report);
  for (const shown of [1, 2]) {
    await notice(page, 'was hit')
      .nth(shown - 1)
      .waitFor();
    await page.clock.runFor(600);
    expect(await notice(page, 'was hit').count()).toBe(shown);
    await page.locator('.grid .tile').first().tap();
  }
  await notice(page, 'was hit').nth(2).waitFor();
  expect(await page.evaluate('document.documentElement.scrollHeight')).toBe(844);
});
