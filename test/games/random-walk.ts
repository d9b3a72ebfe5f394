import fc from 'fast-check';
import { expect } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { Referee } from '../../src/core/table/referee.js';

const MOST_STEPS = 50_000;

/** A table for one of `games`: arbitrary seat ids, any dealer, house rules, and how often somebody leaves. */
export function anyTable(games, rules) {
  return fc.constantFrom(...games).chain((game) =>
    fc.record({
      game: fc.constant(game),
      seats: fc
        .constantFrom(...game.seatCounts)
        .chain((count) => fc.uniqueArray(fc.nat(99), { minLength: count, maxLength: count })),
      rules: fc.record(rules, { requiredKeys: [] }),
      leaveRate: fc.constantFrom(0, 0.01, 0.1),
      seed: fc.nat(),
    }),
  );
}

/** Plays at random to the end, checks what every game owes the table, and calls `check` after each input. */
export function randomWalk({ game, seats, rules, leaveRate, seed }, check) {
  const random = seededRandom(seed);
  const setup = { seats, dealer: random.pick(seats), rules: game.rules.parse(rules) };
  const referee = new Referee(game, setup, random);
  for (let steps = 0; referee.need().kind !== 'over'; steps++) {
    if (steps > MOST_STEPS) throw new Error('the game does not end');
    const need = referee.need();
    const before = referee.view(seats[0]);
    const heard = referee.events.length;
    const frozen = JSON.stringify(referee.state);
    const { state } = referee;
    expect(game.playedBy(state, game.dealer(state))).not.toBeNull();
    const movers = seats.filter((seat) => game.moves(state, seat).length > 0);
    expect(movers).toEqual(need.kind === 'move' ? need.seats : []);

    if (random.fraction() < leaveRate) {
      referee.leave(random.pick(seats.filter((seat) => game.playedBy(state, seat) === seat)));
    } else if (need.kind === 'move') {
      const seat = random.pick(need.seats);
      referee.move(seat, random.pick(referee.moves(seat)));
    } else referee.step();

    expect(JSON.stringify(state)).toBe(frozen);
    check({ referee, need, before, after: referee.view(seats[0]), events: referee.events.slice(heard) });
  }
  const { winners } = referee.need();
  expect(winners.length).toBeGreaterThan(0);
  for (const winner of winners) expect(game.playedBy(referee.state, winner)).not.toBeNull();
  return referee;
}
