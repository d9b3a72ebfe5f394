import { describe, expect, test } from 'vitest';
import { draw } from '../../../src/core/dealing/index.js';
import { dealLocally, runTogether, selfOf } from './local.js';

function chiSquared(outcomes, kinds) {
  const counts = new Map();
  for (const outcome of outcomes) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  const expected = outcomes.length / kinds;
  return [...counts.values()].reduce(
    (sum, count) => sum + (count - expected) ** 2 / expected,
    (kinds - counts.size) * expected,
  );
}
/** Chi-squared with five degrees of freedom passes this once in a thousand. */
const LIMIT = 20.5;
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

describe.each(['dealer', 'fair'])('%s dealing', (dealing) => {
  const selves = [5, 2, 9].map((node) => selfOf(node, 'x'));
  const deck = [...'abcdefgh'];
  // Own cards, a forehead card, and one that nobody reads.
  const readers = [[5], [2], [9], [5, 2], []];
  const slotsKnown = (deals) => deals.map(({ known }) => [...known.keys()].sort());

  test('each node reads its own slots and no others, and opening gives all the same cards', () => {
    const { deals, run } = dealLocally(dealing, selves, deck, readers);
    expect(slotsKnown(deals)).toEqual([[0, 3], [1, 3], [2]]);
    const [opened, ...others] = run((deal) => deal.open([0, 1, 2, 3, 4], undefined));
    expect(others).toEqual([opened, opened]);
    expect(new Set(opened.values()).size).toBe(5);
    for (const { known, spoiled } of deals) {
      expect(spoiled).toBe(false);
      for (const [slot, card] of known) expect(card).toBe(opened.get(slot));
    }
  });

  test('a slot can be shown to one more node', () => {
    const { deals, run } = dealLocally(dealing, selves, deck, readers);
    run((deal) =>
      deal.show(
        new Map([
          [1, [9]],
          [4, [2, 9]],
        ]),
      ),
    );
    expect(slotsKnown(deals)).toEqual([
      [0, 3],
      [1, 3, 4],
      [1, 2, 4],
    ]);
    expect([deals[2].known.get(1), deals[2].known.get(4)]).toEqual([deals[1].known.get(1), deals[1].known.get(4)]);
  });
});

test.each([0, 1, 2])('fair deals are uniform when only shuffler %i is random', (honest) => {
  const orders = times(90, (round) => {
    const selves = [0, 1, 2].map((node) => selfOf(node, node === honest ? round : 'always the same'));
    const { deals } = dealLocally('fair', selves, ['a', 'b', 'c'], [[0], [0]]);
    return [...deals[0].known.values()].join('');
  });
  expect(chiSquared(orders, 6)).toBeLessThan(LIMIT);
});

test('the same test fails a deck that no random shuffler touches', () => {
  expect(
    chiSquared(
      times(90, (round) => round % 3),
      6,
    ),
  ).toBeGreaterThan(LIMIT);
});

test('draws agree on every node, and are uniform when only one is random', () => {
  const fixed = selfOf(0, 'always the same');
  const values = times(300, (round) => {
    const selves = [fixed, selfOf(1, round)];
    const [mine, theirs] = runTogether(
      selves,
      selves.map(() => draw(1, [0, 1], [6, 1])),
    );
    expect(theirs).toEqual([mine[0], 0]);
    return mine[0];
  });
  expect(chiSquared(values, 6)).toBeLessThan(LIMIT);
});
