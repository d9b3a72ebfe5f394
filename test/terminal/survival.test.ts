/** What people and their machines do to a full-screen table. It needs tmux. */

import { execFileSync } from 'node:child_process';
import { statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { makeTable, tempDir } from '../e2e/harness.js';
import { openJob, openTerminal } from './harness.js';

const GAME = 'play fodinha-classic --players 2 --rule maxCards=3 --pace 0 --bot heuristic --dealing dealer --seed 1';
const BID = /How many tricks will you take\?/;

it('takes no move from a paste, and takes keys again after each kind of suspension', async () => {
  const { tmux, see, pid, screen, isRestored } = openJob(GAME);
  await see(BID);
  tmux('set-buffer', '2\n', ';', 'paste-buffer', '-p');
  await see(/Pasted text makes no move/);
  const suspensions = [
    () => tmux('send-keys', 'C-z'),
    () => process.kill(pid(), 'SIGTSTP'),
    () => process.kill(pid(), 'SIGSTOP'),
  ];
  for (const [at, suspend] of suspensions.entries()) {
    expect(screen()).toMatch(BID);
    suspend();
    await see(/Stopped/);
    // Nothing can catch SIGSTOP.
    expect(isRestored()).toBe(at < 2);
    tmux('resize-window', '-x', `${90 + at}`, '-y', '24');
    tmux('send-keys', 'clear; fg', 'Enter');
    await see(new RegExp(`^.{${74 + at}}fodinha-classic\\n`));
    tmux('send-keys', 'm', `back ${at}`, 'Enter');
    await see(new RegExp(`You: “back ${at}”`));
  }
  await see(/bid 2, took 0/, '2');
});

it('plays on after Ctrl-Z where no shell could bring it back, and takes no key while the table does not fit', async () => {
  const { tmux, see } = openTerminal(GAME);
  await see(BID);
  tmux('send-keys', 'C-z');
  await see(/bid 2, took 0/, '2');
  tmux('resize-window', '-x', '60', '-y', '20');
  await see(/The table needs/);
  // Had the M opened a message, Ctrl-C would only close that.
  tmux('send-keys', 'm', 'C-c');
  await see(/You left the game/);
});

it("shows advice on the network above the keys, in the player's language", async () => {
  const { flags } = await makeTable(2);
  const { see, screen } = openTerminal(`node ${flags.join(' ')} --seat Ana --lang pt`);
  await see(/^ Bia não responde em.*q sair/ms);
  expect(screen()).not.toMatch(/anel: /);
});

it('shows at the table that the journal it resumes was cut short', async () => {
  const table = await makeTable(3);
  const killed = table.node(0);
  table.bot([1, 2]);
  await killed.heard('turn');
  await killed.kill('SIGKILL');
  const [journal] = table.journals(0);
  truncateSync(journal, statSync(journal).size - 100);
  const { see } = openTerminal(`node ${table.flags.join(' ')} --seat Ana`);
  await see(/!\sThe journal.*q quit/s);
});

it('keeps what the other nodes of `anel ring` say until the table is gone', async () => {
  const { flags } = await makeTable(3);
  const { tmux, see, pid, screen } = openTerminal(
    `ring ${flags.join(' ')} --pace 0 --bot heuristic`,
    preloading("process.on('SIGUSR2', () => { console.error('said by a bot'); process.exit(); });"),
  );
  await see(BID);
  process.kill(Number(execFileSync('pgrep', ['-P', `${pid()}`, '-f', 'seat=2'], { encoding: 'utf8' })), 'SIGUSR2');
  await see(/away/);
  expect(screen()).not.toMatch(/said by a bot/);
  tmux('send-keys', 'C-c');
  await see(/said by a bot/);
});

/** The variable that has every Node process run `script` first. */
function preloading(script: string) {
  const file = join(tempDir(), 'preload.cjs');
  writeFileSync(file, script);
  return `NODE_OPTIONS=--require=${file}`;
}

const SMALL_ICU = "Object.defineProperty(process, 'config', { value: { variables: { icu_small: true } } });";

it.each([
  [
    'without its data gets the plain prompt',
    "Intl.Segmenter.prototype.segment = () => process.kill(process.pid, 'SIGKILL');",
    true,
  ],
  ['with its data gets the table', '', false],
])('a Node with small ICU %s', async (_, fault, plain) => {
  const { see, isRestored } = openTerminal(GAME, preloading(SMALL_ICU + fault));
  await see(BID);
  expect(isRestored()).toBe(plain);
});
