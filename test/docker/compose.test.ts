import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { DockerComposeEnvironment, type StartedDockerComposeEnvironment } from 'testcontainers';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { Anel, expectOneEnding, run, tempDir } from '../e2e/harness.js';

const SERVICES = ['ana', 'bia', 'caio', 'davi'];
const docker = async (...args: string[]) => (await promisify(execFile)('docker', args, { maxBuffer: 2 ** 28 })).stdout;

let environment: StartedDockerComposeEnvironment | undefined;
afterEach(async () => {
  await environment?.down({ removeVolumes: true });
  environment = undefined;
});

/** The real Dockerfile and Compose file, under a project name of their own. */
function project(flags: string) {
  const name = `anel-test-${randomUUID().slice(0, 8)}`;
  const container = (service: string) => `${name}-${service}-1`;
  const events = async (service: string, event: string) =>
    (await docker('logs', container(service)))
      .split('\n')
      .filter((line) => line.startsWith(`{"event":"${event}"`))
      .map((line) => JSON.parse(line));
  return {
    container,
    events,
    async up({ build }: { build: boolean }) {
      const compose = new DockerComposeEnvironment('.', 'docker-compose.yml')
        .withProjectName(name)
        .withEnvironment({ ANEL_FLAGS: `--json --watch --pace 100 ${flags}` });
      environment = await (build ? compose.withBuild() : compose).up();
    },
    /** Waits for all four to exit 0 with one digest, and returns it. */
    async ending() {
      expect(await docker('wait', ...SERVICES.map(container))).toBe('0\n0\n0\n0\n');
      const digests = await Promise.all(SERVICES.map(async (one) => (await events(one, 'game_over')).at(-1).digest));
      expect(new Set(digests).size).toBe(1);
      return digests[0];
    },
  };
}

test('four containers of one non-root image play a whole game, and a second up plays another', async () => {
  const table = project('--rule lives=2');
  await table.up({ build: true });
  const first = await table.ending();
  const made = await docker('inspect', '--format', '{{.Config.User}} {{.Image}}', ...SERVICES.map(table.container));
  expect([...new Set(made.trim().split('\n'))]).toEqual([expect.stringMatching(/^node sha256:/)]);

  await table.up({ build: false });
  expect(await table.ending()).not.toBe(first);
  expect((await table.events('ana', 'start')).at(-1).resumed).toBe(false);
});

test('a container that is killed mid-game and started again resumes its seat', async () => {
  const table = project('--game fodinha-classic --rule lives=6 --rule maxCards=5');
  await table.up({ build: true });
  const eventually = (check: () => Promise<void>) => vi.waitFor(check, { timeout: 60_000, interval: 100 });
  await eventually(async () => expect(await table.events('bia', 'bid')).not.toEqual([]));
  await docker('kill', table.container('bia'));
  await eventually(async () => expect((await table.events('ana', 'ring')).at(-1).members).toEqual([0, 2, 3]));
  await docker('start', table.container('bia'));
  await table.ending();
  expect((await table.events('bia', 'start')).map(({ resumed }) => resumed)).toEqual([false, true]);
  expect(await table.events('ana', 'returned')).toContainEqual({ event: 'returned', seat: 1 });
  expect((await table.events('ana', 'eliminated')).filter(({ reason }) => reason !== 'lives')).toEqual([]);
});

/** `docker compose` for a project of its own. It publishes no ports, since another test's containers may hold the usual ones. */
async function builtProject() {
  const name = `anel-test-${randomUUID().slice(0, 8)}`;
  const ports = join(tempDir(), 'ports.yml');
  writeFileSync(ports, ['services:', ...SERVICES.map((service) => `  ${service}: { ports: !reset [] }`)].join('\n'));
  const compose = ['compose', '-p', name, '-f', 'docker-compose.yml', '-f', ports];
  onTestFinished(async () => void (await docker(...compose, 'down', '--volumes', '--remove-orphans')));
  await docker(...compose, 'build');
  return { compose, command: ['docker', ...compose] };
}

test('the four logs tell each message once, and the report service reads all four journals', async () => {
  const { command } = await builtProject();
  const up = await run(['up', '--no-color'], { command, env: { ANEL_FLAGS: '--rule lives=1 --pace 0' } });
  const lines = [...up.stdout.matchAll(/^(\w+)-1 +\| \S+ +#(\d+) +(\w+) +(\w+)/gm)];
  for (const [, container, , sender] of lines) expect(sender.toLowerCase()).toBe(container);
  const told = lines.map(([, , number, , type]) => `${number} ${type}`);
  expect(new Set(told).size).toBe(told.length);
  const names = ['ring', 'shuffle', 'bid', 'play', 'ack_play', 'round_won', 'update_hp'];
  expect(lines.map(([, , , , type]) => type)).toEqual(expect.arrayContaining(names));
  expect(up.stdout.match(/Game over/g)).toHaveLength(1);

  const report = await run(['run', '--rm', '-T', 'report', '--lang', 'pt'], { command });
  expect(report.stdout).toMatch(/^<!doctype html>.*<dd>Ana, Bia, Caio e Davi<dt>.*<\/html>\n$/s);
});

test("the terminal service starts the other three and plays Ana's seat, and they end when it does", async () => {
  const { compose, command } = await builtProject();
  const terminal = (flags: string, ...more: string[]) =>
    new Anel(['run', '--rm', '--use-aliases', '-T', 'terminal', '--watch', '--json', ...more], {
      command,
      env: { ANEL_FLAGS: `--dealing dealer ${flags}` },
    });
  const allEnd = () =>
    vi.waitFor(async () => expect(await docker(...compose, 'ps', '--quiet')).toBe(''), {
      timeout: 30_000,
      interval: 200,
    });

  // With this many lives the bots would play on for an hour.
  const leaver = terminal('--rule lives=50');
  await leaver.heard('turn');
  await docker('kill', '--signal=INT', (await docker(...compose, 'ps', '--all', '--quiet', 'terminal')).trim());
  await leaver.exited;
  await allEnd();

  // Before any game, they would wait for Ana for ever.
  expect(await terminal('--rule lives=50', '--no-such-flag').exited).toBe(2);
  await allEnd();

  const ana = terminal('--rule lives=1 --pace 0');
  await expectOneEnding([ana.playOn()], 1);
  expect(ana.all('ring')[0]?.members).toEqual([0, 1, 2, 3]);
  expect(ana.all('turn')[0]?.seat).toBe(0);
  await allEnd();
});
