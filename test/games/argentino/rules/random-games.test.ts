import fc from 'fast-check';
import { expect, it } from 'vitest';
import { seededRandom } from '../../../../src/core/random.js';
import { Referee } from '../../../../src/core/table/referee.js';
import { trucoArgentino as game } from '../../../../src/games/argentino/rules/index.js';

const tables = fc.record({
  seed: fc.nat(),
  seats: fc.constantFrom(2, 4, 6).chain((size) => fc.uniqueArray(fc.nat(99), { minLength: size, maxLength: size })),
  rules: fc.record({ target: fc.constantFrom<15 | 30>(15, 30), flor: fc.boolean() }),
  leavesAt: fc.array(fc.nat(80), { maxLength: 4 }),
});

it('ends random games, in which no card leaks and leaving at any point gains nothing', { timeout: 30_000 }, () => {
  const property = fc.property(tables, ({ seed, seats, rules, leavesAt }) => {
    const random = seededRandom(seed);
    const referee = new Referee(game, { seats, dealer: random.pick(seats), rules: { ...rules } }, random);
    const points = (seat: number) => referee.view(seat).score[seat] ?? Number.NaN;
    for (let step = 0; referee.need().kind !== 'over'; step++) {
      const need = referee.need();
      if (step > 10_000 || need.kind === 'cheat') throw new Error(`stuck at ${JSON.stringify(need)}`);
      expect(game.playedBy(referee.state, game.dealer(referee.state))).not.toBeNull();
      if (leavesAt.includes(step)) {
        const leaver = random.pick(seats.filter((seat) => game.playedBy(referee.state, seat) === seat));
        const rival = seats[(seats.indexOf(leaver) + 1) % seats.length] ?? leaver;
        const [own, rivals] = [points(leaver), points(rival)];
        referee.leave(leaver);
        expect(points(leaver)).toBeLessThanOrEqual(own);
        expect(points(rival)).toBeGreaterThanOrEqual(rivals);
        expect(['announce', 'over']).toContain(referee.need().kind);
      } else if (need.kind === 'move') {
        const seat = random.pick(need.seats);
        const view = referee.view(seat);
        const others = seats.filter((other) => other !== seat).flatMap((other) => view.hands[other] ?? []);
        expect(others.filter(({ card }) => card !== null)).toEqual([]);
        expect(seats.filter((other) => referee.moves(other).length > 0).sort()).toEqual([...need.seats].sort());
        referee.move(seat, random.pick(referee.moves(seat)));
      } else {
        referee.step();
      }
    }
    const winners = referee.playOut(() => expect.unreachable());
    const losers = seats.filter((seat) => !winners.includes(seat));
    expect(winners).toHaveLength(seats.length / 2);
    if (losers.some((seat) => game.playedBy(referee.state, seat) !== null)) {
      expect(Math.min(...winners.map(points))).toBeGreaterThanOrEqual(rules.target);
      expect(Math.max(...losers.map(points))).toBeLessThan(rules.target);
    }
    const view = referee.view(random.pick(seats));
    expect(JSON.parse(JSON.stringify(view))).toStrictEqual(view);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
