import { describe, expect, test } from 'vitest';
import { handWinner } from '../../../../src/games/truco/rules/index.js';
import { scriptedGame } from '../../scripted-game.js';

const DEAL = '3p 3o 4o | Kp Ko 4e | Qp Qo 4c | Jp Jo 7e | 5c';
const ACCEPT = { type: 'accept' };
const RUN = { type: 'run' };
const raise = (to) => ({ type: 'raise', to });
const paulista = (options) => scriptedGame('truco-paulista', { deals: [DEAL], ...options });
const raisesOf = (game, seat) => game.moves(seat).filter(({ type }) => type === 'raise');
const scoreOf = (game) => [1, 2].map((seat) => game.view(1).score[seat]);
const cardsSeen = (game, seat, holder) => game.view(seat).hands[holder].map(({ card }) => card);

test.each([
  ...['AA', 'AT', 'TA', 'ABA', 'BAA', 'ABT', 'TTA'].map((tricks) => [tricks, 0]),
  ...['BB', 'BAT', 'TTB'].map((tricks) => [tricks, 1]),
  ...['A', 'T', 'AB', 'TT'].map((tricks) => [tricks, 'open']),
  ['TTT', 'nobody'],
])('after tricks %s the hand is %s', (tricks, team) => {
  const winners = [...tricks].map((letter) => ({ A: 3, B: 2, T: null })[letter]);
  expect(handWinner(winners, [1, 2, 3, 4])).toBe(team);
});

describe('raising', () => {
  test('one accept binds a team though the partner ran, and the raiser then plays but cannot raise', () => {
    const game = paulista();
    game.act(1, raise(3));
    expect(game.view(4).question).toEqual({ about: 'raise', stake: 3, runCost: 1 });
    game.act(4, RUN);
    expect(game.moves(4)).toEqual([]);
    game.act(2, ACCEPT);
    expect(game.view(1)).toMatchObject({ stake: 3, waiting: [1] });
    expect(raisesOf(game, 1)).toEqual([]);
  });

  test('a counter-raise accepts the rung, so running from it pays that rung', () => {
    const game = paulista();
    game.act(1, raise(3));
    game.act(4, raise(6));
    game.act(1, RUN);
    game.act(3, RUN);
    expect(scoreOf(game)).toEqual([0, 3]);
  });

  test.each([
    ['truco-paulista', {}, [3, 6, 9, 12], 'nove'],
    ['truco-mineiro', {}, [4, 6, 10, 12], 'dez'],
    ['truco-mineiro', { countByOnes: true }, [3, 6, 9, 12], 'nove'],
    ['truco-ufmg', {}, [4, 8, 10, 12], 'nove'],
  ])('%s with %j climbs %j and stops, and the turn stays where it was', (name, rules, stakes, third) => {
    const game = scriptedGame(name, { rules });
    for (const [at, to] of stakes.entries()) game.act(at + 1, raise(to));
    expect(game.heard('raise').map(({ call }) => call)).toEqual(['truco', 'seis', third, 'doze']);
    expect(game.moves(1)).toEqual([ACCEPT, RUN]);
    game.act(3, ACCEPT);
    expect(game.view(1)).toMatchObject({ stake: 12, waiting: [1] });
    expect(raisesOf(game, 1)).toEqual([]);
  });
});

test('a face-down card is never opened, loses to any card, and is one a team a trick', () => {
  const game = paulista();
  expect(() => game.act(1, { type: 'play', slot: 0, faceDown: true })).toThrow('may not');
  game.play('3p Kp Qp Jp');
  game.act(1, { type: 'play', slot: 1, faceDown: true });
  expect(game.events.at(-1)).toEqual({ event: 'play', seat: 1, card: null });
  game.play('4e');
  expect(game.moves(3).filter(({ faceDown }) => faceDown)).toEqual([]);
  game.play('4c 7e');
  expect(game.events.at(-1)).toEqual({ event: 'round_won', seat: 4 });
  expect(JSON.stringify([game.state, game.events, [...game.known(2)], [...game.known(3)]])).not.toContain('3o');
});

