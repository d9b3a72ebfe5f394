import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../../src/core/random.js';
import { findBot } from '../../../../src/games/catalog.js';
import { cardValue, Judgement, NO_PLACE, Playout, Trick } from '../../../../src/games/fodinha/bots/playout.js';
import { trickWinner } from '../../../../src/games/fodinha/rules/index.js';
import { makeDeck } from '../../../../src/games/shared/rules/cards.js';
import { scriptedGame } from '../../scripted-game.js';

const choice = (game, seat) => findBot('search')(game.view(seat), game.moves(seat), seededRandom(1));

test.each(['cancel', 'draw', 'suit'])(
  'the compact trick agrees with the rules after every card, when ties %s',
  (ties) => {
    const view = scriptedGame('fodinha', { rules: { ties }, deals: ['Ko Ke Kc Kp 4o'] }).view(1);
    const trick = new Trick(ties === 'cancel');
    const property = fc.property(fc.shuffledSubarray(makeDeck(view.ranks).slice(0, 16), { maxLength: 8 }), (cards) => {
      const plays = cards.map((card, seat) => ({ seat, card }));
      trick.clear();
      for (const { seat, card } of plays) {
        trick.lay(seat, cardValue(view, card));
        expect(trick.holder).toBe(trickWinner(plays.slice(0, seat + 1), view, ties) ?? NO_PLACE);
      }
    });
    fc.assert(property, { numRuns: 300, seed: 1 });
  },
);

test('the compact trick tells the highest manilhas of the largest deck apart', () => {
  const view = scriptedGame('fodinha-classic', { rules: { ties: 'suit', fixedManilhas: true } }).view(1);
  const trick = new Trick(false);
  for (const [place, card] of ['Kp', '7c', '4p', 'Ae'].entries()) trick.lay(place, cardValue(view, card));
  expect(trick.holder).toBe(2);
});

test('a playout ends as the rules do, from the middle of a hand', () => {
  const deals = ['3o 4e | Ko 2e | 7c Ke | 5c'];
  const game = scriptedGame('fodinha', { seats: [1, 2, 3], deals, state: { handSize: 2 } });
  game.bid(1, 1, 1);
  game.play('3o Ko');
  const view = game.view(3);
  const values = (cards) => Int8Array.from(cards.split(' '), (card) => cardValue(view, card));
  const playout = new Playout(view, new Judgement(view), values('7c Ke'));
  playout.deal({ cards: values('4e 2e'), from: (place) => place, styles: [0, 0, 0] }, [1, 1, 0], seededRandom(0));
  playout.run(0);
  game.play('7c 4e 2e Ke');
  expect([...playout.won]).toEqual(Object.values(game.heard('end_play')[0].won));
});

test.each([
  [1, 0],
  [0, 1],
])('when a rival who sees its forehead bids %i, search bids %i', (theirs, ours) => {
  const game = scriptedGame('fodinha', { seats: [1, 2], deals: ['Jp Ko 3c'] });
  game.bid(theirs);
  expect(choice(game, 2)).toEqual({ type: 'bid', bid: ours });
});

test('with its bid made, search throws its high card under a higher one', () => {
  const game = scriptedGame('fodinha', { seats: [1, 2], deals: ['6p 7e | 3o 4e | 5c'], state: { handSize: 2 } });
  game.bid(1, 0);
  game.play('6p');
  expect(choice(game, 2)).toEqual({ type: 'play', slot: 2 });
});
