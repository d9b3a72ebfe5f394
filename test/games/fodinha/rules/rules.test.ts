import { describe, expect, test } from 'vitest';
import { trickWinner } from '../../../../src/games/fodinha/rules/index.js';
import { manilhasAbove, RANKS_OF_40 } from '../../../../src/games/shared/rules/cards.js';
import { scriptedGame } from '../../scripted-game.js';

const bidsOf = (game, seat) => game.moves(seat).map(({ bid }) => bid);

test.each([
  ['3o 3e Kp 5c', 'cancel', 2],
  ['3o 3e 3p 5c', 'cancel', 3],
  ['3o 3e Kp Kc', 'cancel', null],
  ['3o 3e Kp 5c', 'draw', null],
  ['3o Ke Kp 5c', 'draw', 0],
  ['3o 3e Kp 5c', 'suit', 1],
  ['4c 4p 4o 3p', 'cancel', 1],
  ['3p 4e 4o 2p', 'draw', 1],
])('with a 3 turned up, %s under ties=%s goes to %s', (cards, ties, winner) => {
  const order = { ranks: RANKS_OF_40, manilhas: manilhasAbove('3c', RANKS_OF_40) };
  const plays = cards.split(' ').map((card, seat) => ({ seat, card }));
  expect(trickWinner(plays, order, ties)).toBe(winner);
});

test('a hand tells its whole story, and the baton moves on', () => {
  const game = scriptedGame('fodinha', { seats: [7, 3], deals: ['Kp | 6o | 5c'] });
  game.bid(1, 1);
  game.play('Kp 6o');
  expect(game.events.slice(0, 9)).toEqual([
    { event: 'vira', card: '5c', manilhas: ['6o', '6e', '6c', '6p'] },
    { event: 'bid', seat: 7, bid: 1 },
    { event: 'bid', seat: 3, bid: 1 },
    { event: 'end_bid', bids: { 7: 1, 3: 1 } },
    { event: 'play', seat: 7, card: 'Kp' },
    { event: 'play', seat: 3, card: '6o' },
    { event: 'round_won', seat: 3 },
    { event: 'end_play', won: { 7: 0, 3: 1 } },
    { event: 'update_hp', lives: { 7: 4, 3: 5 }, lost: { 7: 1, 3: 0 } },
  ]);
  expect(game.view(7)).toMatchObject({ dealer: 7, handSize: 2, turn: 3 });
});

test.each([
  ['forehead', [null, '6o']],
  ['blind', [null, null]],
  ['ordinary', ['Kp', null]],
])('in a %s one-card hand the first seat sees %j', (oneCard, seen) => {
  const { hands } = scriptedGame('fodinha', { seats: [1, 2], rules: { oneCard }, deals: ['Kp 6o 5c'] }).view(1);
  expect([hands[1][0].card, hands[2][0].card]).toEqual(seen);
});

test.each([
  [{}, 2, [0, 2]],
  [{ lastBidderRule: false }, 2, [0, 1, 2]],
  [{ zeroBid: false }, 2, [2]],
  [{}, 1, [0, 1]],
  [{ lastBidderAlways: true }, 1, [1]],
  [{ lastBidderAlways: true, zeroBid: false }, 1, [1]],
  [{ lastBidderAlways: true, lastBidderRule: false }, 2, [0, 2]],
])('under %j with %i cards, the last bidder after a bid of 1 may bid %j', (rules, handSize, bids) => {
  const game = scriptedGame('fodinha', { seats: [1, 2], rules, state: { handSize } });
  game.bid(1);
  expect(bidsOf(game, 2)).toEqual(bids);
});

test('in the classic game the dealer bids first, from 1 to 13, and the next seat leads', () => {
  const game = scriptedGame('fodinha-classic');
  expect(bidsOf(game, 4)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]);
  game.bid(1, 1, 1, 10);
  expect(game.view(1)).toMatchObject({ turn: 1, vira: null, lives: { 1: 12 } });
});

test.each([
  ['difference', 3],
  ['one', 4],
])('a drawn trick is led again by its leader, and missing by two under penalty=%s leaves %i', (penalty, lives) => {
  const deals = ['Kp 4o | Ko 3c | 5c'];
  const game = scriptedGame('fodinha', { seats: [1, 2], rules: { penalty }, deals, state: { handSize: 2 } });
  game.bid(2, 1);
  game.play('Kp Ko');
  expect(game.view(1).turn).toBe(1);
  game.play('4o 3c');
  expect(game.view(1).lives).toEqual({ 1: lives, 2: 5 });
});

test.each([
  ['fodinha', 8, 19, [1, 2, 3, 4, 3, 2, 1, 2]],
  ['fodinha', 2, 1, [1, 1, 1]],
  ['fodinha-classic', 8, 13, [6, 5, 4, 3, 2, 1, 2, 3, 4, 5, 6, 5]],
  ['fodinha-classic', 2, 3, [3, 2, 1, 2, 3, 2]],
])('%s for %i with at most %i cards deals %j', (name, count, maxCards, expected) => {
  const seats = Array.from({ length: count }, (_, seat) => seat);
  const game = scriptedGame(name, { seats, rules: { lives: 99, maxCards } });
  const sizes = [];
  for (let view = game.view(0); view.handNumber <= expected.length; view = game.view(0)) {
    sizes[view.handNumber - 1] = view.handSize;
    game.act(view.turn, game.moves(view.turn)[0]);
  }
  expect(sizes).toEqual(expected);
});

test.each([
  [[0, 1], [2]],
  [
    [1, 1],
    [1, 2],
  ],
])('when bids of %j take the last lives of all, %j are least far below zero and win', (bids, winners) => {
  const rules = { lives: 1, lastBidderRule: false };
  const game = scriptedGame('fodinha', { seats: [1, 2], rules, deals: ['3p 2o | 4o 4c | 5c'], state: { handSize: 2 } });
  game.bid(...bids);
  game.play('3p 4o 2o 4c');
  expect(game.need()).toEqual({ kind: 'over', winners });
  expect(game.heard('eliminated').map(({ seat }) => seat)).toEqual([1, 2].filter((seat) => !winners.includes(seat)));
});

describe('leaving', () => {
  test("the dealer's leaving voids the hand, which the next seat deals again", () => {
    const game = scriptedGame('fodinha', { state: { handSize: 3 } });
    game.bid(3, 3);
    game.leave(4, 'absent');
    expect(game.events.slice(-2)).toEqual([
      { event: 'eliminated', seat: 4, reason: 'absent' },
      { event: 'hand_void', seat: 4 },
    ]);
    expect(game.need().kind).toBe('deal');
    expect(game.view(1)).toMatchObject({ dealer: 1, handSize: 3, lives: { 1: 5, 2: 5, 3: 5, 4: 0 } });
  });

  test('one of the last two loses by leaving, even a move from winning', () => {
    const game = scriptedGame('fodinha', { seats: [1, 2], rules: { lives: 1 }, deals: ['Kp 6o 5c'] });
    game.bid(1, 1);
    game.play('Kp');
    game.move(2, { type: 'play', slot: 1 });
    game.step();
    game.leave(2);
    expect(game.need()).toEqual({ kind: 'over', winners: [1] });
  });
});
