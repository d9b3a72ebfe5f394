/** Released nodes and today's at one table: the frames, the entries and the dealing are still the same. */

import { expect, test } from 'vitest';
import { Anel, expectOneEnding, makeTable, run, SHORT } from '../e2e/harness.js';
import { expectJournalKept, SIDES } from './compare.js';
import { FAMILIES_UNDER_BOTH_DEALINGS, VARIANTS } from './games.js';
import { linkOf, Page } from './page.js';
import { RELEASED, TODAY } from './release.js';

const GAMES = [...FAMILIES_UNDER_BOTH_DEALINGS, ...VARIANTS.map((variant) => ({ ...variant, dealing: 'dealer' }))];

test.for(GAMES)('$game under $dealing ends alike for both', async (kind) => {
  const { game, seats, rules, dealing } = kind;
  const table = await makeTable(seats, { game, rules, dealing });
  const turn = GAMES.indexOf(kind);
  const releasedSeat = (turn + (turn >> 1)) % 2;
  const nodes = [0, 1].map((parity) => {
    const own = table.seats.filter((seat) => seat % 2 === parity);
    return table.bot(own, ['--watch', '--seed', 7], parity === releasedSeat ? RELEASED : TODAY);
  });
  await expectOneEnding(nodes, seats);
  // The stored journals cover the families.
  if (!FAMILIES_UNDER_BOTH_DEALINGS.includes(kind)) await expectJournalKept(table.journals(releasedSeat)[0]);
});

test.for(SIDES)('a password locks a lossy table whose first seat is $name', async ({ first, second }) => {
  const table = await makeTable(3, { ...SHORT, dealing: 'fair', secret: 'três maçãs' });
  const faults = ['--watch', '--loss', '5%', '--duplicate', '5%', '--corrupt', '2%'];
  await expectOneEnding([table.bot([0, 2], faults, first), table.bot(1, faults, second)], 3);
});

test("today's ANEL_SECRET overrides the file's password, and opens a released table", async () => {
  const table = await makeTable(2, { ...SHORT, secret: 'last week' });
  const env = { ANEL_SECRET: 'this week' };
  await expectOneEnding([table.bot(0, [], { ...RELEASED, env }), table.bot(1, [], { ...TODAY, env })], 2);
});

test('each version tells how the settings of the other differ, and exits 2', async () => {
  const table = await makeTable(2);
  const nodes = [table.bot(0, ['--rule', 'lives=3'], RELEASED), table.bot(1, [], TODAY)];
  expect(await Promise.all(nodes.map((node) => node.exited))).toEqual([2, 2]);
  expect(nodes.map((node) => node.all('disagreement')[0])).toMatchObject([
    { seat: 1, differences: ['rules.lives: 3 here, 1 there'] },
    { seat: 0, differences: ['rules.lives: 1 here, 3 there'] },
  ]);
});

test('a released node is told of a house rule that it lacks, and no game starts', async () => {
  const table = await makeTable(2);
  const nodes = [
    table.bot(0, [], RELEASED),
    table.bot(1, ['--rule', 'points=true', '--rule', 'allOut=compare'], TODAY),
  ];
  expect(await Promise.all(nodes.map((node) => node.exited))).toEqual([2, 2]);
  expect(nodes.map((node) => node.all('disagreement')[0].differences)).toEqual([
    [expect.stringMatching(/^rules\.points: .+ here, true there$/)],
    ['rules.points: true here, none there'],
  ]);
});

test("each version's doctor hears the other's", async () => {
  const { config } = await makeTable(2);
  const doctors = [RELEASED, TODAY].map((version, seat) =>
    run(['doctor', '--config', config, '--seat', seat], version),
  );
  expect(await Promise.all(doctors)).toMatchObject([{ status: 0 }, { status: 0 }]);
});

test('the lobby names a released node as older, refuses to change the table under it, and still plays with it', async () => {
  const table = await makeTable(3);
  const released = table.bot(1, ['--watch'], RELEASED);
  const page = new Page(await linkOf(new Anel(['node', ...table.flags, '--seat=0', '--web', '--turn-timeout=0.01'])));
  await page.got('lobby', ({ lobby }) => lobby.chairs.map(({ state }) => state).join() === 'ready,older,missing');
  const { why } = await page.ask({ type: 'wish', wish: { type: 'without', seats: 'bot' } }, 'denied');
  expect(why.en).toMatch(/older release/);
  table.bot(2);
  const { lobby } = await page.got('lobby', ({ lobby }) => lobby.results.length === 1);
  const { winners } = await released.heard('game_over');
  expect(lobby.results[0].winners).toEqual(winners.map((seat) => ['Ana', 'Bia', 'Caio'][seat]));
  await page.got('lobby', ({ lobby }) => /^Bia played with an older release/.test(lobby.notices[0]?.en));
});
