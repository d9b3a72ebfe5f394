import { type FodinhaView, livesLost } from '../rules/index.js';

/** A player's claim on the game grows as this power of its lives. */
const POWER = 2.2;
/** How much more our own lives are expected to last. */
const EDGE = 2;
/** In points: how far a hand moves two players' totals apart, and what is left of that doubt after the last. */
const SPREAD = { aHand: 0.6, least: 0.1 };

/** The viewer's rough chance of winning the game, after a hand with these bids and tricks, by place. */
type Worth = (bids: ArrayLike<number>, won: ArrayLike<number>) => number;

export function worthOfHand(view: FodinhaView): Worth {
  return view.handsLeft === null ? worthInLives(view) : worthInPoints(view, view.handsLeft);
}

/** A lead counts for more as the hands run out. */
function worthInPoints(view: FodinhaView, handsLeft: number): Worth {
  const points = view.bidOrder.map((seat) => view.points[seat] ?? 0);
  const me = view.bidOrder.indexOf(view.seat);
  const spread = SPREAD.least + SPREAD.aHand * Math.sqrt(handsLeft);
  return (bids, won) => {
    const total = (place: number): number =>
      (points[place] ?? 0) + livesLost(bids[place] ?? 0, won[place] ?? 0, view.rules.penalty);
    const ours = total(me);
    let claims = 0;
    for (let place = 0; place < points.length; place++) claims += Math.exp((ours - total(place)) / spread);
    return 1 / claims;
  };
}

function worthInLives(view: FodinhaView): Worth {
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
    // If all go out together, they start level in another hand, or else the least overdrawn win.
    if (ours <= 0 && theirBest <= 0 && view.rules.allOut === 'replay') return 1 / lives.length;
    if (ours <= 0) return (1 + Math.sign(ours - theirBest)) / 2;
    const claim = EDGE * (claims[ours] ?? 0);
    return claim / (claim + theirClaims);
  };
}
