import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { DockerComposeEnvironment } from 'testcontainers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempDir } from '../e2e/harness.js';
import { visit } from '../ui/web/client.js';

const SERVICES = ['ana', 'bia', 'caio', 'davi'];
const docker = (...args: string[]) => promisify(execFile)('docker', args, { maxBuffer: 2 ** 28 });

test('each container offers its page on a localhost port, and opening one takes that seat from its bot', async () => {
  // Free ports, since another test's containers may hold the usual ones.
  const ports = join(tempDir(), 'ports.yml');
  const lines = SERVICES.map((service, at) => `  ${service}: { ports: !override ["127.0.0.1::${8001 + at}"] }`);
  writeFileSync(ports, ['services:', ...lines].join('\n'));
  const project = `anel-test-${randomUUID().slice(0, 8)}`;
  const containers = SERVICES.map((service) => `${project}-${service}-1`);
  const environment = await new DockerComposeEnvironment('.', ['docker-compose.yml', ports])
    .withProjectName(project)
    .withEnvironment({ ANEL_FLAGS: '--json --watch --pace 400 --dealing dealer --game truco-paulista' })
    .withBuild()
    .up();
  onTestFinished(async () => void (await environment.down({ removeVolumes: true })));

  const links = await Promise.all(
    containers.map(async (container, at) => {
      const printed = async () => new URL(/http:\S+/.exec((await docker('logs', container)).stderr)?.[0] ?? '');
      const link = await vi.waitFor(printed, { timeout: 60_000, interval: 200 });
      expect(link.host).toBe(`127.0.0.1:${8001 + at}`);
      link.host = (await docker('port', container, link.port)).stdout.trim();
      expect(await (await fetch(link)).text()).toContain('<div id="table">');
      return link.href;
    }),
  );

  const page = visit(links[1] ?? '');
  const hello = await page.next();
  if (hello?.type !== 'hello') throw new Error('The page was not greeted.');
  expect(hello.holder).toBe('borrowed');
  let asked = hello.past.find(({ event }) => event.event === 'turn')?.event;
  while (asked?.event !== 'turn') {
    const message = await page.next();
    if (message?.type === 'report') asked = message.event;
  }
  expect(asked.seat).toBe(1);
  page.send({ type: 'move', turn: asked.turn, move: asked.moves[0] });
  page.send({ type: 'say', text: 'Cheguei' });
  page.send({ type: 'autoplay', on: true });

  expect((await docker('wait', ...containers)).stdout).toBe('0\n0\n0\n0\n');
  expect(page.heard.filter(({ type }) => type === 'refused')).toEqual([]);
  expect((await docker('logs', containers[0] ?? '')).stdout).toContain('"text":"Cheguei"');
});
