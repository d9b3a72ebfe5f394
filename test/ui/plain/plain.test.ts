import { PassThrough } from 'node:stream';
import { setImmediate as settled } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { earlyExit, fakeControls, news, offers, story, turnWhere } from '../story.js';

// A bot's node has no memory to spare for them.
for (const heavy of ['ink', 'react/jsx-runtime']) {
  vi.doMock(heavy, () => {
    throw new Error(`the plain prompt loaded ${heavy}`);
  });
}
const { terminalPlayer } = await import('../../../src/ui/terminal/index.js');

const { CATALOG } = await import('../../../src/games/catalog.js');

const CLASSIC = { game: 'fodinha-classic', players: 4 };
const TRUCO = { game: 'truco-paulista', players: 4 };

function sit(options = {}, input = new PassThrough()) {
  const output = new PassThrough();
  const controls = fakeControls();
  const make = terminalPlayer({
    catalog: CATALOG,
    input,
    output,
    plain: false,
    lang: 'en',
    interactive: true,
    ...options,
  });
  const type = async (text: string) => {
    input.write(text);
    await settled();
  };
  return { make, input, controls, type, player: make(controls), read: () => String(output.read() ?? '') };
}

it('keeps lines typed ahead, and gives one to each turn', async () => {
  const { player, controls, type } = sit();
  await type('3\n1\n');
  const turns = [];
  for (const report of story(CLASSIC)) {
    player.hear(report);
    if (report.event.event === 'turn' && turns.push(report.event) === 3) break;
  }
  expect(controls.move.mock.calls).toEqual([
    [1, { type: 'bid', bid: 3 }],
    [2, { type: 'play', slot: expect.any(Number) }],
  ]);
});

it('asks again after a mistake or an endless line', async () => {
  const { player, controls, type, read } = sit();
  const { start, report } = turnWhere(CLASSIC);
  for (const one of [start, report]) player.hear(one);
  expect(read()).toMatch(/Ana \(dealer\): 12 lives[\s\S]*Your cards: .* of [\s\S]*How many tricks/);
  await type(`14\n${'1'.repeat(9000)}\n`);
  expect(read()).toMatch(/“14” is not one of the choices.\nHow many tricks[\s\S]*too long/);
  expect(controls.move).not.toHaveBeenCalled();
});

it('leaves at the end of a pipe, but not before its last line is played', async () => {
  const { player, controls, input } = sit();
  input.end('2');
  await settled();
  const reports = [...story(CLASSIC)];
  const [first, second] = reports.flatMap(({ event }, at) => (event.event === 'turn' ? at : []));
  for (const report of reports.slice(0, second)) player.hear(report);
  expect([controls.move.mock.calls.length, controls.quit.mock.calls.length, first < second]).toEqual([1, 0, true]);
  player.hear(reports[second]);
  expect(controls.quit).toHaveBeenCalledOnce();
});

it('chats with all, and whispers and signals to the partner alone', async () => {
  const { player, controls, type } = sit({ lang: 'pt' });
  player.hear(turnWhere(TRUCO).start);
  await type('/falar boa sorte\n/whisper vem\n/sinal 4\n');
  expect(controls.say.mock.calls).toEqual([['boa sorte']]);
  expect(controls.whisper.mock.calls).toEqual([
    ['vem', 2],
    ['#nothing', 2],
  ]);
});

it('tells a whole game without touching the input, when it is not interactive', async () => {
  const { player, controls, input, read } = sit({ interactive: false });
  for (const report of story({ game: 'truco-argentino', players: 2, rules: { flor: true, target: 15 } })) {
    player.hear(report);
  }
  await player.close();
  expect(read()).toMatch(/^A game of truco-argentino begins.\n[\s\S]*\nGame over: \w+ won!\n$/);
  expect([input.readableFlowing, controls.move.mock.calls]).toEqual([null, []]);
});

it('tells each event once to two people, and shows no cards until their owner asks', async () => {
  const { make, player, type, read } = sit();
  const second = make(fakeControls());
  const { start, report } = turnWhere({ ...TRUCO, seat: 1 }, offers('play'));
  for (const one of [player, second]) one.hear(start);
  second.hear({ event: { event: 'hand', cards: [] }, view: report.view });
  second.hear(report);
  const before = read();
  expect(before.match(/begins/g)).toHaveLength(1);
  expect(before).toContain('Bia: press Enter');
  expect(before).not.toContain('Your cards');
  await type('\n');
  expect(read()).toContain('Your cards');
});

it('offers a rematch to a person at a terminal', async () => {
  const onRematch = vi.fn();
  const { player, type, read } = sit({ onRematch }, Object.assign(new PassThrough(), { isTTY: true }));
  player.hear(news({ event: 'game_over', winners: [], digest: '00' }));
  const closed = player.close();
  expect(read()).toContain('Play again?');
  await type('y\n');
  await closed;
  expect(onRematch).toHaveBeenCalledOnce();
});

it('at a terminal, uses no line that was typed out of turn', async () => {
  const { player, controls, type, read } = sit({}, Object.assign(new PassThrough(), { isTTY: true }));
  const { start, report } = turnWhere(CLASSIC);
  player.hear(start);
  await type('3\n');
  player.hear(report);
  expect([read().includes('It is not your turn'), controls.move.mock.calls]).toEqual([true, []]);
});

it.each([
  ['has a line for it', '0\n1\n2\n'],
  ['has none', '0\n2\n'],
])('plays a forehead card unasked, and stays in step with a pipe that %s', async (_, lines) => {
  const { player, controls, type } = sit();
  await type(lines);
  const turns = [];
  for (const report of story({ game: 'fodinha', players: 3, seat: 1, rules: { lastBidderRule: false } })) {
    player.hear(report);
    if (report.event.event === 'turn' && turns.push(report.event) === 3) break;
  }
  expect(controls.move.mock.calls.map(([, { type, bid }]) => bid ?? type)).toEqual([0, 'play', 2]);
});

it('sums each hand up, marks the winning card, teaches the game, and says when the seat only watches', async () => {
  const { player, type, read } = sit();
  const reports = earlyExit();
  let told = '';
  for (const report of reports.slice(0, -1)) {
    player.hear(report);
    told += read();
  }
  expect(told).toMatch(/\n {2}Bia: bid \d+, took \d+, .*lives/);
  expect(told).toMatch(/On the table: .* \(winning\)/);
  expect(told).toMatch(/Cancelled: (\w+) of \w+.* and \w+ of \w+\. \w+ took the trick/);
  expect(told.match(/You are out, and watching/g)).toHaveLength(1);
  await type('/guide\n');
  expect(read()).toMatch(/A trick\n.*\n.*\(winning\).*the vira.*\(zap\).*chip/s);
});

it('says once who took a hand of truco', () => {
  const { player, read } = sit();
  for (const report of story(TRUCO)) {
    player.hear(report);
    if (report.event.event === 'end_play') break;
  }
  expect(read().match(/took the hand.*\n.*/g)).toEqual([expect.stringMatching(/\n {2}Ana and Caio: tricks/)]);
});
