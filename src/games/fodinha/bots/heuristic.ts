import type { Random } from '../../../core/random.js';
import type { Card } from '../../../core/table/game.js';
import { highest, strength, unseenCards } from '../../shared/rules/cards.js';
import { type FodinhaMove, type FodinhaView, livesLost, trickWinner } from '../rules/index.js';

/** Gives each card a chance of taking a trick, and makes the move that expects to lose the fewest lives. */
export function fodinhaHeuristic(view: FodinhaView, moves: readonly FodinhaMove[], random: Random): FodinhaMove {
  const unseen = unseenCards(view);
  const strengths = unseen.map((card) => strength(card, view));
  const beats = (card: Card, rivals: number): number => {
    const own = strength(card, view);
    return (strengths.filter((other) => other < own).length / Math.max(1, unseen.length)) ** rivals;
  };
  const rivals = view.living.length - 1;
  const chances = view.hand.map(({ card }) => (card === null ? hiddenChance(view, unseen) : beats(card, rivals)));

  const cost = (move: FodinhaMove): number => {
    if (move.type === 'bid') return expectedLoss(view, move.bid, chances);
    const played = view.hand.map(({ slot, card }, at) => {
      if (slot !== move.slot || card === null) return chances[at] ?? 0;
      const leads = trickWinner([...view.trick, { seat: view.seat, card }], view, view.rules.ties) === view.seat;
      return leads ? beats(card, rivals - view.trick.length) : 0;
    });
    return expectedLoss(view, (view.bids[view.seat] ?? 0) - (view.won[view.seat] ?? 0), played);
  };
  return random.pick(highest(moves, (move) => -cost(move)));
}

/** The chance that a card its holder cannot see takes the hand's only trick. */
function hiddenChance(view: FodinhaView, unseen: readonly Card[]): number {
  if (view.sight === 'blind') return 1 / view.living.length;
  const others = view.living
    .filter((seat) => seat !== view.seat)
    .flatMap((seat) => (view.hands[seat] ?? []).map(({ card }) => ({ seat, card })));
  const wins = (card: Card): boolean =>
    trickWinner([...others, { seat: view.seat, card }], view, view.rules.ties) === view.seat;
  return unseen.filter(wins).length / unseen.length;
}

/** The lives that `wanted` more tricks would cost on average, if each card won by its own chance. */
function expectedLoss(view: FodinhaView, wanted: number, chances: readonly number[]): number {
  let odds = [1];
  for (const chance of chances) {
    const before = odds;
    odds = [...before, 0].map((same, won) => same * (1 - chance) + (before[won - 1] ?? 0) * chance);
  }
  return odds.reduce((sum, odd, won) => sum + odd * livesLost(wanted, won, view.rules.penalty), 0);
}
