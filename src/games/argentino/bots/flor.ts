// When flor meets flor: the answer that gives the best chance of the game, by the count and the score.

import { memoized } from '../../../bots/search/memo.js';
import type { Position } from '../../shared/bots/position.js';
import { gameChances } from '../../shared/bots/worth.js';
import { suitOf } from '../../shared/rules/cards.js';
import { type BetCall, type Call, paysAccepted, paysDeclined, raisesAfter } from '../rules/calls.js';
import { DECK, florOf } from '../rules/deck.js';
import { lackingIn } from './position.js';

/** The least flor with which an opponent usually makes each call, and accepts it. */
const USUAL: Partial<Record<BetCall, { makes: number; accepts: number }>> = {
  contraflor: { makes: 31, accepts: 28 },
  'contraflor al resto': { makes: 36, accepts: 34 },
};
/** How often it does so with less. */
const BLUFF_RATE = 0.1;

/** The count of each flor of one suit. */
const allFlors = memoized(
  () => '',
  (): number[] => {
    const suit = DECK.filter((card) => suitOf(card) === 'o');
    return suit.flatMap((first, at) =>
      suit
        .slice(0, at)
        .flatMap((second, next) => suit.slice(0, next).map((third) => florOf([first, second, third]) ?? 0)),
    );
  },
);

export function florReply(position: Position, chain: readonly BetCall[], count: number): Call {
  const { ours, theirs } = lackingIn(position);
  const chances = gameChances(position, 'level');
  const does = (flor: number, least = 0): number => (flor >= least ? 1 : BLUFF_RATE);

  function showdown(calls: readonly BetCall[], flor: number): number {
    const pays = (winner: number): number => paysAccepted(calls, { leader: Math.min(ours, theirs), winner });
    const won = (1 + Math.sign(count - flor)) / 2;
    return won * chances(ours - pays(ours), theirs) + (1 - won) * chances(ours, theirs - pays(theirs));
  }

  function worth(reply: BetCall | 'quiero' | 'no quiero', flor: number): number {
    if (reply === 'no quiero') return chances(ours, theirs - paysDeclined(chain));
    if (reply === 'quiero') return showdown(chain, flor);
    const raised = [...chain, reply];
    // Nobody refuses what would lose the game anyway.
    const accepts = paysDeclined(raised) >= ours ? 1 : does(flor, USUAL[reply]?.accepts);
    return accepts * showdown(raised, flor) + (1 - accepts) * chances(ours - paysDeclined(raised), theirs);
  }

  const made = USUAL[chain.at(-1) ?? 'flor']?.makes;
  // A raise must have the count for it: an opponent who saw through bluffs would answer otherwise.
  const raises = raisesAfter(chain).filter((raise) => count >= (USUAL[raise]?.makes ?? 0));
  return (['quiero', 'no quiero', ...raises] as const)
    .map((reply) => ({ reply, sum: allFlors().reduce((sum, flor) => sum + does(flor, made) * worth(reply, flor), 0) }))
    .reduce((best, other) => (other.sum > best.sum ? other : best)).reply;
}
