// A bot as a module, to start from: it bids as little as it may, never raises, and plays any card.
//
//     anel arena --bots examples/bots/cautious.mjs,random
//
// Return one of `moves`, or a promise of one. Take chances from `random`, so that --seed repeats a game.

export default function cautious(view, moves, random) {
  if (view.kind === 'fodinha' && view.phase === 'bid') return moves[0];
  const cards = moves.filter((move) => move.type === 'play' && !move.faceDown);
  const answers = moves.filter((move) => move.type === 'accept' || move.call === 'quiero');
  return random.pick([cards, answers, moves].find((some) => some.length > 0));
}
