/** The HTTP routes and WebSocket messages of the web table and the lab. Each script runs on both versions. */

import { expect, test } from 'vitest';
import { Anel, makeTable, THREE_CARDS } from '../e2e/harness.js';
import { expectFieldsKept, onBoth, SIDES } from './compare.js';
import { linkOf, Page } from './page.js';

async function askOverHttp(link: string) {
  const ask = async (path: string, method = 'GET') => {
    const response = await fetch(new URL(path, link), { method });
    return { status: response.status, type: response.headers.get('content-type'), text: await response.text() };
  };
  const { text, ...page } = await ask('/');
  const { text: _code, ...script } = await ask(/src="([^"]+\.js)"/.exec(text)?.[1] ?? '/no-script');
  const others = await Promise.all([ask('/?x=1'), ask('/', 'HEAD'), ask('/', 'POST'), ask('/nowhere')]);
  const wrongKey = await new Page(link.replace(/#.*/, '#wrong')).closed;
  return { page, script, statuses: others.map(({ status }) => status), wrongKey };
}

test('a page plays, talks, is refused, hands over and leaves with the same messages', async () => {
  const { released, today } = await onBoth(async (version) => {
    const table = await makeTable(2, THREE_CARDS);
    const seat = table.node(0, ['--web', '--lang=en', '--seed=1', '--bot', '--pace=600000'], version);
    const link = await linkOf(seat);
    const page = new Page(link);
    const { past: _past, ...hello } = await page.got('hello');
    const other = table.bot(1, ['--seed=1'], version);
    const [hand, turn] = [await page.report('hand'), await page.report('turn')];
    const refusals = [];
    for (const message of [
      { type: 'dance' },
      { type: 'move', turn: turn.event.turn, move: { type: 'bid', bid: 99 } },
      { type: 'say', text: '' },
      { type: 'say', text: 'x'.repeat(201) },
      { type: 'whisper', text: 'psiu', to: 9 },
      { type: 'share', on: true },
    ]) {
      refusals.push(await page.ask(message, 'refused'));
    }
    page.send({ type: 'say', text: 'olá' });
    page.send({ type: 'whisper', text: 'psiu', to: 1 });
    await other.heard('chat', ({ text }) => text === 'psiu');
    const talk = [other.all('chat'), await seat.heard('ack_chat')];
    page.send({ type: 'move', turn: turn.event.turn, move: turn.event.moves[0] });
    const bid = await page.report('bid', (event) => event.seat === 0);
    const late = await new Page(link).report('hand');
    const holder = await page.ask({ type: 'autoplay', on: true }, 'holder');
    const http = await askOverHttp(link);
    page.send({ type: 'quit' });
    const ending = [await page.closed, await seat.exited, await other.heard('eliminated')];
    return { http, hello, hand, turn, refusals, talk, bid, late: late.event, holder, ending };
  });
  expect(today).toMatchObject(released);
});

test('a page asks for another game, and takes a second seat, with the same messages', async () => {
  const { released, today } = await onBoth(async (version) => {
    const flags = ['--web', '--players=2', '--rule=lives=1', '--dealing=dealer', '--pace=0', '--turn-timeout=0.01'];
    const page = new Page(await linkOf(new Anel(['play', '--bot=heuristic', ...flags], version)));
    // The game may be over before the page is open.
    const offer = (await page.got('hello')).rematch ? { type: 'rematch', open: true } : await page.got('rematch');
    await page.ask({ type: 'rematch' }, 'report', ({ event }) => event.event === 'start');

    const table = await makeTable(2, { game: 'pandemic-chess' });
    const shared = new Page(await linkOf(table.node([0, 1], ['--web', '--bot', '--pace=600000'], version)));
    await shared.report('ring');
    return { offer, holders: await shared.ask({ type: 'share', on: true }, 'holder') };
  });
  expect(released.holders.guest).toBe('borrowed');
  expect(today).toMatchObject(released);
});

/** Waits for a scene that fits, after sending `command`. */
const sceneAfter = async (page: Page, command: object, fits: (scene) => boolean) =>
  (await page.ask(command, 'scene', ({ scene }) => fits(scene))).scene;
const ringOf = (size: number) => (scene) => scene.members.length === size;
const striking = (fate: string) => (scene) => scene.frames.some((frame) => frame.fate === fate);

test('the lab obeys the same commands, and shows and exports the same fields', async () => {
  const { released, today } = await onBoth(async (version) => {
    const link = await linkOf(new Anel(['lab', '--players=3', '--pace=600000'], version));
    const page = new Page(link);
    const first = await page.got('scene', ({ scene }) => ringOf(3)(scene) && scene.token && scene.line && scene.phase);
    const after = (command: object, fits: (scene) => boolean) => sceneAfter(page, command, fits);

    const isSaid = ({ cargo }) => cargo.some(({ text }) => text === 'olá');
    const said = await after({ type: 'say', from: 0, to: 1, text: 'olá' }, ({ frames }) => frames.some(isSaid));
    const { inspection } = await page.ask({ type: 'inspect', id: said.frames.find(isSaid).id }, 'inspection');
    await after({ type: 'strike', fault: 'drop' }, striking('dropped'));
    const paused = await after({ type: 'speed', speed: 'paused' }, ({ speed }) => speed === 'paused');
    await after({ type: 'step' }, ({ frames }) => frames.at(-1).id > paused.frames.at(-1).id);
    await after({ type: 'speed', speed: 'real' }, ({ speed }) => speed === 'real');
    const change = { loss: 0.01, delayMs: 1 };
    const { links, news } = await after({ type: 'link', a: 0, b: 1, change }, ({ links }) => links.some((l) => l.loss));
    await after({ type: 'partition', side: [2] }, ({ links }) => links.filter(({ cut }) => cut).length === 2);
    await after({ type: 'heal' }, ({ links }) => links.every(({ cut, loss }) => !cut && !loss));
    await after({ type: 'kill', seat: 1 }, ({ nodes }) => nodes[1].state === 'down');
    const { nodes } = await after({ type: 'restart', seat: 1 }, ({ nodes }) => nodes[1].state === 'linked');
    await after({ type: 'new-game' }, (scene) => scene.nodes[0].pid !== nodes[0].pid);

    const columns = {};
    for (const table of ['frames', 'counters', 'news']) {
      const { text } = await page.ask({ type: 'export', table, language: 'en' }, 'csv', (csv) => csv.table === table);
      columns[table] = { ...text.split('\r\n')[0].split(',') };
    }
    // Whether a frame has cargo is a matter of timing, so only those that carry the text are compared.
    const token = { ...first.scene.token, row: inspection.row };
    const scene = { ...first.scene, token, news, nodes: [nodes[1]], frames: [said.frames.find(isSaid)] };
    const varying = { ...first, scene, inspection };
    return { same: { http: await askOverHttp(link), links, columns }, varying };
  });
  expect(today.same).toMatchObject(released.same);
  expectFieldsKept(today.varying, released.varying);
});

test.for(SIDES)('a $name lab attaches to nodes of the other version', async ({ first, second }) => {
  const table = await makeTable(2);
  const env = { ANEL_LAB_KEY: 'sixteen letters!' };
  const nodes = table.seats.map((seat) => table.node(seat, ['--lab'], { ...second, env }));
  const page = new Page(await linkOf(new Anel(['lab', '--attach', '--config', table.config], { ...first, env })));
  await page.got('scene', ({ scene }) => scene.nodes.every(({ state }) => state === 'linked') && scene.token);
  await sceneAfter(page, { type: 'strike', fault: 'double' }, striking('doubled'));
  page.send({ type: 'say', from: 0, to: null, text: 'olá' });
  expect(await nodes[1].heard('chat')).toMatchObject({ seat: 0, text: 'olá' });
  await sceneAfter(page, { type: 'kill', seat: 0 }, (scene) => scene.nodes[0].state === 'down');
  await nodes[0].exited;
});
