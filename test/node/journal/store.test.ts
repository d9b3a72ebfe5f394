import { randomBytes } from 'node:crypto';
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type JournalRecord, makeSecrets, type TableSettings } from '../../../src/core/peer/index.js';
import {
  defaultStateDir,
  findTableDir,
  gameFilesOf,
  Journal,
  othersOf,
  SeatStore,
} from '../../../src/node/journal/index.js';
import { FULL_BYTES, makeLine } from '../../../src/node/journal/lines.js';
import { tempDir } from '../../e2e/harness.js';

const VOTE: JournalRecord = { type: 'vote', has: true };
const NO_VOTE: JournalRecord = { type: 'vote', has: false };
const BEGUN: JournalRecord = { type: 'delivered', count: 1 };
const seats = [0, 1].map((id) => ({ id, name: `Player ${id}` }));
const settingsOf = (lives = 5): TableSettings => ({
  game: 'fodinha',
  rules: { lives },
  dealing: 'fair',
  seats,
  dealer: 0,
});
const at = (...places: string[]) =>
  places.map((place, id) => ({ id, addr: place.split(' ')[0], port: Number(place.split(' ')[1]) }));
const HOME = at('10.0.0.1 7', '10.0.0.2 7');

function readJournal(path: string) {
  const journal = Journal.open(path);
  return journal && { records: [...journal.records()], finished: journal.finished, brokenAt: journal.brokenAt };
}

async function seat(dir = tempDir()) {
  const store = await SeatStore.open(dir, 0);
  onTestFinished(() => store.close());
  const told: string[] = [];
  const open = (lives = 5) =>
    store.openGame({
      settings: settingsOf(lives),
      others: othersOf(0, HOME),
      makeSecrets: () => makeSecrets(randomBytes(64)),
      notice: ({ en }) => told.push(en),
    });
  const played = (records: JournalRecord[], { lives = 5, finished = false } = {}) => {
    const game = open(lives);
    game.append(records, false);
    game.close(finished);
    return game;
  };
  return { dir, store, open, played, told };
}

test('an unfinished game resumes with its records and its secrets, which only their owner reads', async () => {
  const { open, played } = await seat();
  const { path, secrets } = played([VOTE, BEGUN]);
  expect(open()).toMatchObject({ path, secrets, lost: false, records: [VOTE, BEGUN] });
  expect(statSync(gameFilesOf(path).secrets).mode & 0o777).toBe(0o600);
  expect(readFileSync(path, 'utf8')).not.toContain(secrets.seed);
});

test('a finished game is kept, and its secrets never serve again, even without their journal', async () => {
  const { open, played } = await seat();
  const old = played([BEGUN], { finished: true });
  expect(readJournal(old.path)?.finished).toBe(true);
  rmSync(old.path);
  expect(open().secrets).not.toEqual(old.secrets);
});

test('a game with other settings is set aside only once the new one has begun', async () => {
  const { open, played } = await seat();
  const old = played([BEGUN]);
  played([VOTE], { lives: 3 });
  expect(open().path).toBe(old.path);
  played([BEGUN], { lives: 3 });
  expect(open().earlier).toBeUndefined();
  expect(readJournal(old.path)?.records).toEqual([BEGUN]);
});

test('setting aside keeps games that began, and clears away those that did not', async () => {
  const { dir, store, played } = await seat();
  played([BEGUN]);
  played([VOTE], { lives: 3 });
  store.setAside();
  expect(readdirSync(dir).filter((name) => name.includes('game'))).toEqual([
    'seat-0-game-0001.jsonl',
    'seat-0-game-0001.secrets.spent',
  ]);
});

test('secrets whose journal was deleted serve again, and outlast an attempt that comes to nothing', async () => {
  const { open, played } = await seat();
  const { path, secrets } = played([BEGUN]);
  rmSync(path);
  open(3).close(false);
  expect(open()).toMatchObject({ secrets, earlier: undefined, lost: true });
});

test('an attempt in which nothing was written leaves nothing', async () => {
  const { dir, store, open } = await seat(join(tempDir(), 'state'));
  open().close(false);
  await store.close();
  expect(existsSync(dir)).toBe(false);
});

test.each([
  ['half a line', (text: string) => `${text}{"type":"deliv`],
  ['no last line end', (text: string) => text.trimEnd()],
])('a journal with %s is mended by the next write', async (_what, tear) => {
  const { played } = await seat();
  const { path } = played([BEGUN]);
  writeFileSync(path, tear(readFileSync(path, 'utf8')));
  played([VOTE]);
  expect(readJournal(path)).toMatchObject({ records: [BEGUN, VOTE], brokenAt: undefined });
});

test('a journal that was left open counts as lost only if the machine has restarted', async () => {
  const { open, played } = await seat();
  const { path } = played([BEGUN]);
  open().append([VOTE], false);
  expect(open().lost).toBe(false);
  const earlierBoot = { type: 'opened', boot: 'another' };
  appendFileSync(path, makeLine(earlierBoot));
  open().close(false);
  expect(open().lost).toBe(true);
  played([VOTE]);
  expect(open().lost).toBe(false);
});

