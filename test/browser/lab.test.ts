import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Anel, makeTable, run, tempDir } from '../e2e/harness.js';
import { isFree } from '../e2e/ports.js';
import { expectAccessible } from './accessibility.js';
import { openPage, PHONE } from './harness.js';
import { desk, PATIENT } from './lab-desk.js';

/** Longer than by default, so that a busy machine sets off no relink. */
const SILENCE_MS = 2000;
const STEADY = ['--timing', `silenceMs=${SILENCE_MS}`, '--timing', 'heartbeatMs=400', '--timing', 'resendMs=50'];
const LONG_GAME = ['--rule', 'lives=99', '--grace', 600];

async function startLab(flags: (string | number)[], env?: Record<string, string>) {
  // A lab that is killed cannot remove its journals.
  const lab = new Anel(['lab', ...flags], { env: { TMPDIR: tempDir(), ...env } });
  const link = await lab.until('its link', () => /http\S+/.exec(lab.stdout)?.[0]);
  const ports = await lab.until('its ports', () =>
    /UDP ports: .*/
      .exec(lab.stdout)?.[0]
      .match(/\d{4,}/g)
      ?.map(Number),
  );
  return { lab, link, ports };
}

test('a class pauses the ring, steps it, strikes the token, sends a text and exports what it saw', async () => {
  const { link } = await startLab([...STEADY, ...LONG_GAME]);
  const page = await openPage(link);
  const { press, causes, members, count, hop, download } = desk(page);
  await members('Ana, Bia, Caio, Davi');
  await page.getByText('Bids', { exact: true }).waitFor();

  await press('Pause');
  await sleep(SILENCE_MS);
  const [relinks, paused] = [await count('relinks'), await hop()];
  await sleep(SILENCE_MS);
  expect(await hop()).toBe(paused);
  // A press moves the token one hop, or lets it come to rest.
  const state = () => page.locator('.cargo p').first().textContent();
  for (let presses = 0; presses < 10; presses++) {
    const [before, was] = [await hop(), await state()];
    await press('One hop');
    await expect.poll(state, PATIENT).not.toBe(was);
    expect((await hop()) - before).toBeLessThanOrEqual(1);
  }
  expect((await hop()) - paused).toBeGreaterThanOrEqual(5);

  await causes(() => press('Corrupt a frame'), /checksum did not match/);
  await press('Frame');
  await expect.poll(() => page.locator('[data-field=checksum]').textContent(), PATIENT).toContain('the bytes give');
  expect(await page.locator('[data-field=magic] code').textContent()).toBe('41 4e 45 4c');
  expect(await page.locator('[data-field=hop] b').textContent()).toBe(String(await hop()));
  expect(await count('checksum')).toBe(1);
  await causes(() => press('Slow'), /sent hop \d+ again/);
  await press('Brisk');
  await causes(() => press('Drop the token'), /token was dropped/, /sent hop \d+ again/);
  await causes(() => press('Add a second'), /One token remains/);

  await press('Text');
  await page.getByLabel('Text to send').fill('=1+1 <b>oi</b>');
  await causes(
    () => press('Send'),
    /must wait for the token/,
    /Davi has Ana's text: “=1\+1 <b>oi<\/b>”/,
    /came back round: confirmed/,
  );
  await press('Pause');
  expect(await count('relinks')).toBe(relinks);

  await press('Sequence');
  const svg = await download('Export SVG');
  expect(svg).toMatch(/^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  expect(svg).toContain('=1+1 &#60;b&#62;oi&#60;/b&#62;');
  const csv = await download('Export CSV');
  for (const cell of ['"corrupted"', '"dropped"', '"doubled"', `"'=1+1 <b>oi</b>"`]) expect(csv).toContain(cell);
  await page
    .getByRole('button', { name: /^Bia → Caio: token \d+ .*Ana: “/ })
    .first()
    .click();
  await page.getByText('"type":"chat"').waitFor();
  await press('Counters');
  expect(await download('Counters as CSV')).toMatch(/"node","laps".*\r\n"Ana",[1-9]/);
  await expectAccessible(page);
});

test('the ring recovers from a lost token, bad links, a cut, partitions and a killed process', async () => {
  const temp = tempDir();
  const { lab, link, ports } = await startLab([...STEADY, ...LONG_GAME], { TMPDIR: temp });
  const page = await openPage(link);
  const { press, causes, members, download } = desk(page);
  const whole = () => members('Ana, Bia, Caio, Davi');
  await whole();
  await causes(() => press('Lose it for good'), /gone for good/, /made a new token/);

  await press('Links');
  const pair = page.getByRole('group', { name: 'Bia – Caio' });
  await causes(() => pair.getByLabel('delay').selectOption('100'), /dropped the copy/);
  await causes(() => press('Heal all'), /sound again/);
  // Chance decides whether the token or its ack is lost first.
  await causes(() => pair.getByLabel('loss').selectOption('0.5'), /Bia heard no answer|Bia repeated hop/);
  await causes(() => press('Heal all'), /sound again/);
  await causes(() => pair.getByRole('button', { name: 'Cut' }).click(), /now goes through/, /made a new token/);

  await page.getByRole('checkbox', { name: 'Davi' }).check();
  await causes(() => press('Partition'), /without Davi/, /Davi cannot reach/);
  await members('Ana, Bia, Caio');
  await causes(() => press('Heal all'), /with Davi back/);
  await page.getByRole('checkbox', { name: 'Caio' }).check();
  await causes(() => press('Partition'), /cannot reach Caio and Davi/, /cannot reach Ana and Bia/);
  await causes(() => press('Heal all'), /made a new token/);
  await whole();

  await press('Nodes');
  await causes(() => page.getByRole('button', { name: 'Kill Caio' }).dblclick(), /without Caio/);
  expect(await isFree(ports[2])).toBe(true);
  await members('Ana, Bia, Davi');
  await causes(() => press('Restart Caio'), /read its journal/, /with Caio back/);
  await whole();

  await press('Timeline');
  expect(await download('Save the report')).toMatch(/gone for good.*was killed.*read its journal.*with Caio back/s);
  await page.locator('.incidents').getByText('gone for good').click();
  await page.getByRole('button', { name: 'Back to now' }).waitFor();
  expect(await download('Export SVG')).toMatch(/lost for good.*propose.*promise.*token 1\b/);

  expect(await lab.kill('SIGINT')).toBe(0);
  await page.getByText('The lab has ended.').waitFor();
  expect(await page.getByRole('button').allTextContents()).toEqual(['Português', 'Save the report']);
  const report = await download('Save the report');
  expect(report).toMatch(/gone for good.*with Caio back/s);
  expect(report).not.toMatch(/Game over|stopped answering/);
  expect(await Promise.all(ports.map(isFree))).toEqual([true, true, true, true]);
  expect(readdirSync(temp).filter((name) => name.startsWith('anel'))).toEqual([]);
});

test('a phone watches in Portuguese as one game follows another, and no node outlives a killed lab', async () => {
  const short = ['--players', 3, '--rule', 'lives=1', '--rule', 'maxCards=2', '--pace', 300, '--seed', 1];
  const { lab, ports } = await startLab([...short, '--share', '127.0.0.1']);
  const page = await openPage(await lab.said(/http\S+/), { ...PHONE, locale: 'pt-BR' });
  await page.getByRole('log').getByText('Fim de jogo').first().waitFor();
  await desk(page).causes(async () => {}, /O anel \S+ está ligado/);
  expect(await page.getByRole('button', { name: /Pausa|Perder|Nós/ }).count()).toBe(0);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.viewport.width);

  // The class's link opens no controls, even to a page that asks for them.
  const speed = await page.evaluate(`new Promise((resolve) => {
    const socket = new WebSocket('ws://' + location.host + '/socket?key=' + location.hash.slice(1));
    let answered = false;
    socket.onopen = () => [{ type: 'speed', speed: 'slow' }, { type: 'inspect', id: 0 }].forEach((m) => socket.send(JSON.stringify(m)));
    socket.onmessage = ({ data }) => answered ? resolve(JSON.parse(data).scene.speed) : (answered = JSON.parse(data).type === 'inspection');
  })`);
  expect(speed).toBe('real');

  await lab.kill('SIGKILL');
  expect(await Promise.all(ports.map(isFree))).toEqual([true, true, true]);
});

