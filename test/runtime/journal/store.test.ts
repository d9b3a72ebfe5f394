import { randomBytes } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { type JournalRecord, makeSecrets, type TableSettings } from '../../../src/peer/index.js';
import { defaultStateDir, gameFilesOf, readJournal, SeatStore, tableDir } from '../../../src/runtime/journal/index.js';
import { makeLine } from '../../../src/runtime/journal/lines.js';
import { tempDir } from '../../e2e/harness.js';

const VOTE: JournalRecord = { type: 'vote', has: true };
const BEGUN: JournalRecord = { type: 'delivered', count: 1 };
const seats = [0, 1].map((id) => ({ id, name: `Player ${id}` }));

async function seat(dir = tempDir()) {
  const store = await SeatStore.open(dir, 0);
  onTestFinished(() => store.close());
  const open = (lives = 5) => {
    const settings: TableSettings = { game: 'fodinha', rules: { lives }, dealing: 'fair', seats, dealer: 0 };
    return store.openGame(settings, () => makeSecrets(randomBytes(64)));
  };
  const played = (records: JournalRecord[], { lives = 5, finished = false } = {}) => {
    const game = open(lives);
    game.append(records, false);
    game.close(finished);
    return game;
  };
  return { dir, store, open, played };
}

test('an unfinished game resumes with its records and its secrets, which only their owner reads', async () => {
  const { open, played } = await seat();
  const { path, secrets } = played([VOTE, BEGUN]);
  expect(open()).toMatchObject({ path, secrets, lost: false, earlier: { records: [VOTE, BEGUN] } });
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
  expect(open()).toMatchObject({ secrets, earlier: undefined });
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
  expect(readJournal(path)).toMatchObject({ records: [BEGUN, VOTE], torn: false });
});

test('a journal counts as lost only if it was left open when the machine restarted', async () => {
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

test('each platform has its own state directory, and each table its own place in it', () => {
  expect(defaultStateDir('win32', { LOCALAPPDATA: 'local' })).toBe(join('local', 'anel'));
  expect(defaultStateDir('darwin', {})).toBe(join(homedir(), 'Library', 'Application Support', 'anel'));
  expect(defaultStateDir('linux', { XDG_STATE_HOME: 'relative' })).toBe(join(homedir(), '.local', 'state', 'anel'));
  expect(tableDir({ id: 0, addr: 'fe80::1%eth0', port: 7 })).toBe(join(defaultStateDir(), 'fe80--1-eth0_7'));
});
