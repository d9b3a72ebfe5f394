/** The full-screen table in a real pseudo-terminal. It needs tmux. */

import { execFileSync } from 'node:child_process';
import { expect, it, vi } from 'vitest';
import { makeTable } from '../e2e/harness.js';
import { openTerminal } from './harness.js';

// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches escape sequences
const COLOURED = /\x1b\[(\d+;)*(3[0-8]|4[0-8])[;m]/;

it('plays a game by keys, follows a resize, plays again, and gives the terminal back on Ctrl-C', async () => {
  const { tmux, see, screen, isRestored } = openTerminal(
    'play fodinha-classic --players 2 --rule lives=1 --rule maxCards=1 --pace 0 --bot heuristic --dealing dealer --seed 1',
  );
  await see(/How many tricks will you take\?/);
  expect([COLOURED.test(screen('-e')), isRestored()]).toEqual([true, false]);
  tmux('send-keys', '?', '?');
  await see(/Bid how many tricks/);
  tmux('send-keys', 'x', 'm', 'olá', 'Enter');
  await see(/You: “olá”/);
  tmux('resize-window', '-x', '60', '-y', '20');
  await see(/The table needs 80 × 24/);
  tmux('resize-window', '-x', '120', '-y', '30');
  await see(/^.{100,}fodinha-classic\n/);
  await see(/Game over/, 'Space', 'Enter');
  await see(/How many tricks will you take\?/, 'r');
  tmux('send-keys', 'C-c');
  await see(/You left the game.\nstatus 0 icanon echo/);
  expect(isRestored()).toBe(true);
});

it('names whom it waits for, with no colour under NO_COLOR, and gives the terminal back on SIGTERM', async () => {
  const { flags } = await makeTable(2);
  const { pid, see, screen, isRestored } = openTerminal(`node ${flags.join(' ')} --seat Ana`, 'NO_COLOR=1');
  await see(/Waiting for Bia to join/);
  expect(screen('-e')).not.toMatch(COLOURED);
  process.kill(pid(), 'SIGTERM');
  await see(/The same command resumes the seat.\nstatus 1 icanon echo/);
  expect(isRestored()).toBe(true);
});

it("still reads single keys once a bot's process has ended", async () => {
  const { flags } = await makeTable(3);
  const { tmux, see } = openTerminal(`ring ${flags.join(' ')} --pace 0 --bot heuristic`);
  await see(/How many tricks will you take\?/);
  const childOf = (pid: string, name: string) => execFileSync('pgrep', ['-P', pid, '-f', name], { encoding: 'utf8' });
  const launcher = childOf(tmux('display-message', '-p', '#{pane_pid}').trim(), ' ring ').trim();
  const bot = Number(childOf(launcher, 'seat=2'));
  process.kill(bot, 'SIGTERM');
  await vi.waitFor(() => expect(() => process.kill(bot, 0)).toThrow(), { timeout: 60_000 });
  tmux('send-keys', '?', '?');
  await see(/Bid how many tricks/);
});

it('moves a piece by clicks, and gives the mouse back', async () => {
  const { tmux, see, isRestored } = openTerminal('play pandemic-chess --two opponents --seed 1');
  const click = (column: number, row: number) => ['-l', `\x1b[<0;${column};${row}M\x1b[<0;${column};${row}m`];
  await see(/Your turn: move one of the doctors/);
  expect(tmux('display-message', '-p', '#{mouse_standard_flag} #{mouse_sgr_flag}')).toBe('1 1\n');
  tmux('send-keys', ...click(26, 16));
  await see(/«D»/);
  await see(/Player 1 moved h14 to h13/, ...click(26, 15));
  tmux('send-keys', 'C-c');
  await see(/You left the game.\nstatus 0 icanon echo/);
  expect(isRestored()).toBe(true);
});
