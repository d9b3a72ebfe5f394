import { seededRandom } from '../../src/core/random.js';
import { Referee } from '../../src/core/table/referee.js';
import { findGame } from '../../src/games/catalog.js';

/**
 * A game at its first move. `deals` are the first hands' cards in slot order (seat by seat, then the vira), and
 * `state` overrides the starting state. The last seat deals, so the first seat leads.
 */
export function scriptedGame(name, { seats = [1, 2, 3, 4], rules = {}, deals = [], state = {} } = {}) {
  const game = findGame(name);
  const random = seededRandom(name);
  const decks = deals.map((deal) => deal.split(/[\s|]+/));
  const setup = { seats, dealer: seats.at(-1), rules: game.rules.parse(rules) };
  const referee = new Referee(game, setup, random, (deck) => decks.shift() ?? random.shuffled(deck));
  referee.state = { ...referee.state, ...state };
  referee.settle();

  const act = (seat, move) => {
    referee.move(seat, move);
    referee.settle();
  };
  return Object.assign(referee, {
    act,
    /** Plays these cards, each from whoever is on turn. */
    play(cards) {
      for (const wanted of cards.split(' ')) {
        const { turn } = referee.view(seats[0]);
        const held = seats.flatMap((seat) => referee.view(seat).hands[turn] ?? []);
        act(turn, { type: 'play', slot: held.find(({ card }) => card === wanted)?.slot });
      }
    },
    bid(...bids) {
      for (const bid of bids) act(referee.view(seats[0]).turn, { type: 'bid', bid });
    },
    heard: (event) => referee.events.filter((heard) => heard.event === event),
  });
}
