import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeFrame, readDatagram } from '../../../src/core/ring/wire/datagram.js';
import { keyOf, type Standing } from '../../../src/tools/lab/common/protocol.js';
import type { FrameRow } from '../../../src/tools/lab/common/scene.js';
import { Archive } from '../../../src/tools/lab/hub/archive.js';
import { FrameHistory, RECENT_ROWS } from '../../../src/tools/lab/hub/frame-history.js';
import { opens, positionOf } from '../../../src/tools/lab/hub/frame-order.js';
import { ends, folded } from '../../../src/tools/lab/hub/lines.js';
import { Narrator } from '../../../src/tools/lab/hub/narrator.js';
import { MAX_NEWS, News } from '../../../src/tools/lab/hub/news.js';
import { MAX_INCIDENTS } from '../../../src/tools/lab/hub/timeline.js';

const SEATS = ['Ana', '=Bia()', 'Caio'].map((name, id) => ({ id, name }));

function token(hop: number, at: number, resend = false) {
  const epoch: [number, number] = [1, 0];
  const body = { after: { count: 0, epoch }, entries: [], delivered: [0, 0], run: 0, beat: false };
  const [bytes] = encodeFrame({ kind: 'token', body, game: 'ab'.repeat(8), from: 0, to: 1, via: null, epoch, hop });
  const datagram = readDatagram(bytes);
  if (typeof datagram === 'string') throw new Error(datagram);
  return { at, resend, datagram: bytes.toString('base64'), bytes: bytes.length, cargo: [], key: keyOf(datagram) };
}

const standing = (counter: number): Standing => ({
  state: 'linked',
  gameId: 'g',
  epoch: [counter, 0],
  members: [],
  dealer: 0,
  phase: null,
  line: null,
});

function makeHistory() {
  const time = { now: 0 };
  const now = () => time.now;
  const retired = [];
  const history = new FrameHistory({
    now,
    realNow: now,
    lagMs: 400,
    delayMs: () => 0,
    isHolding: () => false,
    settled() {},
    retired: (captures) => retired.push(...captures.map(({ row }) => row)),
  });
  const fatesAfter = (ms: number) => {
    time.now += ms;
    history.settle();
    return history.rows().map(({ fate }) => fate);
  };
  return { history, fatesAfter, retired };
}

function makeNarrator(now = () => 0) {
  const news = new News(SEATS, now);
  const narrator = new Narrator(news, [0, 1, 2], { linked() {} });
  const hear = (seat: number, counter: number, ...events) =>
    narrator.hearAll(
      seat,
      events.map((event) => ({ at: 0, ...event })),
      standing(counter),
    );
  return { news, narrator, hear, told: () => news.items.map(({ text }) => text.en) };
}

test('tokens are listed by hop, whichever node reports first and whatever its clock says', () => {
  const { history } = makeHistory();
  for (const frame of [token(3, 9), token(1, 11), token(4, 8), token(2, 10)]) history.add(frame);
  expect(history.rows().map(({ hop }) => hop)).toEqual([1, 2, 3, 4]);
  const times = history.rows().map(({ at }) => at);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
});

/** Puts frames in order as the history does. Each is `KIND FROM TO TIME`. */
function ordered(frames: string[]) {
  const all = [];
  for (const name of frames) {
    const [kind, ...numbers] = name.split(' ');
    const [from, to, at] = numbers.map(Number);
    const row = { kind, from, to, at, epoch: '2.0', hop: Number(kind === 'token'), resend: false } as FrameRow;
    const added = { name, row, game: 'g', epoch: [2, 0] as [number, number], opening: opens(row, all) };
    const position = positionOf(added, all);
    all.splice(position.place, 0, { ...added, row: { ...row, at: position.at } });
  }
  return all.map(({ name }) => name);
}