test.each<[string, (text: string) => string, RegExp, number]>([
  ['a torn last line', (text) => text.slice(0, -9), /cut short or damaged at line 5/, 2],
  ['zeros in its middle', (text) => text.replace('"opened"', '\0'.repeat(8)), /at line 3/, 1],
  ['zeros after its end', (text) => text + '\0'.repeat(2 ** 21), /at line 6/, 3],
  ['stale bytes in its unsynced tail', (text) => text.replace('"count":1', '"count":7'), /at line 5/, 2],
  ['its last line cut off whole', (text) => text.replace(/.*\n$/, ''), /shorter than it was/, 2],
  ['nothing left', () => '', /holds no whole line/, 0],
])('a journal with %s resumes with no vote, and keeps the damage aside', async (_what, damage, notice, kept) => {
  const { open, played, told } = await seat();
  const { path, append, secrets } = open();
  append([VOTE], false);
  append([VOTE, BEGUN], false);
  const text = damage(readFileSync(path, 'utf8'));
  writeFileSync(path, text);
  expect(open()).toMatchObject({ lost: true, secrets, records: [VOTE, VOTE, BEGUN].slice(0, kept) });
  expect(told).toEqual([expect.stringMatching(notice)]);
  played([NO_VOTE]);
  expect(open()).toMatchObject({ lost: false, records: [...[VOTE, VOTE, BEGUN].slice(0, kept), NO_VOTE] });
  const { damaged } = gameFilesOf(path);
  const brokenAt = Number(/at line (\d+)/.exec(told[0])?.[1] ?? Infinity);
  expect(existsSync(damaged) ? readFileSync(damaged, 'utf8') : '').toBe(
    text
      .split('\n')
      .slice(brokenAt - 1)
      .join('\n'),
  );
});

test('a folder that is put back from a copy costs the vote, and one that is only moved does not', async () => {
  const root = tempDir();
  const { store, played } = await seat(join(root, 'first'));
  const { path } = played([VOTE, BEGUN]);
  await store.close();
  // The clock of a file system ticks only every few milliseconds.
  await vi.waitFor(() => expect(Date.now() - statSync(path).ctimeMs).toBeGreaterThan(20));
  cpSync(join(root, 'first'), join(root, 'copy'), { recursive: true, preserveTimestamps: true });
  renameSync(join(root, 'first'), join(root, 'moved'));
  expect((await seat(join(root, 'copy'))).open().lost).toBe(true);
  expect((await seat(join(root, 'moved'))).open().lost).toBe(false);
});

test('a journal stops short of what its reader refuses, and then counts as lost', async () => {
  const { open, told } = await seat();
  const game = open();
  const entry = { epoch: [1, 0], from: 0, seq: 1, kind: 'data', body: 'x'.repeat(7900) };
  const flood = Array(1000).fill({ type: 'entry', index: 0, entry });
  for (let count = 0; count < 10; count++) game.append(flood, false);
  game.close(false);
  expect(statSync(game.path).size - FULL_BYTES).toBeLessThan(8100);
  expect(told).toEqual([expect.stringMatching(/is full, and takes no more/)]);
  expect(open()).toMatchObject({ lost: true, earlier: { brokenAt: undefined } });
});

test.each([
  ['its address changes', at('10.0.0.9 7', '10.0.0.2 7'), 5, true],
  ['every address changes', at('10.1.0.1 7', '10.1.0.2 7'), 5, true],
  ['its address and port change', at('10.0.0.9 8', '10.0.0.2 7'), 5, true],
  ['all ports differ', at('10.0.0.1 8', '10.0.0.2 8'), 5, false],
  ['the rules differ', at('10.0.0.9 7', '10.0.0.2 7'), 3, false],
])('when %s, a seat goes back to its game only if that is the same table', async (_what, addresses, lives, same) => {
  const root = tempDir();
  const { dir, store, played } = await seat(await findTableDir(0, HOME, settingsOf(), root));
  played([BEGUN]);
  expect(await findTableDir(0, addresses, settingsOf(lives), root)).not.toBe(dir);
  await store.close();
  expect((await findTableDir(0, addresses, settingsOf(lives), root)) === dir).toBe(same);
});

test('damaged secrets are refused and left as they are', async () => {
  const { open, played } = await seat();
  const { secrets } = gameFilesOf(played([BEGUN]).path);
  appendFileSync(secrets, 'x');
  const damaged = readFileSync(secrets);
  expect(open).toThrow(/secrets is damaged/);
  expect(readFileSync(secrets)).toEqual(damaged);
});

test.each(['short', 'long'.repeat(30)])(
  'a seat is locked until it is closed, in a directory named %s',
  async (name) => {
    const { dir, store } = await seat(join(tempDir(), name));
    await expect(SeatStore.open(dir, 0)).rejects.toThrow(/Another process is already playing seat 0/);
    await (await SeatStore.open(dir, 1)).close();
    await store.close();
    await expect(seat(dir)).resolves.toBeDefined();
  },
);

test('each platform has its own state directory, and each table its own place in it', async () => {
  expect(defaultStateDir('win32', { LOCALAPPDATA: 'local' })).toBe(join('local', 'anel'));
  expect(defaultStateDir('darwin', {})).toBe(join(homedir(), 'Library', 'Application Support', 'anel'));
  expect(defaultStateDir('linux', { XDG_STATE_HOME: 'relative' })).toBe(join(homedir(), '.local', 'state', 'anel'));
  const root = tempDir();
  expect(await findTableDir(0, at('fe80::1%eth0 7'), settingsOf(), root)).toBe(join(root, 'fe80--1-eth0_7'));
});
