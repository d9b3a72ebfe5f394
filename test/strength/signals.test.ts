import { describe, expect, test } from 'vitest';
import { botPlayer } from '../../src/bots/seat/index.js';
import { seededRandom } from '../../src/core/random.js';
import { findBot, findSignals } from '../../src/games/catalog.js';
import { wordOf } from '../../src/games/shared/rules/teams.js';
import { fakeSeat } from '../bots/seat/fake-seat.js';
import { scriptedGame } from '../games/scripted-game.js';

const SEEDS = [...Array(8).keys()];
const mineiro = (deal, options = {}) => scriptedGame('truco-mineiro', { deals: [deal], ...options });
/** What `to` has heard, if `from` says this now. */
const whisper = (game, from, to, text) => [{ seat: from, text, view: game.view(to) }];

test.each([
  ['truco-mineiro', '4p 4o 5o', '#best'],
  ['truco-mineiro', '7o 4o 5o', '#manilha'],
  ['truco-mineiro', '3o 4o 5o', '#good'],
  ['truco-mineiro', '2o 2e 5o', '#good'],
  ['truco-mineiro', '2o Ko 5o', '#nothing'],
  ['truco-argentino', '1e 7e 6e', '#best'],
  ['truco-argentino', '7b 6b 1b', '#tantos'],
  ['truco-argentino', '7o 4e 5b', '#good'],
])('in %s, a bot with %s signals %s to its partner alone', (name, hand, text) => {
  const game = scriptedGame(name, { deals: [`${hand} | 4c 5c 6c | 5e 6o 3c | 3e 2c 7c`] });
  expect(findSignals('hard')(game.view(1))).toMatchObject({ text, to: [3] });
});

test('nobody signals head to head, or in a hand where no card is seen', () => {
  const blind = scriptedGame('truco-paulista', { rules: { blindIronHand: true }, state: { score: [11, 11] } });
  for (const game of [scriptedGame('truco-paulista', { seats: [1, 2] }), blind, scriptedGame('fodinha')]) {
    expect(findSignals('hard')(game.view(1))).toBeUndefined();
  }
});

describe.each(['medium', 'hard'])('%s', (level) => {
  const choices = (game, seat, whispers) =>
    SEEDS.map((seed) => findBot(level)(game.view(seat), game.moves(seat), seededRandom(seed), whispers));
  const count = (moves, word) => moves.filter((move) => wordOf(move) === word).length;

  test.each(['#best', '#manilha', '#good'])('stays in more often with a partner who says %s than #nothing', (text) => {
    const games = ['2e Ke 5c', '3e Ke 5c', '3e 2e 5c'].map((hand) =>
      mineiro(`4o 5o 6o | ${hand} | 4c 6c Qc | Ko Jo Qo`),
    );
    for (const game of games) game.act(1, { type: 'raise', to: 4 });
    const runs = (said) =>
      count(
        games.flatMap((game) => choices(game, 2, whisper(game, 4, 2, said))),
        'run',
      );
    expect(runs(text)).toBeLessThan(runs('#nothing'));
  });

  test('raises when told to, but only once', () => {
    const game = mineiro('4o 5o 6o | 3e 2e 5c | 4c 6c Qc | Ko Jo Qo');
    const told = whisper(game, 3, 1, '#raise');
    expect(count(choices(game, 1, told), 'raise')).toBe(SEEDS.length);
    game.act(1, { type: 'raise', to: 4 });
    game.act(2, { type: 'raise', to: 6 });
    game.act(3, { type: 'accept' });
    expect(count(choices(game, 1, told), 'raise')).toBeLessThan(SEEDS.length / 2);
  });

  test('calls truco when told to in Argentine truco', () => {
    const game = scriptedGame('truco-argentino', { deals: ['4o 5b 6e | 4c 5c 6c | 5e 6o 3c | 3e 2c 4b'] });
    const moves = game.moves(1).filter((move) => !wordOf(move).endsWith('envido'));
    const move = findBot(level)(game.view(1), moves, seededRandom(1), whisper(game, 3, 1, '#raise'));
    expect(move).toEqual({ type: 'call', call: 'truco' });
  });

  test('lays its lowest card when told "leave it to me", and fights again in the next trick', () => {
    const game = mineiro('Ko 3c 6o | 3e 2e 5c | 4c 2c Qc | Ae Jo Qo');
    game.play('Ko');
    const told = whisper(game, 4, 2, '#mine');
    expect(choices(game, 2, told)).toEqual(SEEDS.map(() => ({ type: 'play', slot: 5 })));
    game.play('5c 2c Qo Qc Jo 6o');
    const cards = game.moves(2).filter(({ type }) => type === 'play');
    expect(findBot(level)(game.view(2), cards, seededRandom(1), told).faceDown).toBeUndefined();
  });

  test('leaves the answer to a partner who says "leave it to me", unless it is the last to give one', () => {
    const game = mineiro('4o 5o 6o | 3e 7c 3c | 4c 6c Qc | Ko Jo Qo');
    game.act(1, { type: 'raise', to: 4 });
    const told = whisper(game, 4, 2, '#mine');
    expect(count(choices(game, 2, told), 'run')).toBe(SEEDS.length);
    game.act(4, { type: 'run' });
    expect(count(choices(game, 2, told), 'run')).toBe(0);
  });

  test("takes no notice of an opponent's whisper, or of one from an earlier hand", () => {
    const game = mineiro('4o 5o 6o | 3e 2e 5c | 4c 6c Qc | Ko Jo Qo');
    const stale = [{ seat: 3, text: '#raise', view: { ...game.view(1), handNumber: 0 } }];
    for (const told of [whisper(game, 2, 1, '#raise'), stale]) expect(choices(game, 1, told)).toEqual(choices(game, 1));
  });
});

describe('a bot in a seat', () => {
  const game = mineiro('4p 5o 6o | 3e 2e 5c | 4c 6c Qc | Ko Jo Qo');
  function seat(signalOf) {
    const heard = [];
    const decide = (_view, moves, _random, whispers) => {
      heard.push(whispers.map(({ text }) => text));
      return moves[0];
    };
    const { player, controls } = fakeSeat(
      botPlayer({ decide, signalOf, random: seededRandom(1), paceMs: 0, onFault() {} }),
    );
    const hear = (event) => player.hear({ event, view: () => game.view(1) });
    const ask = (at) => hear({ event: 'turn', turn: 1, seat: at, view: game.view(at), moves: game.moves(1) });
    return { controls, heard, hear, ask };
  }

  test('signals once in a hand, and not at all if it only steps in', () => {
    const [own, standIn] = [seat(findSignals('hard')), seat(undefined)];
    for (const { hear, ask } of [own, standIn]) {
      hear({ event: 'hand', cards: [] });
      ask(1);
    }
    expect(own.controls.whisper.mock.calls).toEqual([['#best', 3]]);
    expect(standIn.controls.whisper).not.toHaveBeenCalled();
  });

  test("hears what is whispered to its seat, and keeps that from another seat's turns", () => {
    const { hear, ask, heard } = seat(undefined);
    hear({ event: 'chat', seat: 3, to: 1, text: '#good', private: true });
    hear({ event: 'chat', seat: 3, to: 1, text: '#raise', private: false });
    hear({ event: 'chat', seat: 1, to: 3, text: '#best', private: true });
    ask(1);
    ask(3);
    expect(heard).toEqual([['#good'], []]);
  });
});
