import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { type Anel, MAIN, makeTable, run, THREE_CARDS, tempDir } from './harness.js';
import { bindUdp, freePorts } from './ports.js';

async function expectRefusal(anel: Anel, status: number, message: RegExp) {
  expect(await anel.exited).toBe(status);
  expect(anel.stderr).toMatch(message);
  expect(anel.stderr).not.toMatch(/^\s+at /m);
}

test.each([
  [['--seat', 'Zeca'], /no seat "Zeca".*0 \(Ana\), 1 \(Bia\)/],
  [[], /Several seats are at this machine: Ana .*--seat NAME/],
  [['--seat', '0', '--pase', '5'], /Unknown argument: pase.*--help/],
  [['--seat', '0', '--loss', '20'], /--loss must be a chance from 0 to 1/],
  [['--seat', '0', '--rule', 'livez=3'], /livez.*lives/],
  [['--seat', '0', '--config', 'nowhere.json'], /nowhere.json: there is no such file/],
])('anel node %j exits 2 with the cause and the cure', async (flags, message) => {
  const table = await makeTable(2);
  await expectRefusal(await run(['node', ...table.flags, ...flags]), 2, message);
  expect(existsSync(table.stateDir)).toBe(false);
});

test('a config with a slip names its place', async () => {
  const table = await makeTable(2);
  writeFileSync(table.config, '{\n"game": "fodinha"\n"players": []}');
  await expectRefusal(table.bot(0), 2, /config\.json, line 2, column 18: a comma is missing/);
});

test('a busy port is named, and the seats that had started are stopped', async () => {
  const table = await makeTable(2);
  const squatter = await bindUdp(table.ports[1] ?? 0);
  onTestFinished(() => void squatter.close());
  await expectRefusal(table.bot([0, 1]), 1, new RegExp(`port ${table.ports[1]} on 127.0.0.1 is already in use`));
});

test('nodes that disagree on the settings both say how, and leave no files', async () => {
  const table = await makeTable(2);
  const nodes = [table.bot(0), table.bot(1, ['--rule', 'lives=3'])] as const;
  await expectRefusal(nodes[0], 2, /Bia: rules.lives: 1 here, 3 there\n.*same config/);
  await expectRefusal(nodes[1], 2, /Ana: rules.lives: 3 here, 1 there/);
  expect(existsSync(table.stateDir) ? readdirSync(table.stateDir) : []).toEqual([]);
});

test('a journal is refused to a second process, and when damaged, until --new sets it aside', async () => {
  const table = await makeTable(2, THREE_CARDS);
  const [first, other] = [table.node(0), table.bot(1)];
  await first.heard('turn');
  await expectRefusal(table.node(0, ['--bind', `:${await freePorts(1)}`]), 1, /Another process is already playing/);
  await Promise.all([first.kill('SIGKILL'), other.kill('SIGKILL')]);
  const [journal = ''] = table.journals(0);
  const damaged = readFileSync(journal, 'utf8').replace('"genesis"', '"genesys"');
  writeFileSync(journal, damaged);
  await expectRefusal(table.node(0), 1, /is damaged at line 2: .*--new.*To keep the seat, move that file away/);
  await table.node(0, ['--new']).heard('waiting');
  expect(readFileSync(journal, 'utf8')).toBe(damaged);
});

test('a disk that fills up stops that node clearly, and its journal resumes', async () => {
  const table = await makeTable(2, THREE_CARDS);
  const limited = ['sh', '-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, MAIN];
  const other = table.bot(1);
  await expectRefusal(table.bot(0, [], { command: limited }), 1, /Cannot write to .*jsonl: .*size limit/);
  const back = table.bot(0);
  expect([await back.exited, await other.exited]).toEqual([0, 0]);
  expect((await back.heard('game_over')).digest).toBe((await other.heard('game_over')).digest);
});

test('a state directory that cannot be made is named', async () => {
  const table = await makeTable(2);
  await expectRefusal(table.bot(0, ['--state-dir', join(table.config, 'under')]), 1, /Cannot write to .*--state-dir/);
});

test('help has examples, and the version and completion work outside the checkout', async () => {
  const cwd = tempDir();
  const ask = async (...args: string[]) => (await run(args, { cwd })).stdout;
  expect(await ask('node', '--help')).toMatch(/--turn-timeout.*Examples:\s+anel node/s);
  expect(await ask('--version')).toBe(`${JSON.parse(readFileSync('package.json', 'utf8')).version}\n`);
  expect(await ask('--get-yargs-completions', 'anel', 'node', '--st')).toContain('--state-dir');
  await expectRefusal(await run(['nodde']), 2, /Did you mean node\?/);
});
