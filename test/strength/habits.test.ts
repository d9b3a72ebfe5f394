import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { Referee } from '../../src/core/table/referee.js';
import { gameNamed } from '../../src/games/catalog.js';
import { HABIT, habitualCard, NO_RULE } from '../../src/games/shared/bots/habits.js';
import { STYLES } from '../../src/games/shared/bots/styles.js';
import { FRESH_TABLE, lay, THREE, withCard } from '../../src/games/shared/bots/tricks.js';
import { TrucoSearch } from '../../src/games/shared/bots/truco-search.js';
import { strength } from '../../src/games/shared/rules/cards.js';
import { trucoOptions, trucoPosition } from '../../src/games/truco/bots/position.js';

test.each([
  ['leading', [], 2, 0],
  ['over an opponent', [4], 2, 1],
  ['under a card that it cannot beat', [THREE], 0, 0],
  ["after its partner's good card", [THREE - 1, 2], 0, 0],
  ['laying last', [2, 2, 4], NO_RULE, NO_RULE],
])('an eager and a thrifty player each have their card, %s', (_, laid, eager, thrifty) => {
  const shape = { places: 4, tiesFavourMano: false, senior: null };
  const table = laid.reduce((before, level) => lay(shape, before, level), FRESH_TABLE);
  const cardOf = (habit) => habitualCard(habit, table, [3, 6, THREE].reduce(withCard, 0), 4);
  expect([HABIT.eager, HABIT.thrifty, HABIT.careful].map(cardOf)).toEqual([eager, thrifty, NO_RULE]);
});

/** How sure `search` is, after twelve hands, that an opponent is eager. */
function seemsEager(choose) {
  const game = gameNamed('truco-paulista');
  const random = seededRandom(1);
  const referee = new Referee(
    game,
    { seats: [0, 1, 2, 3], dealer: 0, rules: game.rules.parse({ target: 30 }) },
    random,
  );
  const search = new TrucoSearch();
  for (let need = referee.settle(); referee.state.handNumber <= 12; need = referee.settle()) {
    const [seat] = need.seats;
    const view = referee.view(seat);
    const power = ({ slot }) => strength(view.hand.find((held) => held.slot === slot).card, view);
    const cards = referee.moves(seat).filter(({ type, faceDown }) => type === 'play' && !faceDown);
    const rising = cards.sort((a, b) => power(a) - power(b));
    const top = Math.max(...view.trick.map(({ card }) => strength(card, view)));
    const winners = rising.filter((move) => power(move) > top);
    const mine = () => search.decide(trucoPosition(view), trucoOptions(view, rising), random);
    referee.move(seat, seat === 0 ? mine() : (choose(winners) ?? rising[0]));
  }
  const position = trucoPosition(referee.view(0));
  const sampler = search.imagine(position, random);
  sampler.next();
  const beliefs = sampler.posteriors()[position.seats.indexOf(1)];
  return beliefs.reduce((sum, belief, at) => sum + (STYLES[at].habit === HABIT.eager ? belief : 0), 0);
}

test('search learns within a game whether an opponent spends its highest card', () => {
  expect(seemsEager((winners) => winners.at(-1))).toBeGreaterThan(0.7);
  expect(seemsEager((winners) => winners[0])).toBeLessThan(0.1);
});
