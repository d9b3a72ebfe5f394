// The oracles here work from the rules and the views, and share nothing with the bots' own filters.

import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { Referee } from '../../src/core/table/referee.js';
import { power } from '../../src/games/argentino/rules/deck.js';
import { CATALOG, findBot, gameNamed } from '../../src/games/catalog.js';
import { trickWinner as fodinhaWinner, livesLost } from '../../src/games/fodinha/rules/index.js';
import { isTaken } from '../../src/games/pandemic/rules/movement.js';
import { strength, unseenCards } from '../../src/games/shared/rules/cards.js';
import { handWinner, teamOf, wordOf } from '../../src/games/shared/rules/teams.js';
import { scriptedGame } from '../games/scripted-game.js';

/**
 * Plays at random, and gives `faultOf` every position with each move that a bot may choose there. It returns undefined
 * where it has nothing to judge. The result is the number of positions that it did judge.
 */
function positions(name, count, rules, total, faultOf, start = (state) => state) {
  const game = gameNamed(name);
  const { sensible } = CATALOG.find(({ games }) => games.includes(game));
  const random = seededRandom(name, count);
  const seats = [5, 3, 8, 1, 0, 9].slice(0, count);
  let [played, judged] = [0, 0];
  while (played < total) {
    const referee = new Referee(game, { seats, dealer: random.pick(seats), rules: game.rules.parse(rules) }, random);
    referee.settle();
    referee.state = start(referee.state, random);
    for (let need = referee.settle(); need.kind === 'move' && played < total; need = referee.settle(), played++) {
      const seat = random.pick(need.seats);
      const [view, moves] = [referee.view(seat), referee.moves(seat)];
      const kept = sensible(view, moves);
      const faults = kept.map((move) => faultOf(view, moves, move, referee));
      if (kept.length === 0 || faults.some(Boolean)) expect.fail(JSON.stringify({ faults, kept, view }));
      if (faults.includes(false)) judged++;
      // Mostly cards, or few hands would reach their second trick.
      const cards = moves.filter(({ type }) => type === 'play');
      referee.move(seat, random.pick(cards.length > 0 && random.fraction() < 0.85 ? cards : moves));
    }
  }
  return judged;
}

describe.each([
  ['truco-paulista', 4, {}],
  ['truco-mineiro', 2, { counterRaise: false }],
  ['truco-ufmg', 4, {}],
  ['truco-argentino', 2, {}],
  ['truco-argentino', 4, {}],
])('in %s for %i', (name, count, rules) => {
  const levelOf = (view, card) => (view.kind === 'truco' ? strength(card, view) : power(card));
  const isOurs = (view, seat) => teamOf(view.seats, seat) === teamOf(view.seats, view.seat);
  const cardOf = (view, { slot, faceDown }) => (faceDown ? null : view.hand.find((held) => held.slot === slot).card);

  /** How the hand stands for us if the trick ends with these cards: 1 won, -1 lost, and 0 otherwise. */
  function standing(view, plays) {
    const top = Math.max(...plays.map(({ card }) => levelOf(view, card)));
    const holders = plays.filter(({ card }) => levelOf(view, card) === top).map(({ seat }) => seat);
    const taker = new Set(holders.map((seat) => isOurs(view, seat))).size === 1 ? holders[0] : null;
    const team = handWinner([...view.tricks.map(({ winner }) => winner), taker], view.seats);
    return typeof team === 'string' ? 0 : team === teamOf(view.seats, view.seat) ? 1 : -1;
  }

  function faultOf(view, moves, move) {
    const word = wordOf(move);
    if (word === 'give_up' || word === 'irse al mazo') return 'gives up';
    const left = (view.playOrder ?? view.seats).filter((seat) => !view.trick.some((play) => play.seat === seat));
    if (move.type === 'play') {
      if (left.length > 1) return undefined;
      const after = (play) => standing(view, [...view.trick, { seat: view.seat, card: cardOf(view, play) }]);
      const ends = moves.filter(({ type }) => type === 'play').map(after);
      if (new Set(ends).size === 1) return undefined;
      return after(move) === -1 && 'throws the hand away';
    }
    // Raised when only its own card, or only an opponent's, is missing from a trick that decides the hand.
    if ((view.question?.about !== 'raise' && view.asks !== 'truco') || left.length > 1) return undefined;
    const runCost = view.question?.runCost ?? view.truco.stake;
    const theirScore = view.score[view.seats.find((seat) => !isOurs(view, seat))];
    if (theirScore + runCost >= view.rules.target) return ['run', 'no quiero'].includes(word) && 'runs out of the game';
    const [last] = left;
    const held = last === view.seat ? view.hand.map(({ card }) => card) : [];
    const cards = held.length > 0 ? held : view.kind === 'truco' ? unseenCards(view) : ['4o', '1e'];
    const ends = new Set(cards.map((card) => standing(view, [...view.trick, { seat: last, card }])));
    if (ends.size > 1 || ends.has(0)) return undefined;
    return ends.has(-1)
      ? ['accept', 'quiero'].includes(word) && 'accepts a sure loss'
      : ['run', 'no quiero'].includes(word) && 'runs from a sure win';
  }

  test('no bot throws a hand away, accepts a sure loss or runs from a sure win', () => {
    expect(positions(name, count, rules, 2000, faultOf)).toBeGreaterThan(25);
  });
});

