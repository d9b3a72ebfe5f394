import { expect, test } from 'vitest';
import { seededRandom } from '../../../../src/core/random.js';
import { findBot, findGame } from '../../../../src/games/catalog.js';
import { scriptedGame } from '../../scripted-game.js';

/** Plays up to `most` hands, each seat making the move that `choose` gives. Returns the hands' sizes. */
function playHands(game, most, choose = (_view, moves) => moves[0]) {
  const sizes = [];
  while (game.need().kind !== 'over') {
    const [seat] = game.need().seats;
    const view = game.view(seat);
    if (view.handNumber > most) break;
    sizes[view.handNumber - 1] = view.handSize;
    game.act(seat, choose(view, game.moves(seat)));
  }
  return sizes;
}

test('a later rule at its default is left out of the settings, which stay those of the first release', () => {
  const { rules } = findGame('fodinha');
  const released =
    '{"lives":5,"maxCards":19,"penalty":"difference","ties":"cancel","lastBidderRule":true,"zeroBid":true,"oneCard":"forehead"}';
  const spelt = { allOut: 'compare', suitOrder: 'oecp', firstHand: 'smallest', points: false, fixedManilhas: false };
  expect(rules.parse({})).toStrictEqual(JSON.parse(released));
  expect(rules.parse(spelt)).toStrictEqual(JSON.parse(released));
  expect(rules.parse({ points: true })).toStrictEqual({ ...JSON.parse(released), points: true });
});

test('under allOut=replay, those who would go out together keep a life each until one is left', () => {
  const rules = { allOut: 'replay', maxCards: 1 };
  const state = { living: [1, 2], lives: { 1: 1, 2: 1, 3: 0 }, dealer: 2 };
  const game = scriptedGame('fodinha', { seats: [1, 2, 3], rules, state, deals: ['Kp 4o 5c', '4o Kp 5c'] });
  game.bid(0, 1);
  game.play('Kp 4o');
  expect(game.heard('update_hp')).toEqual([{ event: 'update_hp', lives: { 1: 1, 2: 1, 3: 0 }, lost: { 1: 1, 2: 1 } }]);
  expect(game.heard('tiebreak')).toEqual([{ event: 'tiebreak', seats: [1, 2] }]);
  game.bid(1, 1);
  game.play('Kp 4o');
  expect(game.need()).toEqual({ kind: 'over', winners: [2] });
});

test.each([
  [{ suitOrder: 'pceo' }, '6o 6p 5c', 1],
  [{ suitOrder: 'ocep' }, '6e 6c 5c', 1],
  [{ suitOrder: 'pceo', ties: 'suit' }, 'Ko Kp 5c', 1],
  [{ fixedManilhas: true }, '7o 3p', 1],
  [{ fixedManilhas: true }, '7c 4p', 2],
  [{ fixedManilhas: true }, '7o 7e', 1],
  [{ fixedManilhas: true, suitOrder: 'pceo' }, '7o Ae', 2],
])('under %j, the deal %s goes to seat %i', (rules, deal, seat) => {
  const game = scriptedGame('fodinha', { seats: [1, 2], rules, deals: [deal] });
  game.bid(0, 0);
  game.play(deal.slice(0, 5));
  expect(game.heard('round_won')[0].seat).toBe(seat);
});

test.each([
  [2, 20],
  [4, 10],
  [8, 5],
])('with fixed manilhas no card is turned, and %i seats are dealt %i each at the peak', (count, handSize) => {
  const seats = [...Array(count).keys()];
  const game = scriptedGame('fodinha', { seats, rules: { fixedManilhas: true, firstHand: 'largest' } });
  expect(game.view(0)).toMatchObject({ handSize, vira: null, manilhas: ['7o', 'Ae', '7c', '4p'] });
  expect(game.heard('vira')).toEqual([]);
});

test.each([
  ['fodinha', { firstHand: 'largest', lives: 99 }, [3, 2, 1, 2, 3, 2, 1]],
  ['fodinha-classic', { firstHand: 'smallest', lives: 99 }, [1, 2, 3, 2, 1, 2, 3]],
  ['fodinha', { points: true }, [1, 2, 3, 2, 1]],
  ['fodinha', { points: true, firstHand: 'largest' }, [3, 2, 1, 2, 3]],
  ['fodinha', { points: true, maxCards: 1 }, [1]],
  ['fodinha-classic', { points: true, maxCards: 1 }, [1]],
])('%s under %j deals %j', (name, rules, sizes) => {
  expect(playHands(scriptedGame(name, { rules: { maxCards: 3, ...rules } }), 7)).toEqual(sizes);
});

test('in a game for points nobody goes out, and the fewest missed tricks win', () => {
  const game = scriptedGame('fodinha', { rules: { points: true, lives: 1, maxCards: 4 } });
  playHands(game, 99);
  const [bids, won] = [game.heard('end_bid'), game.heard('end_play')];
  const missed = (seat) => bids.reduce((sum, hand, at) => sum + Math.abs(hand.bids[seat] - won[at].won[seat]), 0);
  const totals = [1, 2, 3, 4].map(missed);
  expect(Object.values(game.view(1).points)).toEqual(totals);
  expect(Math.max(...totals)).toBeGreaterThan(Math.min(...totals));
  expect(game.need().winners).toEqual([1, 2, 3, 4].filter((seat) => missed(seat) === Math.min(...totals)));
  expect(game.heard('eliminated')).toEqual([]);
});

test('a seat that leaves a game for points cannot win it', () => {
  const state = { points: { 1: 0, 2: 5, 3: 9 } };
  const game = scriptedGame('fodinha', { seats: [1, 2, 3], rules: { points: true, maxCards: 1 }, state });
  game.leave(1);
  game.settle();
  playHands(game, 99);
  expect(game.need()).toEqual({ kind: 'over', winners: [2] });
});

test.each([
  ['fodinha', { points: true, lastBidderAlways: true, suitOrder: 'pceo' }],
  ['fodinha-classic', { points: true, fixedManilhas: true, ties: 'suit', zeroBid: true }],
])('in %s under %j, both bots make only legal moves and miss less than a random player', (name, rules) => {
  const random = seededRandom(3);
  const bots = [findBot('search'), findBot('heuristic'), (_view, moves) => random.pick(moves)];
  const game = scriptedGame(name, { seats: [0, 1, 2], rules: { ...rules, maxCards: 8 } });
  playHands(game, 99, (view, moves) => bots[view.seat](view, moves, random));
  const { points } = game.view(0);
  expect(Math.max(points[0], points[1])).toBeLessThan(points[2]);
});
