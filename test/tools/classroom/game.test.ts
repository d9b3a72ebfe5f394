import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/core/random.js';
import { answered, messageReader, writeMessage } from '../../../src/tools/classroom/game/message.js';
import { GameStation, type Output } from '../../../src/tools/classroom/game/station.js';
import type { GameSettings } from '../../../src/tools/classroom/game/table.js';
import { exampleHand } from './hand.js';

interface Weather {
  loss?: number;
  /** These seats only relay. */
  relays?: number[];
  tamper?(text: string): string;
}

/** Plays a game of random moves on a wire that loses, doubles and reorders. */
function play(settings: GameSettings, seed: number, { loss = 0, relays = [], tamper = (text) => text }: Weather = {}) {
  const random = seededRandom(seed);
  const seats = Array.from({ length: settings.seats }, (_, seat) => seat);
  const stations = seats.map((seat) => new GameStation(seat, settings, { event: 'relinking' }, random));
  const events: Record<string, unknown>[][] = seats.map(() => []);
  const troubles: string[] = [];
  const wire: { to: number; send: Buffer }[] = [];
  let now = 0;
  function act(seat: number, outputs: Output[]) {
    for (const output of outputs) {
      if ('trouble' in output) troubles.push(`${seat} ${output.trouble}`);
      else if ('send' in output) {
        const copies = random.fraction() < loss ? 0 : random.fraction() < loss ? 2 : 1;
        for (let copy = 0; copy < copies; copy++)
          wire.push({ ...output, send: Buffer.from(tamper(String(output.send))) });
      } else {
        const { event } = output.report;
        events[seat].push({ ...event });
        if (event.event === 'turn')
          act(seat, stations[seat].move(event.turn, random.pick(event.moves), now) as Output[]);
      }
    }
  }
  const running = () => seats.filter((seat) => !relays.includes(seat) && !stations[seat].finished);
  for (const seat of running()) act(seat, stations[seat].begin(now));
  while (running().length > 0) {
    const [datagram] = wire.splice(loss > 0 && wire.length > 0 ? random.below(wire.length) : 0, 1);
    if (!datagram) {
      now = Math.min(...running().map((seat) => stations[seat].deadline));
      if (now > 3_600_000) throw new Error(`seed ${seed} hangs with ${running()} running`);
      for (const seat of running()) act(seat, stations[seat].tick(now));
    } else if (relays.includes(datagram.to)) wire.push({ ...datagram, to: (datagram.to + 1) % seats.length });
    else if (!stations[datagram.to].finished) act(datagram.to, stations[datagram.to].receive(datagram.send, now));
  }
  return { events, troubles, of: (seat: number, name: string) => events[seat].filter(({ event }) => event === name) };
}

test('stations that lose, double and reorder a tenth of their datagrams all see one game, to its end', () => {
  for (let seed = 0; seed < 28; seed++) {
    const seats = 2 + (seed % 7);
    const { events, troubles, of } = play({ seats, dealer: seed % seats, lives: 3, maxCards: 3 }, seed, { loss: 0.1 });
    const stories = events.map((all) =>
      all.filter(({ event }) => ['bid', 'play', 'update_hp', 'game_over'].includes(String(event))),
    );
    const longest = stories.reduce((a, b) => (b.length > a.length ? b : a));
    expect(troubles.filter((trouble) => !trouble.includes('overdue'))).toEqual([]);
    for (const story of stories) expect(story).toEqual(longest.slice(0, story.length));
    const ending = longest.at(-1) as { event: string; winners: number[] };
    expect(ending.event).toBe('game_over');
    for (const winner of ending.winners) expect(of(winner, 'game_over')).toEqual([ending]);
  }
});

test('the baton skips a station that only relays, and the dealer moves for it', () => {
  const { of, troubles } = play({ seats: 3, dealer: 0, lives: 9, maxCards: 2 }, 1, { relays: [1] });
  expect(
    of(0, 'end_shuffle')
      .slice(0, 4)
      .map(({ dealer }) => dealer),
  ).toEqual([0, 2, 0, 2]);
  expect(
    new Set(
      of(0, 'bid')
        .filter(({ seat }) => seat === 1)
        .map(({ bid }) => bid),
    ),
  ).toEqual(new Set([1]));
  expect(troubles).toContain('0 no_answer');
});

test('a station names a dealer that departs from the order, and rejoins at the score', () => {
  const tamper = (text: string) => (text.startsWith('{"seq":4,') ? text.replace('"size":2', '"size":3') : text);
  const { of, troubles } = play({ seats: 3, dealer: 0, lives: 9, maxCards: 2 }, 1, { tamper });
  expect(troubles.filter((trouble) => trouble.endsWith('astray'))).toEqual(['1 astray', '2 astray']);
  expect(of(1, 'update_hp').slice(0, 3)).toEqual(of(0, 'update_hp').slice(0, 3));
  expect(of(1, 'turn').length).toBeGreaterThan(0);
});

test('a player is shown no card but its own', () => {
  const { of } = play({ seats: 3, dealer: 0, lives: 2, maxCards: 2 }, 1);
  const { view } = of(1, 'turn')[0] as { view: { hands: Record<number, { card: string | null }[]> } };
  expect(Object.values(view.hands).map((hand) => hand.filter(({ card }) => card !== null).length)).toEqual([0, 2, 0]);
});

test('no message, however wrong its values, makes a station throw', () => {
  const hand = exampleHand();
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.integer({ min: -1, max: 30 }),
    fc.array(fc.nat(3), { maxLength: 4 }),
  );
  const key = fc.constantFrom(...'seq owner dest type play cards bids bid card lives winners size'.split(' '));
  const property = fc.property(fc.nat(hand.length - 1), key, value, fc.boolean(), (spoilt, key, value, offer) => {
    const station = new GameStation(
      2,
      { seats: 3, dealer: 0, lives: 2, maxCards: 2 },
      { event: 'relinking' },
      seededRandom(1),
    );
    for (const [at, { sent }] of hand.entries()) {
      const change = key in sent ? { [key]: value } : { play: { ...sent.play, [key]: value } };
      const wrong = at === spoilt || (offer && sent.type === 'update_hp');
      station.receive(writeMessage(wrong ? { ...sent, ...change } : sent), at);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test.each(['classroom-guide.md', 'classroom-game.md'])('every message in %s is one of the same real hand', (page) => {
  const lines = readFileSync(new URL(`../../../docs/${page}`, import.meta.url), 'utf8').match(/^ *\{"seq".*$/gm) ?? [];
  const hand = exampleHand();
  const types = new Set();
  for (const line of lines) {
    const message = messageReader(3)(Buffer.from(line));
    if ('flaw' in message) throw new Error(line);
    const { sent, back } = hand[message.seq - 1];
    expect([sent, back, answered(sent, sent.dest ?? -1)]).toContainEqual(message);
    types.add(message.type);
  }
  expect(types.size).toBe(9);
});
