import { PassThrough } from 'node:stream';
import { setImmediate as settled } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { fakeControls, news, offers, story, turnWhere } from '../story.js';

// A bot's node has no memory to spare for them.
for (const heavy of ['ink', 'react/jsx-runtime']) {
  vi.doMock(heavy, () => {
    throw new Error(`the plain prompt loaded ${heavy}`);
  });
}
const { terminalPlayer } = await import('../../../src/players/terminal/index.js');

const CLASSIC = { game: 'fodinha-classic', players: 4 };
const TRUCO = { game: 'truco-paulista', players: 4 };

function sit(options = {}, input = new PassThrough()) {
  const output = new PassThrough();
  const controls = fakeControls();
  const make = terminalPlayer({ input, output, plain: false, lang: 'en', interactive: true, ...options });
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
