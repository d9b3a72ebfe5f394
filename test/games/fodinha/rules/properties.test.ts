import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FODINHA_GAMES } from '../../../../src/games/fodinha/rules/index.js';
import { anyTable, randomWalk } from '../../random-walk.js';

const tables = anyTable(FODINHA_GAMES, {
  lives: fc.integer({ min: 1, max: 4 }),
  maxCards: fc.integer({ min: 1, max: 26 }),
  penalty: fc.constantFrom('difference', 'one'),
  ties: fc.constantFrom('cancel', 'draw', 'suit'),
  lastBidderRule: fc.boolean(),
  zeroBid: fc.boolean(),
  oneCard: fc.constantFrom('forehead', 'blind', 'ordinary'),
  allOut: fc.constantFrom('compare', 'replay'),
  lastBidderAlways: fc.boolean(),
  suitOrder: fc.shuffledSubarray([...'oecp'], { minLength: 4 }).map((suits) => suits.join('')),
  fixedManilhas: fc.boolean(),
  firstHand: fc.constantFrom('smallest', 'largest'),
  points: fc.constantFrom(false, false, false, true),
});

function check({ referee, need, before, after, events }) {
  const left = events.find(({ event, reason }) => event === 'eliminated' && reason === 'left');
  if (left) {
    expect(after.lives).toEqual({ ...before.lives, [left.seat]: 0 });
    expect(referee.need().kind).toBe(after.living.length === 1 ? 'over' : 'deal');
    return;
  }
  if (need.kind === 'announce') {
    const { type, ...result } = need.announcement;
    expect(events[0]).toMatchObject({ event: type, ...result });
  }
  if (events[0]?.event === 'update_hp') {
    expect(before.tricks).toHaveLength(before.handSize);
    for (const seat of before.living) {
      const miss = Math.abs(before.bids[seat] - before.won[seat]);
      const cost = before.rules.penalty === 'one' ? Math.sign(miss) : miss;
      const { points } = before.rules;
      const least = events[1]?.event === 'tiebreak' ? 1 : 0;
      expect(after.points[seat]).toBe(points ? before.points[seat] + cost : 0);
      expect(after.lives[seat]).toBe(points ? before.lives[seat] : Math.max(least, before.lives[seat] - cost));
      if (after.phase !== 'over') expect(after.living.includes(seat)).toBe(after.lives[seat] > 0);
    }
  } else expect(after.lives).toEqual(before.lives);

  if (need.kind !== 'deal') return;
  expect(need.readers.length).toBeLessThanOrEqual(need.deck.length);
  expect(after.handSize).toBeLessThanOrEqual(after.rules.maxCards);
  for (const seat of after.seats) {
    const { hands, living, sight } = referee.view(seat);
    const readable = living.filter((holder) => hands[holder].some(({ card }) => card !== null));
    const allowed = { ordinary: [seat], forehead: living.filter((other) => other !== seat), blind: [] }[sight];
    expect(readable).toEqual(living.includes(seat) ? allowed : []);
  }
}

test('under any house rules and departures, fodinha ends, charges each miss and shows only the right cards', () => {
  fc.assert(
    fc.property(tables, (table) => void randomWalk(table, check)),
    { seed: 2, numRuns: 60 },
  );
});
