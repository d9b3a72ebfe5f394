/** A terminal or a pipe that takes no more, and a player that never stops typing. */

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Anel, expectOneEnding, MAIN, makeTable, THREE_CARDS } from '../e2e/harness.js';
import { openTerminal } from './harness.js';

test('a bot plays on while its terminal is stopped with Ctrl-S, and tells all after Ctrl-Q', async () => {
  const table = await makeTable(3, THREE_CARDS);
  const terminal = openTerminal(`node ${table.flags.join(' ')} --seat 0 --bot --pace 0 --watch --trace --log /dev/tty`);
  await terminal.see(/hello/);
  terminal.tmux('send-keys', 'C-s');
  const others = table.bot([1, 2], ['--watch']);
  await expectOneEnding([others], 2);
  expect(others.all('eliminated').filter(({ reason }) => reason !== 'lives')).toEqual([]);
  expect(terminal.screen()).not.toMatch(/token/);
  terminal.tmux('send-keys', 'C-q');
  await terminal.see(/status 0/);
  expect(terminal.screen('-S', '-')).toMatch(/wins|won/);
});

test.each([
  ['--json', 'cat >/dev/null'],
  ['--json', 'sleep 600'],
  ['--plain', 'cat >/dev/null'],
])('a node stays on the ring under yes zzz | anel node %s | %s', async (flag, reader) => {
  const table = await makeTable(3, THREE_CARDS);
  const fifo = join(table.dir, 'log');
  execFileSync('mkfifo', [fifo]);
  const command = ['sh', '-c', `yes zzz | "$@" | ${reader}`, 'sh', process.execPath, MAIN];
  const flags = [...table.flags, '--seat', 0, '--log', fifo, '--turn-timeout', 4, flag];
  const { child } = new Anel(['node', ...flags], { command, detached: true });
  onTestFinished(() => void process.kill(-Number(child.pid), 'SIGKILL'));
  const others = table.bot([1, 2]);
  await others.heard('bid', ({ seat }) => seat === 0);
  expect(others.all('absent')).toEqual([]);
});

test.each(['', '--plain'])(
  'a player who quits %s while the ring is stalled is told that the seat is kept',
  async (flag) => {
    const table = await makeTable(2, THREE_CARDS);
    const other = table.node(1);
    const terminal = openTerminal(`node ${table.flags.join(' ')} --seat 0 ${flag}`);
    await other.heard('end_shuffle');
    await other.kill('SIGKILL');
    await terminal.see(/Too few/);
    terminal.tmux('send-keys', 'C-c');
    await vi.waitFor(
      () => expect(terminal.screen('-J')).toMatch(/you have not left the game.*same command resumes the seat/s),
      30_000,
    );
    expect(terminal.screen('-J')).not.toMatch(/You left/);
  },
);