test('a relink reads propose, promise, token, whichever node reports first and whatever its clock says', () => {
  const skew = fc.integer({ min: 90, max: 110 });
  const turns = fc.shuffledSubarray([0, 0, 0, 1, 2], { minLength: 5 });
  const property = fc.property(skew, skew, turns, (bia, caio, nodes) => {
    const sent = [
      ['propose 0 1 100', 'propose 0 2 100', 'token 0 1 104'],
      [`promise 1 0 ${bia}`],
      [`promise 2 0 ${caio}`],
    ];
    const kinds = ordered(nodes.map((node) => sent[node].shift())).map((name) => name.split(' ')[0]);
    expect(kinds).toEqual(['propose', 'propose', 'promise', 'promise', 'token']);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a log follows its fetch, but the next fetch and a late promise keep their own times', () => {
  expect(ordered(['log 0 2 91', 'fetch 2 0 100'])).toEqual(['fetch 2 0 100', 'log 0 2 91']);
  expect(ordered(['fetch 2 0 100', 'log 0 2 91'])).toEqual(['fetch 2 0 100', 'log 0 2 91']);
  const series = ['fetch 2 0 100', 'log 0 2 102', 'fetch 2 0 104', 'log 0 2 106'];
  expect(ordered([0, 2, 1, 3].map((at) => series[at]))).toEqual(series);
  expect(ordered(['token 0 1 100', 'promise 2 0 300'])).toEqual(['token 0 1 100', 'promise 2 0 300']);
});

test('a bad link is not credited with a resend from before it, and its repair is never told ahead of it', () => {
  const { narrator, hear, told } = makeNarrator(() => 100);
  hear(0, 1, { event: 'ring', members: [0, 1, 2], epoch: '1.0' });
  narrator.linkSet({ ends: [0, 1], loss: 0, delayMs: 100, cut: false }, { delayMs: 100 });
  const resend = { kind: 'token', from: 0, to: 1, epoch: '1.0', resend: true, fate: 'duplicate' } as FrameRow;
  narrator.settled({ ...resend, hop: 1, at: 90 }, 101);
  narrator.settled({ ...resend, hop: 4, at: 105 }, 95);
  expect(told().slice(1)).toEqual([expect.stringMatching(/now has 100 ms of delay/), expect.stringContaining('hop 4')]);
});

test('a repair’s frames take in the whole first lap of its ring, though the last sender’s clock is ahead', () => {
  const { news, narrator, hear } = makeNarrator();
  narrator.partitioned([0, 1], [2]);
  hear(0, 2, { event: 'ring', members: [0, 1], epoch: '2.0', at: 100 });
  const rows = [1, 2, 3].map((hop) => ({ kind: 'token', epoch: '2.0', hop, at: 90 + 8 * hop }) as FrameRow);
  expect(news.timeline.evidence(news.timeline.incidents[0].id, rows).frames).toEqual(rows.slice(0, 2));
});

test('an arrival that is reported before its resend is not credited to the lost frame', () => {
  const { history, fatesAfter } = makeHistory();
  history.add(token(1, 0));
  history.arrived({ key: token(1, 0).key, at: 51, fate: 'taken' });
  expect(fatesAfter(60)).toEqual(['flying']);
  history.add(token(1, 50, true));
  expect(fatesAfter(1000)).toEqual(['lost', 'taken']);
});

test('where a slow node reads a frame and its resend together, the resend is the duplicate', () => {
  const { history, fatesAfter } = makeHistory();
  for (const frame of [token(1, 0), token(1, 50, true)]) history.add(frame);
  for (const fate of ['taken', 'duplicate'] as const) history.arrived({ key: token(1, 0).key, at: 55, fate });
  expect(fatesAfter(1000)).toEqual(['taken', 'duplicate']);
});

test('old frames leave the history in order, and none is lost on the way', () => {
  const { history, retired } = makeHistory();
  const hops = Array.from({ length: 1.5 * RECENT_ROWS }, (_, at) => at + 1);
  for (const hop of hops) history.add(token(hop, hop));
  expect(retired.length).toBeGreaterThan(0);
  expect([...retired, ...history.rows()].map(({ hop }) => hop)).toEqual(hops);
});

test('a lesson with too many sentences and incidents keeps its first and its last', () => {
  const news = new News(SEATS, () => 0);
  for (let count = 0; count <= MAX_NEWS; count++) news.tell('fault', () => `${count}`, { begins: { cause: 'link' } });
  for (const [kept, most] of [
    [news.items, MAX_NEWS],
    [news.timeline.incidents, MAX_INCIDENTS],
  ] as const) {
    expect([kept.length, kept[0].text.en, kept.at(-1).text.en]).toEqual([most, '0', `${MAX_NEWS}`]);
  }
});

test('a full archive gives up its roll calls first, and then its middle, but never the lesson’s start', () => {
  const archive = new Archive(100);
  let ids = 0;
  const add = (kind: string, length: number) =>
    archive.add(Array.from({ length }, () => ({ id: ids++, kind }) as FrameRow));
  const tokens = (from = 0) => archive.part([], from, ({ kind }) => kind === 'token').rows.map(({ id }) => id);
  add('token', 80);
  add('status', 1000);
  expect(tokens()).toHaveLength(80);
  add('token', 1000);
  expect(archive.part([], 0, () => true).rows.length).toBeLessThanOrEqual(100);
  expect([tokens().at(0), tokens().at(-1), tokens(2078)]).toEqual([0, 2079, [2078, 2079]]);
});

test('a struck token’s frames leave out the hops around it, to which a stopped clock gives the same times', () => {
  const { news, narrator } = makeNarrator();
  const hops = [
    [6, 10, 'taken'],
    [7, 10, 'dropped'],
    [7, 60, 'taken'],
    [8, 60, 'taken'],
  ] as const;
  const rows = hops.map(
    ([hop, at, fate]) => ({ kind: 'token', from: 0, to: 1, epoch: '1.0', hop, at, fate }) as FrameRow,
  );
  for (const row of rows) narrator.settled(row, row.at);
  expect(news.timeline.evidence(news.timeline.incidents[0].id, rows).frames).toEqual(rows.slice(1, 3));
});

test('a diagram is the same whether its frames are folded at once or in parts', () => {
  const burst = fc.record({
    kind: fc.constantFrom('token', 'ack', 'status', 'propose'),
    resend: fc.boolean(),
    times: fc.integer({ min: 1, max: 40 }),
  });
  const property = fc.property(fc.array(burst, { maxLength: 12 }), fc.nat(200), (bursts, cut) => {
    const rows = bursts
      .flatMap(({ times, ...row }) => Array(times).fill(row))
      .map((row, id): FrameRow => ({ ...row, id, at: id }));
    const [first, rest] = [rows.slice(0, cut), rows.slice(cut)];
    expect(folded([...folded(first), ...rest])).toEqual(folded(rows));
    expect(ends([...ends(first, 5), ...rest], 5)).toEqual(ends(rows, 5));
  });
  fc.assert(property, { seed: 1 });
});

test('a new ring is told once, with no late word of the search for it, and a stall that widens is not told again', () => {
  const { hear, told } = makeNarrator();
  hear(0, 1, { event: 'ring', members: [0, 1, 2], epoch: '1.0' });
  hear(0, 2, { event: 'ring', members: [0, 1], epoch: '2.0' });
  hear(1, 1, { event: 'relinking' });
  hear(1, 2, { event: 'ring', members: [0, 1], epoch: '2.0' });
  hear(2, 1, { event: 'stalled', for: [0] });
  hear(2, 1, { event: 'stalled', for: [0, 1] });
  expect(told()).toEqual([
    expect.stringContaining('Ring 1.0 is linked'),
    expect.stringContaining('ring 2.0 without Caio'),
    expect.stringContaining('Caio cannot reach'),
  ]);
});

test('a search that is reported together with the ring that ended it is not taken for trouble in that ring', () => {
  const { hear, told } = makeNarrator();
  const ring = { event: 'ring', members: [0, 1, 2], epoch: '2.0' };
  hear(2, 2, { event: 'relinking' }, { event: 'stalled', for: [0, 1] }, ring);
  hear(2, 2, { event: 'relinking' });
  expect(told()).toEqual([
    expect.stringContaining('Ring 2.0 is linked'),
    expect.stringContaining('The token cannot get round'),
  ]);
});

test('a restarted node reads its journal before a ring takes it back, though the lab reaches it later', () => {
  const { narrator, hear, told } = makeNarrator();
  narrator.died(2, true);
  hear(0, 2, { event: 'ring', members: [0, 1], epoch: '2.0', at: 10 });
  hear(0, 3, { event: 'ring', members: [0, 1, 2], epoch: '3.0', at: 20 });
  hear(2, 3, { event: 'start', resumed: true, at: 25 });
  expect(told().slice(-2)).toEqual([expect.stringContaining('read its journal'), expect.stringContaining('Caio back')]);
});
