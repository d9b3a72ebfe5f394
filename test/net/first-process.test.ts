/** A container's command is PID 1, which the kernel spares every signal that it does not handle itself. */

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Anel, MAIN, makeTable } from '../e2e/harness.js';

const command = ['unshare', '--pid', '--fork', '--kill-child', process.execPath, MAIN];
const SLOW_BOT = 'exec:sh -c "echo thinking >&2; sleep 600"';

/** A command line, where CONFIG stands for a table's flags; what it prints once at work; its two exit statuses. */
const CASES: [string[], RegExp, number, number][] = [
  [['simulate', '--games=1000000', '--story'], /Seed 0/, 130, 143],
  [['arena', `--bots=${SLOW_BOT},random`, '--turn-timeout=600'], /thinking[\s\S]*thinking/, 130, 143],
  [['init', '--config=never-written.json'], /This machine is/, 130, 143],
  [['doctor', '--seat=0', '--wait=600', 'CONFIG'], /Probing/, 1, 143],
  [['node', '--seat=0', '--bot', 'CONFIG', 'STATE'], /waiting/i, 0, 1],
  [['ring', '--pace=60000', '--json', 'CONFIG', 'STATE'], /"hand"/, 0, 1],
  [['play', '--web'], /Your table/, 0, 0],
  [['lab', '--players=2'], /UDP ports/, 0, 0],
  [['minitruco', '--port=0'], /Serving/, 0, 0],
  [['botwars', 'BOT', '--games=1000000'], /Game 1 of/, 1, 1],
];

describe.each(['SIGINT', 'SIGTERM'] as const)('as PID 1, %s ends', (signal) => {
  test.each(CASES)('anel %s', async (words, atWork, ifInterrupted, ifTerminated) => {
    const { config, stateDir, dir, ports } = await makeTable(2);
    const filled = { CONFIG: `--config=${config}`, STATE: `--state-dir=${stateDir}`, BOT: `127.0.0.1:${ports[0]}` };
    const args = words.map((word) => filled[word] ?? word);
    const anel = new Anel(args, { command, cwd: dir });
    await anel.until(`${atWork}`, () => atWork.exec(anel.stdout + anel.stderr)?.[0]);
    const exited = once(anel.child, 'exit');
    const { pid } = anel.child;
    process.kill(Number(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8')), signal);
    expect(await exited).toEqual([signal === 'SIGINT' ? ifInterrupted : ifTerminated, null]);
  });
});
