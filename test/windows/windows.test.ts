/** The Windows build of Node.js, under Wine, as the command `winnode`. */

import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { Anel, expectOneEnding, MAIN, makeTable, THREE_CARDS } from '../e2e/harness.js';
import { freePorts } from '../e2e/ports.js';

const windowsPath = (path: string) => `Z:${path.replaceAll('/', '\\')}`;

/** `winnode` is a script around the real process, so it is the group that is killed. */
function onWindows(args: (string | number)[]) {
  const anel = new Anel(args, {
    command: ['winnode', relative('.', MAIN)],
    detached: true,
    env: { LC_ALL: 'C.UTF-8' },
  });
  const crash = () => {
    if (anel.child.exitCode === null && anel.child.signalCode === null)
      process.kill(-Number(anel.child.pid), 'SIGKILL');
    return anel.exited;
  };
  onTestFinished(async () => void (await crash()));
  return Object.assign(anel, { crash });
}

beforeAll(() => {
  const hint = 'These tests need "winnode" on the PATH: a command that runs the Windows build of Node.js under Wine.';
  expect(() => execFileSync('sh', ['-c', 'command -v winnode']), hint).not.toThrow();
  expect(execFileSync('winnode', ['-p', 'process.platform'], { encoding: 'utf8' }).trim()).toBe('win32');
});

test('a Windows node among Linux ones locks its seat, is killed, and resumes with its hand', async () => {
  const table = await makeTable(3, { ...THREE_CARDS, dealing: 'fair', secret: 'four quite random words' });
  const stateDir = join(table.dir, 'diários do João');
  const flags = ['--config', windowsPath(table.config), '--state-dir', windowsPath(stateDir), '--seat', 1];
  const start = (...more: string[]) =>
    onWindows(['node', ...flags, '--json', '--bot', '--pace', 0, '--watch', ...more]);
  const [person, victim, bot] = [table.node(0, ['--watch']), start(), table.bot(2, ['--watch'])];
  const [hand] = await Promise.all([victim.heard('hand'), person.heard('turn')]);

  const second = start('--bind', `:${await freePorts(1)}`);
  expect([await second.exited, second.stderr]).toEqual([
    1,
    expect.stringMatching(/Another process is already playing/),
  ]);
  await victim.crash();
  await person.heard('ring', ({ members }) => members.join() === '0,2');

  const back = start();
  expect(await back.heard('start')).toMatchObject({ resumed: true });
  expect(await back.heard('hand')).toEqual(hand);
  const ending = await expectOneEnding([person.playOn(), back, bot], 3);
  expect(back.stderr).toBe('');
  expect(person.all('eliminated').filter(({ reason }) => reason !== 'lives')).toEqual([]);

  const journal = join(stateDir, readdirSync(stateDir).find((name) => name.endsWith('.jsonl')) ?? '');
  const verify = onWindows(['verify', windowsPath(journal)]);
  expect([await verify.exited, verify.stdout]).toEqual([0, expect.stringContaining(`${ending?.digest}`)]);
  expect(existsSync(journal.replace('.jsonl', '.secrets.spent'))).toBe(true);
});

test('on Windows, anel ring --bots starts its four processes and plays a game', async () => {
  const ring = onWindows(['ring', '--bots', '--json', '--rule', 'lives=1', '--rule', 'maxCards=3']);
  await expectOneEnding([ring], 1);
  expect(ring.all('ring')[0]?.members).toEqual([0, 1, 2, 3]);
});
