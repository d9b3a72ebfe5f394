import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import type { PeerEvent } from '../../../src/core/peer/events.js';
import { GAMES, gameNamed } from '../../../src/games/catalog.js';
import { makeConfig, tableSettings } from '../../../src/node/config/index.js';
import { proofOf } from '../../../src/tools/lab/common/key.js';
import { REFUSED } from '../../../src/tools/lab/common/protocol.js';
import { LiveLab } from '../../../src/tools/lab/live/index.js';
import { type Strike, startProbedNode } from '../../../src/tools/lab/probe/index.js';
import { tempDir } from '../../e2e/harness.js';
import { freePorts } from '../../e2e/ports.js';

const KEY = 'a key for the tests';
const eventually = <Result>(check: () => Result) => vi.waitFor(check, { timeout: 60_000, interval: 10 });

/** Three probed nodes in this process, whose players move only when a test does. No load makes them relink. */
async function ring(strikes: Strike[] = []) {
  const players = (await freePorts(3)).map((port, id) => ({ id, name: `P${id}`, addr: '127.0.0.1', port }));
  const config = makeConfig(GAMES, players, { game: 'fodinha-classic', dealing: 'dealer' });
  const stateDir = tempDir();
  const start = async (seat: number) => {
    const events: PeerEvent[] = [];
    const node = await startProbedNode(
      {
        seat,
        game: gameNamed(config.game),
        settings: tableSettings(config),
        addresses: players,
        stateDir,
        graceMs: 60_000,
        timings: { silenceMs: 20_000 },
        player: () => ({ hear: ({ event }) => events.push(event), close: async () => {} }),
      },
      {
        controlPort: { seat, host: '127.0.0.1', port: players[seat].port, key: KEY },
        strikes: seat ? [] : strikes,
        bot: false,
        paceMs: 0,
      },
    );
    onTestFinished(async () => {
      node.stop();
      await node.outcome;
    });
    const all = <Name extends PeerEvent['event']>(name: Name) =>
      events.filter((event): event is Extract<PeerEvent, { event: Name }> => event.event === name);
    return { ...node, all };
  };
  const attach = () => {
    const lab = new LiveLab({ seats: players, key: KEY, joined() {}, refused() {} });
    onTestFinished(() => lab.close());
    return lab;
  };
  return { players, start, attach };
}

/** A lab of the test's own, which keeps every word that a node tells it. */
async function listen(port: number, key = KEY) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  onTestFinished(() => socket.terminate());
  const closed = new Promise((resolve) => socket.on('close', resolve));
  const [challenge] = await once(socket, 'message');
  const heard: string[] = [];
  socket.on('message', (data) => heard.push(String(data)));
  socket.send(JSON.stringify({ order: 'join', proof: proofOf(key, JSON.parse(String(challenge)).nonce) }));
  const datagrams = () => heard.flatMap((text) => JSON.parse(text).sent).map(({ datagram }) => atob(datagram));
  return { socket, closed, heard, everything: () => [...heard, ...datagrams()].join('\n') };
}

test('a lab hears of no card before it is played, and of no whisper', async () => {
  const { players, start } = await ring();
  const nodes = [];
  const labs: Awaited<ReturnType<typeof listen>>[] = [];
  for (const { id, port } of players) {
    nodes.push(await start(id));
    labs.push(await listen(port));
  }
  const everything = () => labs.map((lab) => lab.everything()).join('\n');
  const answered = new Set<PeerEvent>();
  const nextTurn = () =>
    eventually(() => {
      const turns = nodes.flatMap((node) => node.all('turn').map((turn) => ({ node, turn })));
      const found = turns.find(({ turn }) => !answered.has(turn));
      if (!found) throw new Error('nobody is to move');
      answered.add(found.turn);
      return () => found.node.controls.move(found.turn.turn, found.turn.moves[0]);
    });
  for (const _bidder of nodes) (await nextTurn())();
  const play = await nextTurn();
  nodes[0].controls.whisper('the zap is mine', 1);
  nodes[0].controls.say('all is said');
  await eventually(() => expect(labs.map((lab) => lab.heard.join().includes('"event":"chat"'))).not.toContain(false));

  const cards = nodes.flatMap((node) => node.all('hand')[0].cards);
  const known = () => cards.filter((card) => everything().includes(`"${card}"`));
  expect(cards.length).toBeGreaterThan(30);
  expect(nodes[1].all('chat').map(({ text }) => text)).toContain('the zap is mine');
  expect(known()).toEqual([]);
  expect(everything()).not.toMatch(/the zap|[♠♥♦♣]/);
  play();
  await eventually(() => expect(known()).toEqual([nodes[0].all('play')[0].card]));
});

test('a node refuses a wrong key, a second lab and a web page', async () => {
  const { players, start } = await ring();
  await start(0);
  const { port } = players[0];
  const stranger = await listen(port, 'some other long key');
  expect([await stranger.closed, stranger.heard]).toEqual([REFUSED.wrongKey, []]);
  const first = await listen(port);
  await eventually(() => expect(first.heard).not.toEqual([]));
  expect(await (await listen(port)).closed).toBe(REFUSED.busy);
  await expect(once(new WebSocket(`ws://127.0.0.1:${port}`, { origin: 'http://localhost' }), 'open')).rejects.toThrow();
});

test('a lab that goes away leaves no node paused and no link cut', async () => {
  const { players, start, attach } = await ring();
  const nodes = await Promise.all(players.map(({ id }) => start(id)));
  const lab = attach();
  await eventually(() => expect(lab.scene().nodes.map(({ state }) => state)).toEqual(['linked', 'linked', 'linked']));
  lab.command({ type: 'speed', speed: 'paused' });
  lab.command({ type: 'partition', side: [0] });
  await eventually(() => expect([nodes[0].faults.on(1).cut, nodes[2].faults.on(0).cut]).toEqual([true, true]));
  nodes[0].controls.say('anyone?');
  lab.close();
  await eventually(() => expect(nodes[0].all('ack_chat')).toHaveLength(1));
});

test('planned faults strike the token with no lab attached, and the ring outlives them', async () => {
  const strikes = (['corrupt', 'drop', 'double'] as const).map((fault, at) => ({ fault, nth: 2 * at + 2 }));
  const { players, start } = await ring(strikes);
  const nodes = await Promise.all(players.map(({ id }) => start(id)));
  await eventually(() => expect(nodes[0].counters().laps).toBeGreaterThan(8));
  expect(nodes[0].counters()).toMatchObject({ checksum: 1, relinks: 0 });
  expect(nodes[0].counters().duplicates).toBeGreaterThanOrEqual(1);
  expect(nodes[2].counters().resends).toBeGreaterThanOrEqual(2);
});
