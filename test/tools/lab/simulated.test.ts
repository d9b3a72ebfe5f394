import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lessonReport } from '../../../src/tools/lab/page/report.js';
import type { Request } from '../../../src/tools/lab/simulated/index.js';
import { fromFragment, type Scenario, toFragment } from '../../../src/tools/lab/simulated/scenario.js';
import { open, SETUP } from './playback.js';

test('each fault of the lesson keeps its repair and its frames, long after they have left the page', () => {
  const { ask, run, told, frames, scene } = open();
  const lesson: [Request, RegExp?][] = [
    [{ type: 'strike', fault: 'drop' }, /was dropped.* sent hop \d+ again/],
    [{ type: 'strike', fault: 'corrupt' }, /was flipped.* sent hop \d+ again/],
    [{ type: 'strike', fault: 'double' }, /two tokens.* One token remains/],
    [{ type: 'strike', fault: 'destroy' }, /gone for good.* ring 2.0/],
    [{ type: 'link', a: 1, b: 2, change: { delayMs: 100 } }, /100 ms of delay.* dropped the copy/],
    [{ type: 'heal' }],
    [{ type: 'kill', seat: 2 }, /was killed.* without Caio/],
    [{ type: 'restart', seat: 2 }, /starting again.* with Caio back/],
    [{ type: 'link', a: 1, b: 2, change: { cut: true } }, /is cut.* made a new token/],
    [{ type: 'partition', side: [3] }, /is split.* without Davi/],
    [{ type: 'heal' }, /sound again.* with Davi back/],
    [{ type: 'partition', side: [2, 3] }, /is split.* made a new token/],
  ];
  for (const [action] of lesson) {
    run(5000);
    ask(action);
  }
  run(30_000);
  const { sequence } = scene();
  expect(sequence.at(-1)).toMatchObject({ gap: 'roll-call' });
  expect(sequence).toContainEqual(expect.objectContaining({ kind: 'token', fate: 'lost' }));
  ask({ type: 'heal' });
  run(180_000);

  const { incidents } = ask({ type: 'timeline' });
  expect(incidents.map(({ text, repair }) => `${text.en} ${repair?.text.en}`)).toEqual(
    lesson.flatMap(([, story]) => (story ? [expect.stringMatching(story)] : [])),
  );
  const [dropped, corrupted, , destroyed] = incidents.map(({ id }) => ask({ type: 'evidence', id }).evidence);
  expect(dropped.sequence).toMatchObject([{ fate: 'dropped' }, { fate: 'taken', resend: true }]);
  expect(dropped.repair.tookMs).toBe(dropped.sequence[1].at - dropped.sequence[0].at);
  expect(frames({ incident: dropped.id }).map(([, kind]) => kind)).toEqual(dropped.frames.map(({ kind }) => kind));
  expect(ask({ type: 'inspect', id: corrupted.sequence[0].id }).inspection.flipped).toBeGreaterThan(0);
  expect([...new Set(destroyed.sequence.map(({ kind }) => kind).filter(Boolean))]).toEqual([
    'token',
    'propose',
    'promise',
  ]);

  // The totals, counted again from the frames and the sentences. Every ring here is made by Ana.
  const all = frames();
  expect(all.length).toBeGreaterThan(10_000);
  expect(all[0][1]).toBe('hello');
  const laps = all.filter(([, kind, , to, , , , , , , fate]) => kind === 'token' && to === 'Ana' && fate === 'taken');
  const relinks = told().filter((sentence) => sentence.includes('made a new token'));
  expect(scene().totals).toMatchObject({ laps: laps.length, relinks: relinks.length, checksum: 1 });

  const report = lessonReport(ask({ type: 'lesson' }).lesson, 'pt', true);
  expect(report).toMatch(/O token se perdeu entre.*token \d+ · perdido/s);
});

