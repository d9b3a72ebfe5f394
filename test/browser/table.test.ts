import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cellName } from '../../src/games/pandemic/screen/words.js';
import { expectAccessible } from './accessibility.js';
import { openPage, PHONE, pressKeys } from './harness.js';
import { stage } from './staged.js';

const eventually = (check: () => unknown) => vi.waitFor(check, 30_000);

test('a raise shows its stake, the cost of running, the order of play and advice, and two clicks answer once', async () => {
  const { table, controls, hear } = await stage(
    'truco-paulista',
    4,
    (view) => view.kind === 'truco' && view.question?.stake === 3 && view.special.length === 0,
  );
  const page = await openPage(table.link());
  await page.getByText('Accepted, it is worth 3 points. Running gives them 1 point.').waitFor();
  await page.getByText(/First to play: \w+. Last: \w+./).waitFor();
  hear({ event: 'chat', seat: 2, to: 0, text: '#advice run', private: true });
  await page.getByText('Caio: “I would run.”', { exact: true }).waitFor();
  expect(await page.locator('.unread').count()).toBe(0);
  await page.keyboard.press('h');
  await page.getByText(/A bot would choose/).waitFor();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'seis! (6)' }).dblclick();
  await page.getByRole('button', { name: 'I have a manilha' }).click();
  await eventually(() => expect(controls.whisper.mock.calls).toEqual([['#manilha', 2]]));
  expect(controls.move.mock.calls).toEqual([[1, { type: 'raise', to: 6 }]]);
});

test('the keyboard alone plays a card, face up or down, and typing a message plays none', async () => {
  const { table, controls, ask } = await stage('truco-paulista', 4, (_, moves) =>
    moves.some((move) => 'faceDown' in move),
  );
  const page = await openPage(table.link());
  const asked = () => page.getByText('Your turn: play a card.').waitFor();
  await asked();
  await page.getByLabel('Message').pressSequentially('1 truco\n');
  await pressKeys(page, 'Escape', 'f', '1');
  await eventually(() => expect(controls.move).toHaveBeenCalled());
  ask(2);
  await asked();
  await pressKeys(page, 'ArrowRight', 'Enter');
  await eventually(() => expect(controls.move).toHaveBeenCalledTimes(2));
  const { slot } = controls.move.mock.calls[0]?.[1] ?? {};
  expect(controls.move.mock.calls).toEqual([
    [1, { type: 'play', slot, faceDown: true }],
    [2, { type: 'play', slot }],
  ]);
  expect(controls.say.mock.calls).toEqual([['1 truco']]);
});

test('a Brazilian phone gets Portuguese and named Spanish cards, and keeps a change of language', async () => {
  const { table } = await stage('truco-argentino', 6, (_, moves) => moves.some(({ type }) => type === 'play'));
  const page = await openPage(table.link(), { ...PHONE, locale: 'pt-BR' });
  await page.getByText('Sua vez: jogue uma carta.').waitFor();
  const cards = page.getByLabel('Suas cartas').getByRole('button', { name: /^\d+ de (oro|copa|espada|basto)$/ });
  expect(await cards.count()).toBe(3);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.viewport.width);
  await page.getByRole('button', { name: 'Menu' }).tap();
  await page.getByRole('button', { name: 'English' }).tap();
  await page.reload();
  await page.getByText('Your turn: play a card.').waitFor();
});

test('names and chat stay text, and an absent seat is counted down', async () => {
  const { table, hear } = await stage('fodinha', 2, undefined, ['Ana', '<b>Bia</b>']);
  const page = await openPage(table.link());
  await page.getByRole('heading', { name: '<b>Bia</b>' }).waitFor();
  hear({ event: 'chat', seat: 1, to: null, text: '<img src=x>', private: false });
  await page.getByLabel('history', { exact: true }).getByText('<b>Bia</b>: “<img src=x>”').waitFor();
  expect(await page.locator('img').count()).toBe(0);
  hear({ event: 'absent', seat: 1, graceMs: 60_000 });
  await page
    .getByRole('timer')
    .getByText(/dropped off the ring: [1-5]\d s/)
    .waitFor();
  hear({ event: 'returned', seat: 1 });
  await page.getByRole('heading', { name: 'The ring is whole' }).waitFor();
});

test('the board says why a move is refused, and makes a legal one by clicks', async () => {
  const { table, controls, moves } = await stage('pandemic-chess', 2);
  const move = moves.at(-1);
  if (move?.type !== 'move') throw new Error('no move');
  const page = await openPage(table.link());
  const cell = (name: string) => page.locator(`.tile[title="${name}"], .tile[title^="${name},"]`);
  await page.getByRole('button', { name: 'hint' }).waitFor();
  await page.keyboard.press('h');
  await page.getByText('A bot would choose').waitFor();
  await cell(cellName(move.from)).click();
  await cell('i9').click();
  await page.getByText('A piece takes one step, never diagonally.').waitFor();
  await expectAccessible(page);
  await cell(cellName(move.to)).click();
  await eventually(() => expect(controls.move.mock.calls).toEqual([[1, move]]));
});

test('a lost connection is shown, and the page catches up by itself when it is back', async () => {
  const { table, controls, hear } = await stage('fodinha', 4);
  const streams: Socket[] = [];
  let cut = false;
  const cable = createServer((near) => {
    if (cut) return void near.destroy();
    const far = connect(table.port, '127.0.0.1');
    for (const end of [near, far]) streams.push(end.on('error', () => {}));
    near.pipe(far).pipe(near);
  }).listen(0, '127.0.0.1');
  await once(cable, 'listening');
  onTestFinished(() => void cable.close());
  const link = new URL(table.link());
  link.port = String(Object(cable.address()).port);
  const page = await openPage(link.href);
  await page.getByText('How many tricks will you take?').waitFor();
  cut = true;
  for (const stream of streams) stream.destroy();
  await page.getByRole('alert').getByText('Connection lost').waitFor();
  await expectAccessible(page);
  expect(await page.locator('[data-move]').count()).toBe(0);
  hear({ event: 'chat', seat: 1, to: null, text: 'Asleep?', private: false });
  cut = false;
  await page.getByLabel('history', { exact: true }).getByText('Asleep?').waitFor();
  await page.locator('[data-move]').first().click();
  await eventually(() => expect(controls.move).toHaveBeenCalledOnce());
  expect(await page.getByRole('alert').count()).toBe(0);

  await page.goto(table.link().replace(/#.*/, '#old'));
  await page.getByRole('alert').getByText('This link is old or incomplete').waitFor();
});

test('a seat that is out is told so when its node exits, and leaving asks first', async () => {
  const { table, controls, hear } = await stage('fodinha', 4);
  const [out, leaving] = [await openPage(table.link()), await openPage(table.link())];
  await out.getByText('How many tricks will you take?').waitFor();
  for (const name of ['Menu', 'Leave the game…', 'Leave the game']) {
    expect(controls.quit).not.toHaveBeenCalled();
    await leaving.getByRole('button', { name, exact: true }).click();
  }
  await eventually(() => expect(controls.quit).toHaveBeenCalledOnce());
  hear({ event: 'eliminated', seat: 0, reason: 'left' });
  await table.close();
  await leaving.getByRole('alert').getByText('You left the game.').waitFor();
  await out.getByRole('alert').getByText('You are out').waitFor();
});
