import { expect, test } from 'vitest';
import { retell, verifyRecords } from '../../../src/core/peer/index.js';
import { GAMES } from '../../../src/games/catalog.js';
import { finish, stage, told, untilTold } from '../../tools/simulator/stage.js';

const PHASES = ['shuffle', 'end_shuffle', 'bid', 'end_bid', 'play', 'round_won', 'end_play', 'update_hp'];

test('the baton drives the phases of a hand in order, and moves to the next seat', () => {
  const world = stage();
  untilTold(world, 2, 'shuffle', 2);
  const names = world.story
    .filter(({ node, event }) => node === 2 && PHASES.includes(event?.event))
    .map(({ event }) => event.event);
  expect(names.filter((name, at) => name !== names[at - 1])).toEqual([...PHASES, 'shuffle']);
  expect(told(world, 2, 'shuffle').map(({ dealer }) => dealer)).toEqual([0, 1]);
  expect(world.safety.log.filter(({ body }) => body.type === 'announce').map(({ from }) => from)).toEqual([
    0, 0, 0, 0, 0,
  ]);
  expect(told(world, 2, 'ack_play')).toHaveLength(1);
});

test('an idle ring sends 11 datagrams a second, and stays linked', () => {
  const world = stage({ paceMs: 1e9, seed: 2 });
  world.run(5000);
  const before = world.network.sent;
  world.run(60_000);
  expect((world.network.sent - before) / 60).toBeCloseTo(11.4, 0);
  expect(told(world, 0, 'ring')).toHaveLength(1);
});

test('a turn takes one legal answer, once', () => {
  const world = stage({ paceMs: 1e9, seed: 2 });
  world.run(1000);
  const { node, event } = world.story.findLast((moment) => moment.event?.event === 'turn');
  const { peer } = world.host(node);
  expect(peer.move(event.turn, { type: 'bid', bid: 99 })).toEqual({ code: 'move_not_legal' });
  expect(peer.move(event.turn + 1, event.moves[0])).toEqual({ code: 'turn_over' });
  expect(peer.move(event.turn, event.moves[0])).toBeUndefined();
  expect(peer.move(event.turn, event.moves[0])).toEqual({ code: 'turn_answered' });
});

test('partners who answer a raise at once are not blamed, and one answer stands', () => {
  const world = stage({ game: 'truco-paulista', paceMs: 0, seed: 3 });
  expect(finish(world)).toEqual(['over', 'over', 'over', 'over']);
  const steps = world.safety.log.filter(({ body }) => body.type === 'move').map(({ body }) => body.step);
  expect(new Set(steps).size).toBeLessThan(steps.length);
  expect(world.hosts.flatMap(({ seat }) => told(world, seat, 'turn_over')).length).toBeGreaterThan(0);
});

test('chat reaches all as plain text, and a whisper only its reader', () => {
  const world = stage({ paceMs: 1e9, seed: 2 });
  world.run(1000);
  world.host(0).act((peer) => {
    expect(peer.say('x'.repeat(201))).toEqual({ code: 'text_too_long', max: 200 });
    expect(peer.whisper('me', 0)).toEqual({ code: 'no_such_seat' });
    peer.say('oi\u001b[2J\u202e!');
    peer.whisper('tenho o zap', 2);
  });
  world.run(100);
  const heard = (node) => told(world, node, 'chat').map(({ text }) => text);
  expect([0, 1, 2, 3].map(heard)).toEqual(
    [0, 1, 0, 1].map((relay) => (relay ? ['oi [2J !'] : ['oi [2J !', 'tenho o zap'])),
  );
  expect(JSON.stringify(world.safety.log)).not.toContain('zap');
  expect(told(world, 0, 'ack_chat')).toHaveLength(2);
});

test.each(['dealer', 'fair'])(
  'under %s dealing a journal retells its game, verifies, and fails on a changed move',
  (dealing) => {
    const world = stage({ dealing, nodes: 2, rules: { lives: 2 } });
    finish(world);
    const { records, secrets } = world.host(0);
    const [{ digest }] = told(world, 0, 'game_over');
    expect(verifyRecords(GAMES, records)).toMatchObject({
      ok: true,
      finished: true,
      signed: dealing === 'fair',
      digest,
    });

    const hands = (reports) => reports.filter(({ event }) => event.event === 'hand').map(({ event }) => event.cards);
    expect(hands([...retell(GAMES, records, 0, secrets)])).toEqual(told(world, 0, 'hand').map(({ cards }) => cards));
    expect(hands([...retell(GAMES, records, 0)])).toEqual([]);

    const moves = [...records.keys()].filter((at) => records[at].entry?.body.type === 'move');
    expect(moves.length).toBeGreaterThan(4);
    for (const at of moves) {
      const changed = structuredClone(records);
      const { move } = changed[at].entry.body;
      move[move.type === 'bid' ? 'bid' : 'slot'] ^= 1;
      expect(verifyRecords(GAMES, changed).ok).toBe(false);
    }
  },
);