test.each([
  [
    'while the ring has no majority',
    [
      ['kill', 0, 3000],
      ['kill', 1, 3000],
      ['restart', 0, 5000],
    ],
    [/Ana.*killed.*without Ana/, /Bia.*killed.*without Bia but with Ana back/, /Ana.*starting again.*with Ana back/],
  ],
  [
    'before it is missed',
    [
      ['kill', 3, 0],
      ['restart', 3, 5000],
    ],
    [/Davi.*killed.*new token/, /Davi.*starting again.*→ Davi/],
  ],
  [
    'that is killed on its way',
    [
      ['kill', 3, 3000],
      ['restart', 3, 0],
      ['kill', 3, 3000],
      ['restart', 3, 5000],
    ],
    [/Davi.*killed.*without Davi/, /starting again. undefined/, /starting again.*with Davi back/],
  ],
])('the timeline has the return of a node %s', (_, steps, stories) => {
  const { ask, run } = open();
  run(3000);
  for (const [type, seat, ms] of steps) {
    ask({ type, seat });
    run(ms);
  }
  const told = ask({ type: 'timeline' }).incidents.map(({ text, repair }) => `${text.en} ${repair?.text.en}`);
  expect(told).toEqual(stories.map((story) => expect.stringMatching(story)));
});

test('a ring that forms without a returning node does not count as its return', () => {
  const { ask, run } = open({ stations: 5 });
  const actions = [
    { type: 'kill', seat: 4 },
    { type: 'partition', side: [4] },
    { type: 'restart', seat: 4 },
    { type: 'strike', fault: 'destroy' },
  ];
  for (const action of actions) {
    run(3000);
    ask(action);
  }
  const wayBack = () => ask({ type: 'timeline' }).incidents.find(({ text }) => text.en.includes('starting again'));
  run(5000);
  expect(wayBack().repair).toBeNull();
  ask({ type: 'heal' });
  run(5000);
  expect(wayBack().repair.text.en).toContain('back in it');
});

test('a game is told to its end, which is no fault, and the next starts on sound links', () => {
  const { ask, run, told, scene } = open({ rules: { lives: 2, maxCards: 2 } });
  run(1000);
  ask({ type: 'link', a: 0, b: 2, change: { delayMs: 20 } });
  ask({ type: 'say', from: 0, to: 2, text: 'oi' });
  let scoreMs = 0;
  for (; !scene().over; run(100)) if (scene().phase === 'score') scoreMs += 100;
  run(5000);
  expect(scoreMs).toBeGreaterThan(2500);
  expect(scene().over).toBe(true);
  expect(scene().nodes.filter(({ state }) => state !== 'over')).toEqual([]);
  run(2000);
  expect(scene()).toMatchObject({ over: false, links: [], members: [0, 1, 2, 3] });
  expect(told().join('\n')).toMatch(
    /holds the baton.*must wait for the token.*Caio has.*lost 1 life.*Lives: .*baton passes.*ran out of lives.*Game over.*new game.*is linked/s,
  );
  expect(told().join('\n')).not.toMatch(/cannot|stopped answering/);
  expect(ask({ type: 'timeline' }).incidents).toEqual([]);
});

test('stepping back shows each earlier scene again, and an action there begins another story', () => {
  const { playback, ask, run, told, scene } = open();
  run(3000);
  ask({ type: 'step' });
  const scenes = [scene()];
  for (let hop = 0; hop < 6; hop++) {
    ask({ type: 'step' });
    scenes.push(scene());
  }
  ask({ type: 'step' });
  ask({ type: 'kill', seat: 1 });
  for (const earlier of scenes.toReversed()) {
    playback.ask({ type: 'back' });
    expect(scene()).toEqual(earlier);
  }
  expect(playback.behind).toBe(true);
  expect(told()).not.toContainEqual(expect.stringContaining('killed'));
  expect([playback.behind, scene()]).toEqual([false, scenes[0]]);
  const fork = playback.position.at;
  run(3000);
  expect(scene().members).toEqual([0, 2, 3]);

  ask({ type: 'seek', at: fork });
  expect(playback.position.actionsAhead).toBe(1);
  ask({ type: 'kill', seat: 3 });
  run(3000);
  expect(scene().members).toEqual([0, 1, 2]);
});

