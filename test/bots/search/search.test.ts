import { expect, test } from 'vitest';
import { race } from '../../../src/bots/search/race.js';
import { Sampler } from '../../../src/bots/search/sampler.js';
import { seededRandom } from '../../../src/core/random.js';
import { Referee } from '../../../src/core/table/referee.js';
import { findBot, findGame } from '../../../src/games/catalog.js';
import playBatch from '../../../src/tools/arena/batch.js';
import { parseEntrant } from '../../../src/tools/arena/contest.js';

const tableOf = (game, count, rules) => ({
  seats: Array.from({ length: count }, (_, seat) => 7 * seat + 2),
  dealer: 2,
  rules: game.rules.parse(rules),
});

test.each([
  ['fodinha', 8, { lives: 2, ties: 'suit', penalty: 'one' }],
  ['fodinha', 2, { lives: 2, oneCard: 'blind', zeroBid: false }],
  ['fodinha-classic', 4, { lives: 2 }],
  ['truco-paulista', 2, { target: 5, blindIronHand: true }],
  ['truco-mineiro', 4, { target: 6, counterRaise: false }],
  ['truco-baralho-limpo', 2, { target: 4 }],
  ['truco-ufmg', 2, { target: 6 }],
  ['truco-argentino', 2, { target: 15, flor: true }],
  ['truco-argentino', 6, { target: 15 }, { score: [13, 13] }],
])('search finishes %s for %i with %j, by legal moves', (name, count, rules, state = {}) => {
  const game = findGame(name);
  const bots = [findBot('search'), findBot('random')];
  const referee = new Referee(game, tableOf(game, count, rules), seededRandom(name, count));
  referee.state = { ...referee.state, ...state };
  expect(referee.playOut((view, ...rest) => bots[view.seat % 2](view, ...rest))).not.toEqual([]);
});

test.each([
  ['fodinha', 4, { oneCard: 'ordinary', lives: 3 }],
  ['truco-mineiro', 4, { target: 5 }],
  ['truco-argentino', 2, { target: 15 }],
])('in %s, changing the cards that search never saw changes none of its choices', (name, count, rules) => {
  const game = findGame(name);
  const setup = tableOf(game, count, rules);
  const ours = 2;

  /** Others make the moves of `script` if there is one. `alter` may rearrange each hand's deck. */
  function play(script, alter) {
    const [search, random, shuffles] = [findBot('search'), seededRandom('bot'), seededRandom(name)];
    const record = { moves: [], seen: [] };
    const referee = new Referee(game, setup, seededRandom(0), (deck) => {
      record.seen.push(new Set());
      return alter(shuffles.shuffled(deck), record.seen.length - 1);
    });
    for (let need = referee.settle(); need.kind === 'move' && record.moves.length < 60; need = referee.settle()) {
      const [seat] = need.seats;
      const question = [referee.view(seat), referee.moves(seat)];
      const move =
        seat === ours
          ? search(...question, random)
          : (script?.[record.moves.length] ?? findBot('heuristic')(...question, seededRandom(1)));
      record.moves.push(move);
      referee.move(seat, move);
      do for (const slot of referee.known(ours).keys()) record.seen.at(-1).add(slot);
      while (referee.need().kind !== 'deal' && referee.step());
    }
    return record;
  }

  const first = play(undefined, (deck) => deck);
  const second = play(first.moves, (deck, hand) => {
    const hidden = deck.filter((_, slot) => !first.seen[hand].has(slot));
    return deck.map((card, slot) => (first.seen[hand].has(slot) ? card : hidden.pop()));
  });
  expect(first.moves.length).toBeGreaterThan(15);
  expect(second.moves).toEqual(first.moves);
});

test.each(['always-raise', 'always-run'])('search beats %s at truco', async (opponent) => {
  const [game, entrants] = ['truco-paulista', ['search', opponent].map(parseEntrant)];
  const contest = { game, entrants, players: 2, rules: findGame(game).rules.parse({}), seed: 1, patienceMs: 1 };
  const outcomes = await playBatch({ contest, first: 0, count: 10 });
  expect(outcomes.filter(({ share, fault }) => share === 1 && !fault).length).toBeGreaterThanOrEqual(7);
});

test('the sampler finds cards and styles in the proportions that Bayes gives', () => {
  // With card 0, the first style does the deed nine times in ten, and otherwise once; the second always half the time.
  const weigh = (place, cards, from, odds) => {
    if (place > 0) return;
    odds[0] *= cards[from] === 0 ? 0.9 : 0.1;
    odds[1] *= 0.5;
  };
  const priors = [0, 1].map(() => [0.5, 0.5]);
  const sampler = new Sampler({ cards: [0, 1, 2, 3], counts: [1, 2], priors, weigh }, seededRandom(1));
  const held = Array.from({ length: 20_000 }, () => {
    sampler.next();
    return sampler.cards[0];
  });
  expect(Math.abs(held.filter((card) => card === 0).length / held.length - 1.4 / 3.2)).toBeLessThan(0.02);
  expect(Math.abs(sampler.posteriors()[0][0] - 1.2 / 3.2)).toBeLessThan(0.02);
  expect([...sampler.cards].sort()).toEqual([0, 1, 2, 3]);
});

test('a race ends early when one choice is clearly best, and keeps to its budget when none is', () => {
  const run = (chances, noise) => {
    let deals = 0;
    const trial = { deal: () => deals++, judge: (chance) => chance + noise * (deals % 2 ? chance : -chance) };
    return [race(chances, { leastDeals: 32, playouts: 400 }, trial), deals];
  };
  expect(run([0.2, 0.4, 0.3], 0.1)).toEqual([0.4, 32]);
  expect(run([0.3, 0.4], 50)).toEqual([0.4, 200]);
});