test.each([
  ['fodinha', 4, { maxCards: 3 }],
  ['fodinha', 2, { maxCards: 3, ties: 'suit', penalty: 'one' }],
  ['fodinha-classic', 2, { maxCards: 2 }],
])(
  'in %s for %i, no bot bids under its sure tricks, or makes a miss sure that it could avoid',
  (name, count, rules) => {
    function faultOf(view, moves, move) {
      if (view.sight !== 'ordinary') return undefined;
      const top = Math.max(...unseenCards(view).map((card) => strength(card, view)));
      if (move.type === 'bid') {
        const sure = view.hand.filter(({ card }) => strength(card, view) > top).length;
        return sure > 0 && moves.some(({ bid }) => bid === sure) ? move.bid < sure && 'bids too few' : undefined;
      }
      if (view.trick.length < view.living.length - 1 || view.hand.length !== 2) return undefined;
      const costs = ({ slot }) => {
        const { card } = view.hand.find((held) => held.slot === slot);
        const takes = fodinhaWinner([...view.trick, { seat: view.seat, card }], view, view.rules.ties) === view.seat;
        const won = view.won[view.seat] + Number(takes);
        return [won, won + 1].map((all) => livesLost(view.bids[view.seat], all, view.rules.penalty));
      };
      const avoidable = moves.some((other) => costs(other).includes(0));
      return avoidable && moves.some((other) => !costs(other).includes(0))
        ? !costs(move).includes(0) && isSometimesWorse(view, move) && 'misses for sure'
        : undefined;
    }
    // The other card may be as sure to win or to lose the last trick, and then both moves miss alike.
    const isSometimesWorse = (view, move) => {
      const { card } = view.hand.find(({ slot }) => slot === move.slot);
      const unseen = unseenCards(view).map((other) => strength(other, view));
      return strength(card, view) > Math.min(...unseen) && strength(card, view) < Math.max(...unseen);
    };
    expect(positions(name, count, { lives: 30, ...rules }, 2000, faultOf)).toBeGreaterThan(25);
  },
);

test('in PandemicChess, no bot passes up a win, or loses at once when it need not', () => {
  const known = new WeakMap();
  function faultOf(view, moves, move, { game, state }) {
    const end = (one) => {
      const { outcome } = game.apply(state, { kind: 'move', seat: view.seat, move: one }).state;
      return !outcome?.winner ? 0 : outcome.winner === view.side ? 1 : -1;
    };
    if (!known.has(moves)) known.set(moves, moves.map(end));
    const ends = known.get(moves);
    return new Set(ends).size === 1 ? undefined : ends[moves.indexOf(move)] < Math.max(...ends) && 'has a better move';
  }
  // Endgames: one piece a side, a few steps apart, since random play from the start takes too long to reach one.
  function endgame(state, random) {
    const cells = random.shuffled([0, 1, 2, 3, 4].flatMap((x) => [0, 1, 2, 3, 4].map((y) => ({ x, y }))));
    const [doctor, infected] = cells.filter((cell) => !isTaken(state, cell));
    const doctors = [{ ...state.doctors[0], ...doctor, masks: random.below(2), handcuffs: random.below(2) }];
    return { ...state, doctors, infected: [infected] };
  }
  expect(positions('pandemic-chess', 2, {}, 2000, faultOf, endgame)).toBeGreaterThan(25);
});

describe.each(['easy', 'medium', 'hard'])('%s', (level) => {
  const choices = (game, seat) =>
    new Set(
      [0, 1, 2, 3, 4, 5]
        .map((seed) => findBot(level)(game.view(seat), game.moves(seat), seededRandom(seed)))
        .map((move) => JSON.stringify(move)),
    );

  test('takes the second trick with its manilha, having lost the first, however lost the hand looks', () => {
    const game = scriptedGame('truco-paulista', { deals: ['3o 3c 2c | 4o 5o 6o | 4c 5c 6c | 5e 6e Qo | 7e'] });
    game.play('3o 4o 4c 5e');
    game.act(1, { type: 'raise', to: 3 });
    game.act(2, { type: 'accept' });
    game.play('3c');
    game.act(2, { type: 'play', slot: 4, faceDown: true });
    game.act(3, { type: 'play', slot: 7, faceDown: true });
    const cards = [...choices(game, 4)].filter((move) => move.includes('play'));
    expect(cards).toEqual([JSON.stringify({ type: 'play', slot: 11 })]);
  });

  test('runs from a raise when the zap lies against it in the last trick', () => {
    const game = scriptedGame('truco-mineiro', { deals: ['3o 5o Ko | 4o 2c 4p | 4c 5c 3c | 5e 6e Qo'] });
    game.play('3o 4o 4c 5e 5o 2c 5c 6e 4p 3c');
    game.act(4, { type: 'raise', to: 4 });
    expect(choices(game, 1)).toEqual(new Set([JSON.stringify({ type: 'run' })]));
  });

  test('never refuses an envido as mano with 33', () => {
    const game = scriptedGame('truco-argentino', { seats: [1, 2], deals: ['7c 6c 1e | 4o 5b 6e'] });
    game.act(1, { type: 'play', slot: 2 });
    game.act(2, { type: 'call', call: 'falta envido' });
    expect(choices(game, 1)).toEqual(new Set([JSON.stringify({ type: 'call', call: 'quiero' })]));
  });
});
