import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import yargs from 'yargs';
import init from '../../src/cli/commands/init.js';
import { GAMES } from '../../src/games/catalog.js';
import { loadConfig } from '../../src/node/config/index.js';

vi.mock('node:os', async (original) => ({
  ...(await original()),
  networkInterfaces: () => ({
    lo: [{ family: 'IPv4', address: '127.0.0.1', netmask: '255.0.0.0', internal: true }],
    eth0: [{ family: 'IPv4', address: '192.0.2.9', netmask: '255.255.255.0', internal: false }],
  }),
}));

let path = '';
beforeEach(() => {
  const folder = mkdtempSync(join(tmpdir(), 'anel-init-'));
  path = join(folder, 'config.json');
  return () => rmSync(folder, { recursive: true });
});

/** Runs the command with `answers` on standard input, and gives what it printed. */
async function run(args, answers = [], isTTY = false) {
  const [input, output] = [Object.assign(new PassThrough(), { isTTY }), new PassThrough()];
  input.end(answers.map((answer) => `${answer}\n`).join(''));
  vi.spyOn(process, 'stdin', 'get').mockReturnValue(input);
  vi.spyOn(process, 'stdout', 'get').mockReturnValue(output);
  try {
    await init
      .addTo(yargs(['init', '--config', path, ...args]))
      .fail(false)
      .parseAsync();
  } finally {
    vi.restoreAllMocks();
  }
  return String(output.read());
}

const seats = () => loadConfig(GAMES, path).players.map(({ id, name, addr, port }) => `${id} ${name} ${addr} ${port}`);

describe('anel init', () => {
  it("writes its arguments, with a free port for each player of a machine, and shows this machine's address", async () => {
    const shown = await run(['Zé "Z"=lab-1', 'bia=LAB-1:20001', 'caio=[::1]:9', 'lab-2', '--game', 'fodinha-classic']);
    expect(seats()).toEqual(['0 Zé "Z" lab-1 20002', '1 bia lab-1 20001', '2 caio ::1 9', '3 Player 3 lab-2 20001']);
    expect(JSON.parse(readFileSync(path, 'utf8')).game).toBe('fodinha-classic');
    expect(shown).toContain('192.0.2.9 (eth0)');
  });

  it('asks again after each mistake, and keeps the answers before it', async () => {
    const answers = ['fodina', '', '9', '2', 'Ana', '', 'ana', 'Bia', '', '0.0.0.0', 'lab-2'];
    const shown = await run([], answers);
    expect(seats()).toEqual(['0 Ana 192.0.2.9 20001', '1 Bia lab-2 20001']);
    expect(shown.match(/Sorry/g)).toHaveLength(5);
  });

  it('offers a number of players that the game allows', async () => {
    const shown = await run([], ['Pandemic Chess', '', 'Ana', '', 'Bia', 'lab-2']);
    expect(shown).toContain('How many players? [2]');
    expect(loadConfig(GAMES, path).game).toBe('pandemic-chess');
  });

  it.each([
    [['ana=lab-1'], [], /2 to 8 players, not 1/],
    [['ana=lab-1', 'bia=224.0.0.1'], [], /"bia=224.0.0.1": .*multicast/],
    [['ana=lab-1:7', 'bia=lab-1:7'], [], /the same address/],
    [[], ['', '2', 'Ana'], /nothing was written/],
  ])('writes nothing for %j with the answers %j', async (args, answers, message) => {
    await expect(run(args, answers)).rejects.toThrow(message);
    expect(existsSync(path)).toBe(false);
  });

  it.each([
    ['without a terminal', ['yes'], false],
    ['on a bare Enter', [''], true],
  ])('leaves an existing file alone %s', async (_when, answers, isTTY) => {
    writeFileSync(path, 'mine');
    await expect(run(['a=x', 'b=y'], answers, isTTY)).rejects.toThrow('--force');
    expect(readFileSync(path, 'utf8')).toBe('mine');
  });

  it.each([
    ['--force', ['--force'], []],
    ['a yes', [], ['y']],
  ])('replaces an existing file on %s', async (_what, flags, answers) => {
    writeFileSync(path, 'mine');
    await run(['a=x', 'b=y', ...flags], answers, true);
    expect(seats()).toEqual(['0 a x 20001', '1 b y 20001']);
  });
});
