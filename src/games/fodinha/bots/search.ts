// `search` for fodinha: imagine deals that fit the bids and cards so far, play each move out on all of them, and take
// the one that leaves the best chance of outliving the others.

import type { Bot } from '../../../bots/bot.js';
import { OpponentModel } from '../../../bots/search/opponent-model.js';
import { type Budget, race } from '../../../bots/search/race.js';
import { Sampler } from '../../../bots/search/sampler.js';
import type { Seat } from '../../../core/table/game.js';
import type { FodinhaMove, FodinhaView } from '../rules/index.js';
import { Evidence } from './evidence.js';
import { foreheadBid } from './forehead.js';
import { fodinhaHeuristic } from './heuristic.js';
import { cardValue, Judgement, Playout, STYLE_SHARES } from './playout.js';
import { worthOfHand } from './worth.js';

const BUDGET: Budget = { leastDeals: 32, playouts: 300 };
/** Bids further than this from the tricks that the cards promise are not tried. */
const BID_REACH = 2.2;

/** For one seat. */
export function fodinhaSearch(): Bot<FodinhaView, FodinhaMove> {
  const reads = new OpponentModel(STYLE_SHARES);
  let latest: { hand: number; seats: readonly Seat[]; sampler: Sampler } | undefined;
  return (view, moves, random) => {
    if (latest && latest.hand !== view.handNumber) {
      reads.learn(latest.seats, latest.sampler.posteriors());
      latest = undefined;
    }
    if (moves.length === 1 || view.sight === 'blind') return fodinhaHeuristic(view, moves, random);
    const priors = reads.of(view.bidOrder);
    if (view.sight === 'forehead') return { type: 'bid', bid: foreheadBid(view, priors) };

    const judgement = new Judgement(view);
    const own = Int8Array.from(view.hand, ({ card }) => (card === null ? 0 : cardValue(view, card)));
    const options = sensibleOptions(view, moves, own, judgement);
    if (options.length <= 1) return options[0]?.move ?? fodinhaHeuristic(view, moves, random);
    const evidence = new Evidence(view, priors, judgement);
    const sampler = new Sampler(evidence, random);
    latest = { hand: view.handNumber, seats: view.bidOrder, sampler };
    const playout = new Playout(view, judgement, own);
    const worth = worthOfHand(view);
    return race(options, BUDGET, {
      deal() {
        sampler.next();
        playout.deal(sampler, evidence.counts, random);
      },
      judge({ choice }) {
        playout.run(choice);
        return worth(playout.bids, playout.won);
      },
    }).move;
  };
}

/** The bids within reach, or one card of each value. `choice` is the move as a playout takes it. */
function sensibleOptions(
  view: FodinhaView,
  moves: readonly FodinhaMove[],
  own: Int8Array,
  judgement: Judgement,
): { move: FodinhaMove; choice: number }[] {
  const promised = judgement.expectedTricks(own, 0, own.length);
  return moves.flatMap((move): { move: FodinhaMove; choice: number }[] => {
    if (move.type === 'bid') return Math.abs(move.bid - promised) <= BID_REACH ? [{ move, choice: move.bid }] : [];
    const choice = view.hand.findIndex(({ slot }) => slot === move.slot);
    return own.indexOf(own[choice] ?? 0) === choice ? [{ move, choice }] : [];
  });
}
