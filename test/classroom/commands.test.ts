import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Anel, MAIN, makeTable, run, tempDir } from '../e2e/harness.js';
import { bindUdp, freePorts } from '../e2e/ports.js';
import { REFERENCE, TEXT_STATION } from './programs.js';

const QUICK = ['--hold', 0.05, '--patience', 2];
const OURS = [process.execPath, MAIN, 'station', '{config}'];

function configFile(text: string) {
  const path = join(tempDir(), 'config.txt');
  writeFileSync(path, text);
  return path;
}

const processesWith = (text: string) =>
  execFileSync('ps', ['-eww', '-o', 'args'], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(text));

test('two stations exchange a text, mend a damaged one, and explain junk in Portuguese', async () => {
  const [a, b] = await freePorts(2);
  const bia = new Anel([
    'station',
    configFile(`\ufeff127.0.0.1:${a}\r\nBia\r\n0,05\r\nFalse\r\n`),
    '--dialect',
    '2345',
    '--port',
    b,
    '--lang',
    'pt',
  ]);
  await bia.until('its first line', () => bia.stdout || undefined);
  const ana = new Anel([
    'station',
    configFile(`127.0.0.1:${b}\nAna\n0.05\ntrue\n`),
    '--dialect',
    '2345',
    '--port',
    a,
    '--json',
  ]);
  ana.type('damage Bia olá: tudo bem?');
  await ana.heard('returned', ({ outcome }) => outcome === 'delivered');
  expect(ana.all('returned').map(({ outcome }) => outcome)).toEqual(['damaged', 'delivered']);

  const stranger = await bindUdp(0);
  stranger.send('7777:naoexiste;Eva;Bia;1329012842;ola', b, '127.0.0.1', () => stranger.close());
  await bia.until('the junk', () => /o erro está no byte 0, .* Parece o dialeto 7777\./.exec(bia.stdout) ?? undefined);
  expect(bia.stdout).toContain('Ana diz: “olá: tudo bem?”. Marcou como bom.');
  ana.type('quit');
  expect([await ana.exited, await bia.kill('SIGINT')]).toEqual([0, 0]);
});

test('a program, a bot and the reference station finish a game together', async () => {
  const table = await makeTable(3, { rules: { lives: 3, maxCards: 3 } });
  const station = (seat: number, ...more: (string | number)[]) =>
    new Anel(['station', table.config, '--dialect', 'fodinha', '--seat', seat, '--json', ...more]);
  const all = [
    station(0).playOn(),
    station(1, '--bot', '--pace', 0),
    new Anel([table.config, 2], { command: REFERENCE }),
  ];
  expect(await Promise.all(all.map(({ exited }) => exited))).toEqual([0, 0, 0]);
  const scores = all.slice(0, 2).map((one) => one.all('update_hp').map(({ lives }) => Object.values(lives)));
  const printed = [...all[2].stdout.matchAll(/lives: (\[.*?\])/g)].map(([, lives]) => JSON.parse(lives));
  const longest = [...scores, printed].reduce((a, b) => (b.length > a.length ? b : a));
  for (const seen of [...scores, printed]) expect(seen).toEqual(longest.slice(0, Math.max(1, seen.length)));
  expect(longest.at(-1).filter(Boolean).length).toBeLessThan(2);
  expect(all.map(({ stderr }) => stderr)).toEqual(['', '', '']);
});

test.each([
  [
    'a dialect of flags',
    ['--frame', '9;{to}|{from}|{crc}|{status}|{text}', '--token', '8'],
    ['--say', 'send {to} {text}', '--maker', ...QUICK],
    ['--port', '{port}', '--errors', '50%'],
  ],
  ['the game ring', ['--dialect', 'fodinha'], [], ['--seat', '{seat}', '--bot', '--pace', 0]],
])('our own station passes every check of %s', async (_name, ring, checking, own) => {
  const { status, events } = await run(['check', ...ring, ...checking, '--json', '--', ...OURS, ...ring, ...own]);
  expect(events, JSON.stringify(events)).toMatchObject([{ passed: true, counts: { fail: 0, untried: 0 } }]);
  expect(status).toBe(0);
});

