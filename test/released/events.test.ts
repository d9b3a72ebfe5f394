/** A program that plays through `--json` is told the same game by both versions, views and moves included. */

import { createInterface } from 'node:readline';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { type Anel, expectOneEnding, makeTable } from '../e2e/harness.js';
import { expectEventsKept, expectFieldsKept, onBoth } from './compare.js';
import { FAMILIES_UNDER_BOTH_DEALINGS, VARIANTS } from './games.js';

/** These differ from run to run, in their place among the rest or by the game's random id. */
const VARYING = ['waiting', 'start', 'ack_play', 'game_over'];

/**
 * Picks moves that look random and repeat. Where either partner may answer, the `patient` process waits for the other,
 * since a race would make two games of one.
 */
function play(node: Anel, patient: boolean) {
  // Lines answer turns in the order of their printing, so none may pass a turn that is being waited out.
  const turns: { id: string; answer: object | undefined }[] = [];
  createInterface(node.child.stdout).on('line', (line) => {
    const { event, seat, turn, moves, view } = JSON.parse(line);
    const id = `${seat}.${turn}`;
    if (event === 'turn') {
      const shared = view.kind === 'truco' && view.seats.length > 2 && !moves.some(({ type }) => type === 'play');
      // A team runs only if both partners do.
      const decisive = moves.filter(({ type }) => !shared || type !== 'run');
      turns.push({ id, answer: patient && shared ? undefined : decisive[crc32(id) % decisive.length] });
    }
    if (event === 'turn_over') for (const waiting of turns) if (waiting.id === id) waiting.answer = {};
    while (turns[0]?.answer) node.type(JSON.stringify(turns.shift()?.answer));
  });
  return node;
}

const GAMES = [
  ...FAMILIES_UNDER_BOTH_DEALINGS.filter(({ game, dealing }) => dealing === 'dealer' || game === 'fodinha'),
  ...VARIANTS.filter(({ game }) => ['truco-mineiro', 'truco-manilha-velha'].includes(game)).map((variant) => ({
    ...variant,
    dealing: 'dealer',
  })),
];

test.for(GAMES)('a seeded game of $game under $dealing has the same events', async ({ seats, ...settings }) => {
  const { released, today } = await onBoth(async (version) => {
    const table = await makeTable(seats, { ...settings, timings: { silenceMs: 20_000, resendMs: 50 } });
    const halves = [table.seats.slice(0, 2), table.seats.slice(2)].filter((half) => half.length > 0);
    const nodes = halves.map((half, at) => play(table.node(half, ['--seed', 11, '--watch'], version), at > 0));
    await expectOneEnding(nodes, seats);
    return nodes[0];
  });
  for (const seat of [0, 1]) {
    const told = ({ events }: Anel) => events.filter(({ event, node }) => node === seat && !VARYING.includes(event));
    expectEventsKept(told(today), told(released));
  }
  expect(today.all('start')[0].settings).toMatchObject(released.all('start')[0].settings);
  expect(today.all('game_over')[0].winners).toEqual(released.all('game_over')[0].winners);
  for (const name of VARYING) if (released.all(name).length > 0) expectFieldsKept(today.all(name), released.all(name));
});

test('bad lines get the same errors, and the end of input leaves the game', async () => {
  const { released, today } = await onBoth(async (version) => {
    const table = await makeTable(2);
    const [program, bot] = [table.node(0, ['--seed', 1], version), table.bot(1, ['--seed', 1], version)];
    for (const line of ['nonsense', '{"type":"bid","bid":99}', '[]', 'x'.repeat(5000)]) program.type(line);
    program.child.stdin.end();
    expect([await program.exited, await bot.exited]).toEqual([0, 0]);
    expect(bot.all('eliminated')).toMatchObject([{ seat: 0, reason: 'left' }]);
    return program.events.filter(({ event }) => event === 'error' || event === 'turn');
  });
  expect(released).toHaveLength(9);
  expectEventsKept(today, released);
});
