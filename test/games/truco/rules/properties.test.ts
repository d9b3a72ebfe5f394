import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TRUCO_GAMES, teamOf } from '../../../../src/games/truco/rules/index.js';
import { anyTable, randomWalk } from '../../random-walk.js';

const tables = anyTable(TRUCO_GAMES, {
  target: fc.integer({ min: 3, max: 24 }),
  gamesToWin: fc.integer({ min: 1, max: 2 }),
  counterRaise: fc.boolean(),
  countByOnes: fc.boolean(),
  blindIronHand: fc.boolean(),
  giveUp: fc.boolean(),
});

/** The one raise open to `seat`, worked out from what was said in this hand. */
function allowedRaise({ calls, seats, ladder, rules, score, game, question }, seat) {
  const raises = calls.filter(({ event }) => event === 'raise');
  const special = game !== 'truco-ufmg' && seats.some((other) => score[other] + ladder.stakes[0] >= rules.target);
  const ownLast = raises.length > 0 && teamOf(seats, raises.at(-1).seat) === teamOf(seats, seat);
  const to = ladder.stakes[raises.length + 1];
  return special || ownLast || to === undefined || (question && !rules.counterRaise) ? [] : [{ type: 'raise', to }];
}

function checkSeat(referee, seat) {
  const view = referee.view(seat);
  const moves = referee.moves(seat);
  expect(moves.filter(({ type }) => type === 'raise')).toEqual(allowedRaise(view, seat));
  expect(moves.some(({ type }) => type === 'give_up')).toBe(view.rules.giveUp && !view.question);
  if (view.game === 'truco-ufmg') expect(moves.filter(({ faceDown }) => faceDown)).toEqual([]);
  const readable = view.seats.filter((holder) => view.hands[holder].some(({ card }) => card !== null));
  const deciding = view.special.length * 2 === view.seats.length && view.special.includes(seat);
  const allowed = deciding ? view.special : view.blind ? [] : [seat];
  expect(readable).toEqual(allowed.filter((holder) => view.hands[holder].length > 0));
}

function check({ referee, need, before, after, events }) {
  for (const seat of after.waiting) checkSeat(referee, seat);
  const [first] = events;
  if (first?.event === 'eliminated') {
    const next = referee.need();
    expect(next.winners ?? []).not.toContain(first.seat);
    if (next.kind === 'over') return;
    if (need.kind === 'announce' && JSON.stringify(next) === JSON.stringify(need)) return;
    const winners = after.seats.filter((seat) => teamOf(after.seats, seat) !== teamOf(after.seats, first.seat));
    expect(next.announcement).toEqual({ type: 'end_play', winners, points: before.stake, by: 'forfeit' });
  } else if (need.kind === 'announce') {
    const { type, ...result } = need.announcement;
    expect(first).toEqual({ event: type, ...result });
  }
  if (first?.event === 'update_hp') {
    const { winners } = referee.events.findLast(({ event }) => event === 'end_play');
    for (const seat of before.seats) {
      expect(first.score[seat]).toBe(before.score[seat] + (winners.includes(seat) ? before.stake : 0));
    }
  }
}

test('under any house rules and departures, truco ends, offers only lawful raises and pays the stake', () => {
  fc.assert(
    fc.property(tables, (table) => void randomWalk(table, check)),
    { seed: 4, numRuns: 120 },
  );
});
