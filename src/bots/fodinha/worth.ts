import { type FodinhaView, livesLost } from '../../games/fodinha/index.js';

/** A player's claim on the game grows as this power of its lives. */
const POWER = 2.2;
/** How much more our own lives are expected to last. */
const EDGE = 2;

/** The viewer's rough chance of winning the game, after a hand with these bids and tricks, by place. */
export function worthOfHand(view: FodinhaView): (bids: ArrayLike<number>, won: ArrayLike<number>) => number {
  const lives = view.bidOrder.map((seat) => view.lives[seat] ?? 0);
  const me = view.bidOrder.indexOf(view.seat);
  const claims = Array.from({ length: Math.max(...lives) + 1 }, (_, left) => (left === 0 ? 0 : (left + 0.5) ** POWER));
  return (bids, won) => {
    let ours = 0;
    let theirBest = Number.NEGATIVE_INFINITY;
    let theirClaims = 0;
    for (let place = 0; place < lives.length; place++) {
      const left = (lives[place] ?? 0) - livesLost(bids[place] ?? 0, won[place] ?? 0, view.rules.penalty);
      if (place === me) ours = left;
      else {
        theirBest = Math.max(theirBest, left);
        theirClaims += claims[Math.max(0, left)] ?? 0;
      }
    }
    // If all go out together, the least overdrawn win.
    if (ours <= 0) return (1 + Math.sign(ours - theirBest)) / 2;
    const claim = EDGE * (claims[ours] ?? 0);
    return claim / (claim + theirClaims);
  };
}