test('slow motion does not stop at each resend of a token that is lost for good', () => {
  const { ask, run, scene } = open();
  run(3000);
  ask({ type: 'step' });
  ask({ type: 'strike', fault: 'destroy' });
  let steps = 0;
  for (; !scene().frames.some(({ kind }) => kind === 'propose'); steps++) ask({ type: 'step' });
  expect(scene().totals.resends).toBeGreaterThan(15);
  expect(steps).toBeLessThan(5);
});

test('the page is told to wait for a replay only when it needs more than a scene that was kept', () => {
  const { playback, run } = open();
  run(3000);
  playback.ask({ type: 'back' });
  expect([playback.behind, playback.position.progress]).toEqual([true, null]);
  playback.ask({ type: 'kill', seat: 1 });
  expect(playback.position.progress).toBe(0);
});

test('every sentence about a partition leads to its frames, even those that follow the new ring', () => {
  const { ask, run, scene } = open();
  run(1000);
  ask({ type: 'partition', side: [3] });
  run(6000);
  const [{ id }] = ask({ type: 'timeline' }).incidents;
  const own = scene().news.filter(({ incident }) => incident === id);
  expect(own.map(({ text }) => text.en).join(' ')).toMatch(/is split.*without Davi.*dropped off.*Davi cannot reach/);
});

test('a link opens on the very scene that was shared, at whatever speeds that was reached', () => {
  const { playback, ask, run, scene } = open({ dealing: 'fair', stations: 3 });
  run(500);
  ask({ type: 'link', a: 0, b: 1, change: { loss: 0.3 } });
  ask({ type: 'step' });
  ask({ type: 'strike', fault: 'corrupt' });
  ask({ type: 'say', from: 1, to: null, text: 'olá 🂡' });
  run(2000);
  ask({ type: 'step' });
  const fragment = toFragment(playback.scenario);
  expect(fragment).toMatch(/^[\w-]+$/);
  expect(open({}, fromFragment(fragment)).scene()).toEqual(scene());
});

test('a link that was cut short, or names a table that no game has, is refused', () => {
  const good: Scenario = { setup: SETUP, actions: [[5, { type: 'heal' }]], at: 9 };
  const fragment = toFragment(good);
  expect(fromFragment(fragment)).toEqual(good);
  const cut = fc.nat(fragment.length - 2).map((length) => fragment.slice(0, length));
  fc.assert(
    fc.property(fc.oneof(cut, fc.string()), (text) => fromFragment(text) === undefined),
    { seed: 1 },
  );
  for (const change of [{ stations: 9 }, { game: 'poker' }, { rules: { lives: -1 } }]) {
    expect(fromFragment(toFragment({ ...good, setup: { ...SETUP, ...change } }))).toBeUndefined();
  }
  expect(fromFragment(toFragment({ ...good, actions: [...good.actions, [4, { type: 'heal' }]] }))).toBeUndefined();
});

test('32 stations with no game carry a text, and go on without one that dies', () => {
  const { ask, run, told, scene } = open({ game: 'none', rules: {}, stations: 32 });
  run(1500);
  ask({ type: 'kill', seat: 7 });
  run(3000);
  ask({ type: 'say', from: 31, to: 30, text: 'oi' });
  run(1000);
  expect(scene()).toMatchObject({ dealer: null, totals: { relinks: 1 } });
  expect(told().slice(-4)).toEqual([
    expect.stringContaining('without N8, and made a new token: N1 → N2 → … → N32 (31 nodes)'),
    expect.stringContaining('must wait for the token'),
    "N31 has N32's text: “oi”",
    expect.stringContaining('confirmed'),
  ]);
});
