// The moves of fodinha that are not plainly worse than another: each is judged by the fewest and the most lives that it
// can cost in this hand, whatever the hidden cards are.

import type { Card } from '../../../core/table/game.js';
import { unseenCards } from '../../shared/rules/cards.js';
import { type FodinhaMove, type FodinhaView, livesLost, trickWinner } from '../rules/index.js';
import { cardValue } from './playout.js';

/** The fewest tricks that some cards can take, and the most. */
type Tricks = readonly [number, number];

const sum = (all: readonly Tricks[]): Tricks => all.reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
const between = ([least, most]: Tricks): number[] => Array.from({ length: most - least + 1 }, (_, at) => least + at);

export function fodinhaSensible(view: FodinhaView, moves: readonly FodinhaMove[]): readonly FodinhaMove[] {
  if (moves.length === 1 || view.sight === 'blind') return moves;
  const { seat, rules, living, trick } = view;
  const unseen = unseenCards(view);
  const values = unseen.map((card) => cardValue(view, card));
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const wins = (others: Parameters<typeof trickWinner>[0], card: Card | null): number =>
    Number(trickWinner([...others, { seat, card }], view, rules.ties) === seat);
  // Where equal cards cancel, two opponents can leave any card on top.
  const mayCancel = rules.ties === 'cancel' && living.length > 2;

  function inALaterTrick(card: Card | null): Tricks {
    if (card !== null)
      return [Number(cardValue(view, card) > highest), Number(mayCancel || cardValue(view, card) > lowest)];
    const others = living.flatMap((other) =>
      other === seat ? [] : [{ seat: other, card: view.hands[other]?.[0]?.card ?? null }],
    );
    const outcomes = unseen.map((ours) => wins(others, ours));
    return [Math.min(...outcomes), Math.max(...outcomes)];
  }

  function inThisTrick(card: Card | null): Tricks {
    const leads = wins(trick, card);
    if (trick.length === living.length - 1) return [leads, leads];
    const [least, most] = inALaterTrick(card);
    return [leads * least, mayCancel ? 1 : leads * most];
  }

  const later = view.hand.map(({ card }) => inALaterTrick(card));
  const won = view.won[seat] ?? 0;
  // By move, the lives lost for each number of tricks that may follow it.
  const costs = moves.map((move) => {
    if (move.type === 'bid') return between(sum(later)).map((tricks) => livesLost(move.bid, tricks, rules.penalty));
    const at = view.hand.findIndex(({ slot }) => slot === move.slot);
    const tricks = sum(later.with(at, inThisTrick(view.hand[at]?.card ?? null)));
    return between(tricks).map((more) => livesLost(view.bids[seat] ?? 0, won + more, rules.penalty));
  });
  // Bids can be compared trick for trick. Cards change the tricks, so one's worst is set against the other's best.
  const beats = (better: readonly number[], worse: readonly number[]): boolean =>
    view.phase === 'bid'
      ? better.every((cost, at) => cost <= (worse[at] ?? 0)) && better.some((cost, at) => cost < (worse[at] ?? 0))
      : Math.max(...better) <= Math.min(...worse) && Math.min(...better) < Math.max(...worse);
  return moves.filter((_, at) => !costs.some((other) => beats(other, costs[at] ?? [])));
}
