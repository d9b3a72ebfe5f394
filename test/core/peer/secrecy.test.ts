/** A curious node keeps every datagram that it ever got, and tries every key in reach on every slot. */
import { expect, test } from 'vitest';
import { slotKey, unlock } from '../../../src/core/dealing/blinding.js';
import { decode, split } from '../../../src/core/dealing/primitives.js';
import { selfOf } from '../../../src/core/peer/secrets.js';
import { findGame } from '../../../src/games/catalog.js';
import { stage, told, untilTold } from '../../tools/simulator/stage.js';

function spyOn(node, options, until) {
  const received = [];
  const listen = (moment) => moment.node === node && moment.trace?.direction === 'in' && received.push(moment.trace);
  const world = stage({ ...options, listen });
  until(world);
  const entries = new Map(
    received.flatMap(({ frame }) => frame.body.entries ?? []).map((entry) => [`${entry.from} ${entry.seq}`, entry]),
  );
  const [{ gameId }] = told(world, node, 'start');
  return { world, received, entries: [...entries.values()], self: selfOf(node, world.host(node).secrets, gameId) };
}

const deckOf = ({ game: name, rules, seats, dealer }) => {
  const game = findGame(name);
  return game.need(game.start({ seats: seats.map(({ id }) => id), dealer, rules })).deck;
};

/** Every card that any mix of one key from each other node unlocks. */
function readableUnderFair({ world, entries, self }) {
  const points = split(decode(entries.findLast(({ body }) => body.type === 'lock').body.part[0]), 32);
  const keysFrom = (node) =>
    entries
      .filter(
        ({ from, body }) => from === node && body.type !== 'lock' && body.type !== 'mix' && body.type !== 'shuffle',
      )
      .flatMap(({ body }) => body.part ?? body.open ?? [])
      .flatMap((text) => split(self.keyring.unseal(text) ?? decode(text), 32));
  const others = world.hosts.filter(({ seat }) => seat !== self.node).map(({ seat }) => keysFrom(seat));
  const mixes = others.reduce((all, keys) => all.flatMap((mix) => [mix, ...keys.map((key) => [...mix, key])]), [[]]);
  const deck = deckOf(world.scenario.settings);
  return points.flatMap((point, slot) =>
    mixes.flatMap((mix) => unlock(point, [slotKey(self.root, 1, slot), ...mix], deck) ?? []),
  );
}

const handOf = (world, node) => told(world, node, 'hand')[0].cards;
const untilDealt = (world) => untilTold(world, 1, 'vira');

test.each([0, 1, 2])('under fair dealing node %i can read its own card and the vira, and nothing else', (node) => {
  const spy = spyOn(
    node,
    { dealing: 'fair', nodes: 3, rules: { oneCard: 'ordinary' }, paceMs: 1e9, seed: 2 },
    (world) => {
      untilDealt(world);
      world.run(5);
    },
  );
  const [{ card: vira }] = told(spy.world, node, 'vira');
  expect(readableUnderFair(spy).sort()).toEqual([...handOf(spy.world, node), vira].sort());
});

test('under fair dealing the dealer can read every forehead but its own', () => {
  const spy = spyOn(0, { dealing: 'fair', nodes: 3, paceMs: 1e9, seed: 2 }, (world) => {
    untilDealt(world);
    world.run(5);
  });
  const readable = readableUnderFair(spy);
  expect(handOf(spy.world, 0)).toEqual([null]);
  expect(readable).toHaveLength(3);
});

test('under dealer dealing a relay opens one sealed parcel, and a capture names no hidden card', () => {
  const { world, entries, received, self } = spyOn(2, { game: 'fodinha-classic' }, (world) =>
    untilTold(world, 2, 'bid', 3),
  );
  const parcels = entries.find(({ body }) => body.type === 'shuffle').body.part.slice(1);
  expect(parcels.map((parcel) => self.keyring.unseal(parcel) !== undefined)).toEqual([false, false, true, false]);
  const capture = Buffer.concat(received.flatMap(({ datagrams }) => datagrams)).toString('latin1');
  const cards = [0, 1, 2, 3].flatMap((node) => handOf(world, node));
  expect(cards).toHaveLength(52);
  expect(cards.filter((card) => capture.includes(`"${card}"`))).toEqual([]);
});

test.each(['dealer', 'fair'])('under %s dealing a card played face down sends nothing that opens it', (dealing) => {
  const world = stage({ game: 'truco-baralho-limpo', dealing, paceMs: 0 });
  const faceDown = () => world.safety.log.findIndex(({ body }) => body.move?.faceDown);
  expect(world.run(60_000, () => faceDown() >= 0 && world.safety.log.length > faceDown() + 1)).toBe(true);
  const [played, next] = world.safety.log.slice(faceDown());
  expect(played.body).not.toHaveProperty('open');
  expect(next.body.type).not.toBe('open');
  expect(told(world, (played.from + 3) % 4, 'play')).toContainEqual(
    expect.objectContaining({ seat: played.from, card: null }),
  );
});

test("in a mão de 11 only the two partners come to read each other's cards", () => {
  const world = stage({ game: 'truco-mineiro', dealing: 'fair', rules: { target: 4 }, paceMs: 0 });
  const shows = () =>
    world.safety.log.filter(
      ({ body }, at, log) =>
        body.type === 'keys' && log.slice(0, at).findLast((e) => e.body.type === 'lock' || e.body.says)?.body.says,
    );
  expect(world.run(60_000, () => shows().length === 2)).toBe(true);
  const [{ gameId }] = told(world, 0, 'start');
  for (const { from, body } of shows()) {
    const [published, sealed] = body.part;
    const readers = world.hosts.filter(({ seat, secrets }) => selfOf(seat, secrets, gameId).keyring.unseal(sealed));
    expect([published, readers.map(({ seat }) => seat)]).toEqual(['', [(from + 2) % 4]]);
  }
});
