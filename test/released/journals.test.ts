/** What the release left on disk. */

import { cpSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { Anel, expectOneEnding, makeTable, run, THREE_CARDS, tempDir } from '../e2e/harness.js';
import { expectEventsKept, expectJournalKept, onBoth } from './compare.js';
import { FAMILIES_UNDER_BOTH_DEALINGS, STORED_JOURNALS, UNFINISHED } from './games.js';
import { RELEASED, TODAY, type Version } from './release.js';

const stored = (folder: string, seat = 0) => join(STORED_JOURNALS, folder, `seat-${seat}-game-0001.jsonl`);

/** A copy with no secrets beside it, as a journal is shared. */
function altered(journal: string, change: (text: string) => string) {
  const copy = join(tempDir(), 'seat-0-game-0001.jsonl');
  writeFileSync(copy, change(readFileSync(journal, 'utf8')));
  return copy;
}

const withSoundChecksums = (text: string) =>
  text.replace(/^(.*),"crc":"\w+"\}$/gm, (_, body) => `${body},"crc":"${crc32(body).toString(16).padStart(8, '0')}"}`);

test.for(FAMILIES_UNDER_BOTH_DEALINGS)(
  'a stored journal of $game under $dealing verifies, and replays to the same events',
  async ({ game, dealing }) => {
    const replay = await expectJournalKept(stored(`${game}-${dealing}`));
    expect(replay.all('start')).toMatchObject([{ settings: { game, dealing } }]);
  },
);

test('the history lists the stored games with the same fields', async () => {
  const { released, today } = await onBoth((version) =>
    run(['history', '--json', '--state-dir', STORED_JOURNALS], version),
  );
  expect(released.events).toHaveLength(FAMILIES_UNDER_BOTH_DEALINGS.length + UNFINISHED.seats);
  expect(today.events).toMatchObject(released.events);
});

test.for([
  { what: 'came without its secrets', change: (text: string) => text, verdict: 0 },
  { what: 'ends in a torn line', change: (text: string) => text.slice(0, text.length >> 1), verdict: 0 },
  { what: 'is damaged', change: (text: string) => text.replace('"bid":', '"bud":'), verdict: 1 },
  {
    what: 'has a forged bid',
    change: (text: string) => withSoundChecksums(text.replace(/"bid":(\d)/, (_, bid) => `"bid":${bid ^ 1}`)),
    verdict: 4,
  },
])('a journal that $what is retold as before, and verify exits $verdict', async ({ change, verdict }) => {
  const journal = altered(stored('fodinha-fair'), change);
  const { released, today } = await onBoth(async (version) => ({
    verify: await run(['verify', journal], version),
    replay: await run(['replay', journal, '--json'], version),
  }));
  expect([released.verify.status, today.verify.status]).toEqual([verdict, verdict]);
  expect(today.replay.status).toBe(released.replay.status);
  if (verdict === 0) expectEventsKept(today.replay.events, released.replay.events);
  if (verdict !== 4) return;
  // The release tells the forged bid, and goes on to blame a player for it.
  const [ending, ...told] = today.replay.events.toReversed();
  expectEventsKept(told.toReversed(), released.replay.events.slice(0, told.length));
  expect(ending).toMatchObject({ event: 'cheating', seat: null, cause: { code: 'false_signature' } });
});

test('a stored game from before the machine restarted resumes with its hands', async () => {
  const { seats, ...settings } = UNFINISHED;
  const table = await makeTable(seats, settings);
  cpSync(join(STORED_JOURNALS, 'unfinished'), table.stateDir, { recursive: true });
  for (const [journal] of table.seats.map(table.journals)) {
    const rebooted = altered(journal, (text) => withSoundChecksums(text.replace(/"boot":"[^"]+"/, '"boot":"another"')));
    renameSync(rebooted, journal);
  }
  const nodes = table.seats.map((seat) => table.node(seat, [], TODAY).playOn());
  await expectOneEnding(nodes, seats);
  for (const [seat, node] of nodes.entries()) {
    const before = await run(['replay', stored('unfinished', seat), '--json'], RELEASED);
    expect(node.all('start')).toMatchObject([{ gameId: before.all('start')[0].gameId, resumed: true }]);
    expect(node.all('turn')[0].view.hand.map(({ card }) => card)).toEqual(before.all('hand')[0].cards);
  }
});

test.for([
  { dealing: 'fair', signal: 'SIGKILL', variable: 'HOME' },
  { dealing: 'dealer', signal: 'SIGTERM', variable: 'XDG_STATE_HOME' },
] as const)(
  'a $dealing game that the release left under $variable at $signal resumes with its hands',
  async ({ dealing, signal, variable }) => {
    const table = await makeTable(3, { ...THREE_CARDS, dealing });
    const env = { XDG_STATE_HOME: '', [variable]: table.dir };
    const start = (version: Version) =>
      table.seats.map(
        (seat) =>
          new Anel(['node', '--config', table.config, '--seat', seat, '--json', '--watch'], { ...version, env }),
      );
    const before = start(RELEASED);
    const hands = await Promise.all(before.map(async (node) => (await node.heard('hand')).cards));
    await Promise.all(before.map((node) => node.kill(signal)));
    const history = await run(['history', '--json'], { ...TODAY, env });
    expect(history.events).toMatchObject(table.seats.map(() => ({ status: 'unfinished' })));

    const after = start(TODAY).map((node) => node.playOn());
    await expectOneEnding(after, 3);
    for (const [seat, node] of after.entries()) {
      expect(node.all('start')).toMatchObject([{ ...before[seat].all('start')[0], resumed: true }]);
      expect(node.all('turn')[0].view.hand.map(({ card }) => card)).toEqual(hands[seat]);
    }
  },
);
