// `search` for PandemicChess: it takes the moves that `heuristic` likes best, and tries every reply to each.

import type { Bot } from '../../../bots/bot.js';
import { contact, victory } from '../rules/contact.js';
import type { PandemicMove, PandemicView } from '../rules/index.js';
import { movePiece, movesOf } from '../rules/movement.js';
import { opposite } from '../rules/state.js';
import { doctorsLead, judgeOf, WORTH } from './heuristic.js';

/** Moves are tried until so many have been found that no reply wins against. */
const BREADTH = 6;

export const pandemicSearch: Bot<PandemicView, PandemicMove> = (view, moves, random) => {
  const { position, sign, plan, score } = judgeOf(view);
  const liked = random
    .shuffled(moves)
    .map((move) => ({ move, score: score(move) }))
    .sort((a, b) => b.score - a.score);
  const tried: { move: PandemicMove; worth: number }[] = [];
  let safe = 0;
  for (const { move } of liked) {
    const moved = movePiece(position, move);
    const now = contact(moved).state;
    const replies = victory(now) ? [] : movesOf(now, opposite(view.side));
    const ends = replies.length === 0 ? [now] : replies.map((reply) => contact(movePiece(now, reply)).state);
    const worst = Math.min(...ends.map((end) => sign * doctorsLead(end)));
    tried.push({ move, worth: (sign * doctorsLead(now) + worst) / 2 + plan(moved) });
    if (worst > -WORTH.victory && ++safe === BREADTH) break;
  }
  return tried.reduce((best, other) => (other.worth > best.worth ? other : best)).move;
};