test('a lab attaches to nodes that allow it and share its key, and a kill ends the real process', async () => {
  const table = await makeTable(4, { rules: { lives: 99 } });
  const env = { ANEL_LAB_KEY: 'the key of this classroom' };
  const flags = [...STEADY, '--pace', 500];
  const nodes = [
    table.bot(0, [...flags, '--lab'], { env }),
    table.bot(1, [...flags, '--lab'], { env }),
    table.bot(2, [...flags, '--lab'], { env: { ANEL_LAB_KEY: 'the key of another one' } }),
    table.bot(3, flags),
  ];
  await nodes[0].heard('bid');
  const { lab, link } = await startLab(['--attach', '--config', table.config], env);
  const page = await openPage(link);
  const { press, causes, members } = desk(page);
  await lab.said(/Caio's node has another key/);
  await lab.said(/Davi's node does not answer/);
  await members('Ana, Bia, Caio, Davi');

  // Two nodes would play on in real time, and give the paused ones up.
  await causes(() => press('Pause'), /Caio and Davi cannot be slowed/);
  await press('Nodes');
  await causes(() => press('Kill Bia'), /without Bia/);
  expect(await nodes[1].exited).not.toBe(0);
  await causes(async () => table.bot(1, [...flags, '--lab'], { env }), /with Bia back/);
});

test.each([
  [['node', '--seat', 0, '--lab', '0.0.0.0'], /Set ANEL_LAB_KEY/],
  [['node', '--seat', 0, '--token-fault', 'drop'], /KIND@N/],
  [['lab', '--attach', '--pace', 0], /mutually exclusive/],
])('anel %j is refused with its cure', async (args, cure) => {
  const { config } = await makeTable(2);
  const { status, stderr } = await run([...args, '--config', config], { env: { ANEL_LAB_KEY: '' } });
  expect([status, stderr]).toEqual([2, expect.stringMatching(cure)]);
});
