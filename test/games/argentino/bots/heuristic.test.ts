import { expect, it } from 'vitest';
import { seededRandom } from '../../../../src/core/random.js';
import { Referee } from '../../../../src/core/table/referee.js';
import { argentinoHeuristic } from '../../../../src/games/argentino/bots/heuristic.js';
import { argentinoSignal } from '../../../../src/games/argentino/bots/position.js';
import { trucoArgentino } from '../../../../src/games/argentino/rules/index.js';
import { scriptedGame } from '../../scripted-game.js';

it.each([2, 4, 6])('wins nine games in ten against random at %i seats', { timeout: 30_000 }, (size) => {
  const seats = Array.from({ length: size }, (_, seat) => seat);
  let wins = 0;
  for (let seed = 0; seed < 20; seed++) {
    const setup = { seats, dealer: seed % size, rules: trucoArgentino.rules.parse({ flor: seed % 4 > 1 }) };
    const winners = new Referee(trucoArgentino, setup, seededRandom(seed)).playOut((view, moves, random) =>
      view.seat % 2 === 0 ? argentinoHeuristic(view, moves, random) : random.pick(moves),
    );
    if (winners.includes(0)) wins++;
  }
  expect(wins).toBeGreaterThanOrEqual(18);
});

it('holds its own in the envido against an opponent who calls one in every hand', () => {
  const net = [0, 0];
  for (let seed = 0; seed < 30; seed++) {
    const setup = { seats: [0, 1], dealer: seed % 2, rules: trucoArgentino.rules.parse({}) };
    const referee = new Referee(trucoArgentino, setup, seededRandom(seed));
    referee.playOut((view, moves, random) => {
      const opening = view.seat === 1 && !view.bet && moves.find(({ call }) => call === 'envido');
      return opening || argentinoHeuristic(view, moves, random);
    });
    for (const { event, winners, points } of referee.events) if (event === 'bet_won') net[winners[0]] += points;
  }
  expect(net[0] / net[1]).toBeGreaterThan(0.85);
});

it.each([
  ['takes the 4 points that win the game', [0, 27], '7o 6o 4o', 'quiero'],
  ['refuses what would lose it', [26, 26], '10o 11o 1o', 'no quiero'],
  ['raises with a high one', [0, 0], '7o 6o 2o', 'contraflor'],
  ['stakes a game that is all but lost', [23, 2], '7o 6o 3o', 'contraflor al resto'],
])('with flor against flor, %s', (_, score, hand, call) => {
  const deals = [`7e 10e 1e | ${hand}`];
  const game = scriptedGame('truco-argentino', { seats: [1, 2], rules: { flor: true }, deals, state: { score } });
  for (const seat of [1, 2]) game.act(seat, { type: 'call', call: 'flor' });
  expect(argentinoHeuristic(game.view(2), game.moves(2), seededRandom(1))).toEqual({ type: 'call', call });
});

it.each([
  [false, '#tantos'],
  [true, '#nothing'],
])('with flor=%s, three of a suit that count 33 signal %s', (flor, text) => {
  const game = scriptedGame('truco-argentino', {
    rules: { flor },
    deals: ['7c 6c 4c | 4o 5b 6e | 5o 4b 4e | 6o 6b 5e'],
  });
  expect(argentinoSignal(game.view(1))).toMatchObject({ text });
});
