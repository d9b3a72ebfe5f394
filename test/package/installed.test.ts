import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { testExamples } from '../api/examples.js';
import { Anel, expectOneEnding, makeTable, run } from '../e2e/harness.js';
import { install, makeRepository, pack, ROOT } from './install.js';

const base = mkdtempSync(join(tmpdir(), 'anel-package-'));
const repository = join(base, 'repository');
const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
/** A chunk's hash covers the paths of its modules, and `pack` builds with node_modules elsewhere. */
const withoutHash = (file: string) => file.replace(/^(dist\/cli\/.+)-[\w-]{8}\.js$/, '$1.js');
// A space and an accent, as in many a student's home folder.
const projectOf = (way: string) => join(base, `João with ${way}`);
let packed: Awaited<ReturnType<typeof pack>>;
let fromGit: Promise<void>;

beforeAll(async () => {
  makeRepository(repository);
  // It installs the tools and builds, which takes longest, so it goes on beside the tarball's tests.
  fromGit = install(projectOf('a git URL'), `git+${pathToFileURL(repository)}`);
  fromGit.catch(() => {});
  packed = await pack(repository);
});
afterAll(async () => {
  await Promise.allSettled([fromGit]);
  rmSync(base, { recursive: true, force: true });
});

test('the tarball holds the build of the present sources, the examples, the schema and the dissector, and nothing else', () => {
  const isWanted = (file: string) => {
    if (file.startsWith('dist/pages/')) return /\.(html|js|css|svg)$|offline\/licenses\.md$/.test(file);
    if (file.startsWith('dist/cli/')) return /^dist\/cli\/(main\.js|[\w-]+-[\w-]{8}\.js|licenses\.md)$/.test(file);
    const [, source] = /^dist\/(.+)\.(c?js|d\.c?ts)$/.exec(file) ?? [];
    if (source) return ['ts', 'tsx', 'cts'].some((ending) => existsSync(join(ROOT, 'src', `${source}.${ending}`)));
    if (file === 'wireshark/anel.lua') return true;
    return /^(package\.json|config\.schema\.json|LICENSE|README[\w.-]*\.md|examples\/[\w/-]+\.\w+)$/.test(file);
  };
  expect(packed.files.filter((file) => !isWanted(file) || file.includes('.test.'))).toEqual([]);
  expect(packed.files).toEqual(
    expect.arrayContaining(['LICENSE', 'dist/index.d.ts', 'examples/chat.mjs', 'wireshark/anel.lua']),
  );
  expect(packed.files).toContain('dist/cli/licenses.md');
  expect(packed.files).toContain('dist/pages/games/page/index.html');
});

describe.each([
  ['a tarball', () => install(projectOf('a tarball'), packed.tarball)],
  ['a git URL', () => fromGit],
])('installed from %s', (way, installing) => {
  const project = projectOf(way);
  const installed = join(project, 'node_modules', 'anel');
  // On Windows, npm's link is a script for a shell.
  const command =
    process.platform === 'win32'
      ? [process.execPath, join(installed, 'dist', 'cli', 'main.js')]
      : [join(project, 'node_modules', '.bin', 'anel')];
  const options = { command, cwd: project };

  beforeAll(async () => {
    await installing();
    cpSync(join(installed, 'examples'), join(project, 'examples'), { recursive: true });
  });

  test('it has the files of the tarball, and its schema can be imported', () => {
    const files = readdirSync(installed, { recursive: true, encoding: 'utf8' })
      .filter((file) => !file.startsWith('node_modules') && statSync(join(installed, file)).isFile())
      .map((file) => file.replaceAll(sep, '/'));
    expect(files.map(withoutHash).sort()).toEqual(packed.files.map(withoutHash).sort());
    const schema = createRequire(join(project, 'package.json')).resolve('anel/config.schema.json');
    expect(read(schema)).toBe(read(ROOT, 'config.schema.json'));
  });

  test('--version, --help and completion answer', async () => {
    const output = async (...args: string[]) => {
      const { status, stdout } = await run(args, { ...options, env: { SHELL: 'bash' } });
      expect(status).toBe(0);
      return stdout;
    };
    expect(await output('--version')).toBe(`${JSON.parse(read(ROOT, 'package.json')).version}\n`);
    expect(await output('--help')).toMatch(/anel node.*anel play.*Examples:/s);
    expect(await output('completion')).toContain('anel --get-yargs-completions');
    expect(await output('--get-yargs-completions', 'anel', 'pl')).toMatch(/^play$/m);
    expect(await output('--get-yargs-completions', 'anel', 'node', '--se')).toMatch(/^--seat$/m);
  });

  test('anel play plays a game against a bot', async () => {
    const flags = ['--plain', '--lang=en', '--players=2', '--pace=0', '--turn-timeout=0.01', '--rule=lives=1'];
    const game = new Anel(['play', ...flags], options);
    await game.until('a winner', () => /Game over/i.exec(game.stdout)?.[0]);
    game.child.stdin.end();
    expect([await game.exited, game.stderr]).toEqual([0, '']);
  });

  test('the full screen loads with the dependencies that were installed', async () => {
    const bundle = join(installed, 'dist', 'cli');
    const chunk = readdirSync(bundle).find((file) => file.startsWith('fullscreen-'));
    const screen = pathToFileURL(join(bundle, String(chunk)));
    const { status, stderr } = await run(['--eval', `import(${JSON.stringify(screen)})`], {
      command: [process.execPath],
    });
    expect([status, stderr]).toEqual([0, '']);
  });

  test('anel lab --export writes the lab, with the licences of the libraries in it', async () => {
    expect(await run(['lab', '--export', 'lab.html'], options)).toMatchObject({ status: 0, stderr: '' });
    expect(read(project, 'lab.html')).toMatch(/<script type="module">.*Simulated network.*id="licenses">.*crc-32/s);
  });

  test('anel node plays a fairly dealt game', async () => {
    const table = await makeTable(2, { dealing: 'fair', rules: { lives: 1 } });
    await expectOneEnding([table.bot(0, [], options), table.bot(1, [], options)], 2);
  });

  test('its types compile for a consumer, and the examples agree with them', async () => {
    cpSync(new URL('fixtures/consumer.ts', import.meta.url), join(project, 'consumer.ts'));
    const tsc = [process.execPath, join(ROOT, 'node_modules', '@typescript', 'native', 'bin', 'tsc')];
    const nodeTypes = ['--typeRoots', join(ROOT, 'node_modules', '@types'), '--types', 'node', '--skipLibCheck'];
    const examples = ['chat', 'bot', 'game'].map((name) => join('examples', `${name}.mjs`));
    for (const inputs of [['consumer.ts'], ['--allowJs', '--checkJs', ...nodeTypes, ...examples]]) {
      const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023', ...inputs];
      const { status, stdout } = await run(flags, { command: tsc, cwd: project });
      expect([status, stdout]).toEqual([0, '']);
    }
  });

  testExamples(
    () => join(project, 'examples'),
    () => command,
  );
});
