import type { Bot } from './bot.js';

const SLIPS = 0.5;

/** Plays as `bot` does, but often makes its second choice instead, if that is a move of the same type. */
export function easyBot(bot: Bot): Bot {
  return (view, moves, random, whispers) => {
    const first = bot(view, moves, random, whispers);
    if (moves.length === 1 || random.fraction() >= SLIPS) return first;
    const others = moves.filter((move) => move !== first);
    const second = bot(view, others, random, whispers);
    return second.type === first.type ? second : first;
  };
}