describe('mão de 11', () => {
  test("only the deciding team sees its partner's cards, and one accept plays for 3 with no raising", () => {
    const game = paulista({ state: { score: [11, 4] } });
    expect(cardsSeen(game, 3, 1)).toEqual(['3p', '3o', '4o']);
    expect([...cardsSeen(game, 2, 1), ...cardsSeen(game, 2, 4)]).toEqual(Array(6).fill(null));
    expect(game.moves(3)).toEqual([ACCEPT, RUN]);
    game.act(3, ACCEPT);
    expect(game.view(1).stake).toBe(3);
    expect(raisesOf(game, 1)).toEqual([]);
  });

  test('it comes one hand short of any target, head to head too, and folding pays the first rung', () => {
    const game = scriptedGame('truco-mineiro', { seats: [1, 2], rules: { target: 20 }, state: { score: [12, 18] } });
    game.act(2, RUN);
    expect(scoreOf(game)).toEqual([14, 18]);
  });

  test.each([
    [false, ['3p', '3o', '4o']],
    [true, [null, null, null]],
  ])('at 11 all with blindIronHand=%s a seat sees %j and can only play', (blindIronHand, cards) => {
    const game = paulista({ rules: { blindIronHand }, state: { score: [11, 11] } });
    expect(cardsSeen(game, 1, 1)).toEqual(cards);
    expect(game.moves(1).map(({ type }) => type)).toEqual(['play', 'play', 'play']);
  });
});

describe('truco-ufmg', () => {
  test.each([
    ['the highest card', 'Kp 4o 2o | Ko Ap Ac | 5o 5e 5c | 6o 6e 6c', [2, 0]],
    ['the last cards, if the highest tie', 'Kp 4o 2o | Ko Qp 2c | 5o 5e 5c | 6o 6e 6c', [0, 2]],
    ['nobody, if those tie too', 'Kp Qo 2o | Ko Qp 2c | 5o 5e 5c | 6o 6e 6c', [0, 0]],
  ])('a tied first trick opens every card and goes to %s', (_, deal, score) => {
    const game = scriptedGame('truco-ufmg', { deals: [deal] });
    game.play('Kp Ko 5o 6o');
    expect(game.heard('showdown')[0].cards[3]).toEqual(['5e', '5c']);
    expect(game.view(1).handNumber).toBe(2);
    expect(scoreOf(game)).toEqual(score);
  });

  test('giving up pays the stake, there is no mão de 10, and two games make a queda', () => {
    const game = scriptedGame('truco-ufmg', { state: { score: [0, 10] } });
    game.act(1, { type: 'give_up' });
    expect(game.view(1)).toMatchObject({ score: { 1: 0, 2: 0 }, games: { 1: 0, 2: 1 } });
    for (const [at, to] of [4, 8, 10, 12].entries()) game.act(2 - (at % 2), raise(to));
    game.act(2, ACCEPT);
    game.act(2, game.moves(2)[0]);
    game.act(3, { type: 'give_up' });
    expect(game.need()).toEqual({ kind: 'over', winners: [2, 4] });
  });
});

describe('leaving', () => {
  test('the hand goes to the other team at its stake, the partner stands in, and a team with no node loses', () => {
    const game = paulista();
    game.act(1, raise(3));
    game.act(2, ACCEPT);
    game.leave(4);
    expect(game.events.at(-1)).toEqual({ event: 'stand_in', seat: 4, by: 2 });
    game.settle();
    expect(game.view(1)).toMatchObject({ score: { 1: 3, 2: 0 }, playedBy: { 4: 2 } });
    game.leave(2);
    expect(game.need()).toEqual({ kind: 'over', winners: [1, 3] });
  });

  test.each([1, 2].flatMap((seat) => [1, 2, 3].map((steps) => [seat, steps])))(
    'a decided hand is scored once, as played, when seat %i leaves %i steps after the last card',
    (seat, steps) => {
      const game = paulista();
      game.play('3p Kp Qp Jp 3o Ko Qo');
      game.move(4, { type: 'play', slot: 10 });
      for (let step = 0; step < steps; step++) game.step();
      game.leave(seat);
      game.settle();
      expect(scoreOf(game)).toEqual([1, 0]);
    },
  );
});