test('a failure says what was sent, expected and came, with a diagram in the terminal and on the page', async () => {
  const page = join(tempDir(), 'report.html');
  const { status, stdout } = await run([
    'check',
    '--dialect',
    '7777',
    ...QUICK,
    '--report',
    page,
    '--',
    ...TEXT_STATION,
    '{config}',
    '{port}',
    '7777',
    'says-nak',
  ]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/Sent: +7777:naoexiste;Ana;Bia;1329012842;ol#\n +Expected: 7777:NACK;.*\n +Came: +7777:NAK;/);
  expect(stdout).toContain('|       |------>|  7777:NAK;Ana;Bia');
  expect(stdout).toMatch(/not tried +As the maker, replaces a lost token \(add --maker\)/);
  expect(readFileSync(page, 'utf8')).toMatch(/<svg .*7777:NAK;Ana;Bia.*<\/svg>/);
});

test('a station that was started by hand is checked through its own config', async () => {
  const [own, next] = await freePorts(2);
  const config = configFile(`127.0.0.1:${next}\nZé\n0.05\nfalse\n`);
  new Anel([config, own, '2000'], { command: TEXT_STATION });
  const { status, stdout } = await run(['check', '--dialect', '2000', '--attach', config, '--port', own]);
  expect(status, stdout).toBe(0);
});

test('a folder gives a row for each submission, however it misbehaves, and leaves no process', async () => {
  const [folder, scratch] = [tempDir(), tempDir()];
  const mistakes = ['', 'floods', 'forks', 'forks-without-end', 'hangs'];
  for (const mistake of [...mistakes, 'missing']) {
    mkdirSync(join(folder, mistake || '=sound'));
    const script = `exec ${TEXT_STATION.join(' ')} "$1" "$2" 7777 ${mistake}`;
    if (mistake !== 'missing') writeFileSync(join(folder, mistake || '=sound', 'run.sh'), script);
  }
  mkdirSync(join(folder, 'shaky'));
  writeFileSync(join(folder, 'shaky', 'run.sh'), `exec ${TEXT_STATION[0]} -c 'import os; os.abort()'`);
  writeFileSync(join(folder, 'unpacked.zip'), '');
  const flags = ['--dialect', '7777', '--hold', 0.05, '--patience', 1, '--folder', folder];
  const { status, stdout, stderr } = await run(['check', ...flags, '--', 'sh', 'run.sh', '{config}', '{port}'], {
    env: { TMPDIR: scratch },
  });
  expect(status).toBe(1);
  expect(stdout.trim().split('\n').slice(1)).toEqual([
    expect.stringMatching(/^"?'=sound"?,"?pass/),
    expect.stringMatching(/^"?floods"?,"?fail.*a flood/),
    expect.stringMatching(/^"?forks"?,"?fail.*nothing in 5 s/),
    expect.stringMatching(/^"?forks-without-end"?,"?fail.*more than 64 processes/),
    expect.stringMatching(/^"?hangs"?,"?fail.*nothing in 5 s/),
    expect.stringMatching(/^"?missing"?,"?fail.*the program ended/),
    expect.stringMatching(/^"?shaky"?,"?fail.*the program ended \(SIGABRT\)/),
  ]);
  expect(stderr).toMatch(/Not marked.*unpacked\.zip/);
  expect(processesWith(scratch)).toEqual([]);
});

test('with no PID namespace to be had, an interrupted check still ends the children that left its group', async () => {
  const [tools, scratch] = [tempDir(), tempDir()];
  writeFileSync(join(tools, 'unshare'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const env = { TMPDIR: scratch, PATH: `${tools}:${process.env.PATH}` };
  const check = new Anel(['check', '--dialect', '7777', '--', ...TEXT_STATION, '{config}', '{port}', '7777', 'forks'], {
    env,
  });
  await expect.poll(() => processesWith(scratch).length, { timeout: 15_000 }).toBe(4);
  expect(await check.kill('SIGINT')).toBe(1);
  expect(processesWith(scratch)).toEqual([]);
});

test.each([
  [['check', '--dialect', '7777'], 'Give either the command'],
  [['check', '--dialect', '7777', '--chapter', 2, '--', 'x'], '--chapter is for the game ring'],
  [['check', '--dialect', '7777', '--say', 'send', '--', 'x'], '--say needs {to} and {text}'],
  [['station', 'none.txt'], 'none.txt: there is no such file. Check its name.'],
])('%j is bad usage', async (args, why) => {
  expect(await run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(why) });
});
