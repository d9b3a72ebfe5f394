import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { enter } from '../gateways/minitruco/client.js';
import { Anel, expectOneEnding, makeTable, run, tempDir } from './harness.js';

const portIn = (text: string) => Number(/127\.0\.0\.1:(\d+)/.exec(text)?.[1]) || undefined;

test('two clients play a game on a real ring, and Ctrl-C during the rematch leaves no file behind', async () => {
  const temp = tempDir();
  const server = new Anel(['minitruco', '--port', 0, '--pace', 0], { env: { TMPDIR: temp, TEMP: temp } });
  const port = await server.until('its port', () => portIn(server.stdout));
  const first = await enter(port, 'Ana', 'PRI M');
  const second = await enter(port, 'Bia', first.room);
  const endings = await Promise.all([first.send('Q').play(), second.play()]);
  expect(endings).toEqual([expect.stringMatching(/^G [12] \d+$/), endings[0]]);

  await first.send('Q').until('V 1');
  expect(readdirSync(temp)).not.toEqual([]);
  expect([await server.kill('SIGINT'), server.stderr, readdirSync(temp)]).toEqual([0, '', []]);
  await second.until('A ');
});

test('a client plays one seat of a ring that other processes run', async () => {
  const table = await makeTable(4, { game: 'truco-mineiro', rules: { counterRaise: false } });
  const [seat, others] = [table.node(2, ['--minitruco', 0]), table.bot([0, 1, 3])];
  const client = await enter(await seat.until('its port', () => portIn(seat.stderr)), 'x', 'PUB M');
  expect(client.lines[1]).toBe('I Ana|Bia|Caio|Davi M 3 PUB');
  const last = await client.play();
  const { winners } = await expectOneEnding([seat, others], 4);
  expect(last).toMatch(winners.includes(0) ? /^G 1 / : /^G 2 /);
  expect(client.lines.find((line) => line.startsWith('M '))?.slice(4)).toBe(seat.all('hand')[0].cards.join(' '));
});

test('a node refuses rules that a client cannot show', async () => {
  const table = await makeTable(4, { game: 'truco-paulista' });
  const { status, stderr } = await run(['node', ...table.flags, '--seat', 0, '--minitruco']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('--rule counterRaise=false')]);
});
