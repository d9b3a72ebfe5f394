import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeLine } from '../../src/node/journal/lines.js';
import { expectOneEnding, makeTable, run, THREE_CARDS, tempDir } from './harness.js';

const FIXTURE = 'test/node/journal/fixtures/seat-0-game-0001.jsonl';

test('a game is listed, retold as its seat saw it, and verified', async () => {
  const table = await makeTable(2, THREE_CARDS);
  const live = table.bot([0, 1]);
  const ending = await expectOneEnding([live], 2);
  const [journal = ''] = table.journals(0);

  const history = await run(['history', '--state-dir', table.stateDir, '--json']);
  expect(history.events).toHaveLength(2);
  expect(history.events).toContainEqual(expect.objectContaining({ file: journal, status: 'over', ...ending }));

  const replay = await run(['replay', journal, '--json']);
  const story = ['hand', 'bid', 'play', 'round_won', 'update_hp', 'game_over'];
  expect(replay.events.filter(({ event }) => story.includes(event)).map((event) => ({ ...event, node: 0 }))).toEqual(
    live.events.filter(({ event, node }) => node === 0 && story.includes(event)),
  );

  expect(await run(['verify', journal])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`${ending?.digest}`),
  });
});

test('a version 1 journal is listed, retold in words and verified', async () => {
  expect((await run(['history', '--state-dir', join(FIXTURE, '..')])).stdout).toMatch(/fodinha for 2, as Ana: won by/);
  expect(await run(['replay', FIXTURE])).toMatchObject({ status: 0, stdout: expect.stringContaining('Bia') });
  expect(await run(['verify', FIXTURE])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Every signature'),
  });
});

test.each([
  ['bid', /("type":"bid","bid":)(\d)/],
  ['card', /("type":"play","slot":)(\d)/],
])('one changed %s fails verification, even with its checksum mended', async (_what, pattern) => {
  const lines = readFileSync(FIXTURE, 'utf8').split('\n');
  const at = lines.findIndex((line) => pattern.test(line));
  lines[at] = lines[at]?.replace(pattern, (_all, start, digit) => `${start}${digit ^ 1}`) ?? '';
  const file = join(tempDir(), 'changed.jsonl');
  writeFileSync(file, lines.join('\n'));
  expect(await run(['verify', file])).toMatchObject({ status: 1, stderr: expect.stringContaining(`line ${at + 1}:`) });

  const { crc: _stale, ...record } = JSON.parse(lines[at] ?? '');
  lines[at] = makeLine(record).trimEnd();
  writeFileSync(file, lines.join('\n'));
  expect(await run(['verify', file])).toMatchObject({ status: 4, stdout: expect.stringContaining(`line ${at + 1},`) });
});
