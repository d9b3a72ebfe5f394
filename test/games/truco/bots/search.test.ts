import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../../src/core/random.js';
import { Referee } from '../../../../src/core/table/referee.js';
import { argentinoPosition } from '../../../../src/games/argentino/bots/position.js';
import { findBot, GAMES } from '../../../../src/games/catalog.js';
import { levelOf } from '../../../../src/games/shared/bots/position.js';
import {
  FRESH_TABLE,
  fromLeader,
  isOver,
  lay,
  leaderOf,
  NOBODY,
  takerOf,
  turnOf,
} from '../../../../src/games/shared/bots/tricks.js';
import { trucoPosition } from '../../../../src/games/truco/bots/position.js';
import { scriptedGame } from '../../scripted-game.js';

const SEEDS = [...Array(8).keys()];
const choices = (game, seat) =>
  SEEDS.map((seed) => findBot('search')(game.view(seat), game.moves(seat), seededRandom(seed)));
const words = (game, seat) => choices(game, seat).map((move) => move.call ?? move.type);

test('the compact tricks agree with the rules on every turn and on who takes the hand', () => {
  const tables = GAMES.filter(({ name }) => name.startsWith('truco')).flatMap((game) =>
    game.seatCounts.map((count) => ({ game, count })),
  );
  const property = fc.property(
    fc.constantFrom(...tables),
    fc.nat(),
    fc.integer({ min: 20, max: 40 }),
    ({ game, count }, seed, cut) => {
      const random = seededRandom(seed);
      const seats = [5, 3, 8, 1, 0, 9].slice(0, count);
      // A deck cut down to its lowest cards ties often.
      const setup = { seats, dealer: random.pick(seats), rules: game.rules.parse({}) };
      const referee = new Referee(game, setup, random, (deck) => random.shuffled(deck.slice(0, cut)));
      referee.settle();
      const view = referee.view(seats[0]);
      const position = view.kind === 'truco' ? trucoPosition(view) : argentinoPosition(view);
      const ending = () => referee.events.find(({ event }) => event === 'end_play');
      while (!ending()) {
        const [seat] = referee.need().seats;
        referee.move(seat, random.pick(referee.moves(seat).filter(({ type }) => type === 'play')));
        referee.settle();
      }
      let table = FRESH_TABLE;
      for (const { seat, card } of referee.events.filter(({ event }) => event === 'play')) {
        expect(isOver(table)).toBe(false);
        expect(position.seats[turnOf(table, count)]).toBe(seat);
        expect((turnOf(fromLeader(table, count), count) + leaderOf(table)) % count).toBe(turnOf(table, count));
        table = lay(position.shape, table, levelOf(position, card));
      }
      const [winner] = ending().winners;
      expect(takerOf(table)).toBe(winner === undefined ? NOBODY : position.seats.indexOf(winner) % 2);
    },
  );
  fc.assert(property, { numRuns: 250, seed: 1 });
});

describe('in Brazilian truco, search', () => {
  const scores = [
    [0, 0],
    [8, 2],
    [2, 8],
    [8, 8],
  ];

  test.each(scores)('never runs while sure to win, at %i to %i', (...score) => {
    const deals = ['3o 3e Ko | 4p 7c 5o | 2c 2p Ke | 4o 5e 6c'];
    const game = scriptedGame('truco-mineiro', { deals, state: { score } });
    game.act(1, { type: 'raise', to: 4 });
    expect(words(game, 2)).not.toContain('run');
  });

  test.each(scores.slice(0, 3))('never accepts a showdown that it is sure to lose, at %i to %i', (...score) => {
    const lost = scriptedGame('truco-mineiro', { seats: [1, 2], deals: ['3o 5o 4p | Ko Qe 4o'], state: { score } });
    lost.play('3o Ko 5o Qe 4o');
    lost.act(1, { type: 'raise', to: 4 });
    expect(words(lost, 2)).not.toContain('accept');
  });

  test('does not run from a truco with a manilha in the last trick, having won the first', () => {
    const deals = ['6p Ao 7p | Qo 3o 6e | 2c'];
    const game = scriptedGame('truco-paulista', { seats: [1, 2], deals, state: { score: [9, 6] } });
    game.play('7p Qo 6e Ao');
    game.act(1, { type: 'raise', to: 3 });
    const answers = [...Array(40).keys()].map((seed) =>
      findBot('search')(game.view(2), game.moves(2), seededRandom(seed)),
    );
    expect(answers).not.toContainEqual({ type: 'run' });
  });

  test('stays in when running would lose the game', () => {
    const deals = ['Jo Qe 5o | 3o 3e Ko'];
    const game = scriptedGame('truco-mineiro', { seats: [1, 2], deals, state: { score: [0, 8] } });
    game.act(1, { type: 'raise', to: 4 });
    game.act(2, { type: 'raise', to: 6 });
    expect(words(game, 1)).not.toContain('run');
  });

  test.each([
    ['laying last', '4o 4e 5o | Kp 7p 7e | 4c 6p 5e | 7c Ae 6c', '4o Kp 4c', 4, 11],
    ['under the zap', '4p 4e 5o | Kp 7p 7e | 7c 6p Ae | 4c 5e 6c', '4p Kp', 3, 7],
  ])("wastes no manilha on its partner's trick, %s", (_, deal, played, seat, slot) => {
    const game = scriptedGame('truco-mineiro', { deals: [deal] });
    game.play(played);
    const cards = game.moves(seat).filter(({ type }) => type === 'play');
    for (const seed of SEEDS)
      expect(findBot('search')(game.view(seat), cards, seededRandom(seed))).toEqual({ type: 'play', slot });
  });
});

describe('in Argentine truco, search', () => {
  const afterFalta = (hand) => {
    const game = scriptedGame('truco-argentino', { seats: [1, 2], deals: [`4o 5b 6e | ${hand}`] });
    game.act(1, { type: 'call', call: 'falta envido' });
    return new Set(words(game, 2));
  };

  test('accepts a falta envido with 33, and refuses it with 4', () => {
    expect(afterFalta('7c 6c 1e')).toEqual(new Set(['quiero']));
    expect(afterFalta('4c 10b 1e')).toEqual(new Set(['no quiero']));
  });

  test('does not stake a new game on a count of 2, when its envido is raised', () => {
    const game = scriptedGame('truco-argentino', { seats: [1, 2], deals: ['2o 1b 10e | 7c 5c 1e'] });
    for (const seat of [1, 2]) game.act(seat, { type: 'call', call: 'envido' });
    expect(new Set(words(game, 1))).toEqual(new Set(['no quiero']));
  });

  test('never runs with the two best cards', () => {
    const game = scriptedGame('truco-argentino', { seats: [1, 2], deals: ['4o 5b 6e | 1e 1b 4c'] });
    game.act(1, { type: 'call', call: 'truco' });
    expect(words(game, 2)).not.toContain('no quiero');
  });
});
