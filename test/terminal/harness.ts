/** `anel` in a real pseudo-terminal. It needs tmux. */

import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { MAIN, tempDir } from '../e2e/harness.js';

const PATIENCE = { timeout: 60_000, interval: 60 };

function livingIn(session: string) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=,args=', '-s', session], { encoding: 'utf8' });
  return stdout.split('\n').filter((line) => /^[^Z]/.test(line));
}

const commandLine = (args: string, env: string, main = MAIN) =>
  `env -u NO_COLOR CI=true FORCE_COLOR=2 ${env} '${process.execPath}' '${main}' ${args} ${args.includes('--lang') ? '' : '--lang en'}`;

/** Runs `anel` at 80 x 24, and afterwards reports its status and the terminal's modes. */
export function openTerminal(args: string, env = '', main = MAIN) {
  const modes = "stty -a | grep -owE -- '-?(icanon|echo)' | xargs";
  return openPane(`${commandLine(args, env, main)}; echo "status $? $(${modes})"; exec cat`);
}

/** Runs `anel` as a job of a shell, which can suspend it. */
export function openJob(args: string) {
  const pane = openPane('exec env HISTFILE= bash --norc -i');
  pane.tmux('send-keys', commandLine(args, ''), 'Enter');
  return pane;
}

function openPane(command: string) {
  const socket = join(tempDir(), 'tmux');
  const tmux = (...words: string[]) =>
    execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', socket, ...words], { encoding: 'utf8' });
  tmux('new-session', '-d', '-x', '80', '-y', '24', command);
  const session = tmux('display-message', '-p', '#{pane_pid}').trim();
  onTestFinished(async () => {
    tmux('kill-server');
    // Nodes that are hung up on still close their journals, in folders that are removed next.
    await vi.waitFor(() => expect(livingIn(session)).toEqual([]), PATIENCE);
  });
  const screen = (...flags: string[]) => tmux('capture-pane', '-p', ...flags);
  return {
    tmux,
    /** The process that the pane's shell started. */
    pid: () => Number(execFileSync('pgrep', ['-P', session], { encoding: 'utf8' })),
    screen,
    /** Waits for `pattern`, pressing `keys` each time that it is not there. */
    see: (pattern: RegExp, ...keys: string[]) =>
      vi.waitFor(() => {
        const shown = screen();
        if (!pattern.test(shown) && keys.length > 0) tmux('send-keys', ...keys);
        expect(shown).toMatch(pattern);
      }, PATIENCE),
    isRestored: () => tmux('display-message', '-p', '#{alternate_on} #{cursor_flag} #{mouse_any_flag}') === '0 1 0\n',
  };
}
