// Bots turn one seat's view into one of its legal moves. This is their registry: a name, then the game's family.

import { isArgentinoMove } from '../games/argentino/index.js';
import { isFodinhaMove } from '../games/fodinha/index.js';
import type { Move, View } from '../games/index.js';
import { isPandemicMove } from '../games/pandemic/index.js';
import { isTrucoMove } from '../games/truco/index.js';
import { argentinoHeuristic } from './argentino/heuristic.js';
import type { Bot } from './bot.js';
import { fodinhaHeuristic } from './fodinha/heuristic.js';
import { pandemicHeuristic } from './pandemic/heuristic.js';
import { randomBot } from './random.js';
import { trucoHeuristic } from './truco/heuristic.js';

export const BOT_NAMES = ['random', 'heuristic'] as const;
export type BotName = (typeof BOT_NAMES)[number];

const heuristic: Bot<View, Move> = (view, moves, random) => {
  switch (view.kind) {
    case 'fodinha':
      return fodinhaHeuristic(view, moves.filter(isFodinhaMove), random);
    case 'truco':
      return trucoHeuristic(view, moves.filter(isTrucoMove), random);
    case 'argentino':
      return argentinoHeuristic(view, moves.filter(isArgentinoMove), random);
    case 'pandemic':
      return pandemicHeuristic(view, moves.filter(isPandemicMove), random);
  }
};

const BOTS: Readonly<Record<BotName, Bot<View, Move>>> = { random: randomBot, heuristic };

export function findBot(name: BotName): Bot<View, Move> {
  return BOTS[name];
}
