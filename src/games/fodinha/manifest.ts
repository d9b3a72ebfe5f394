import { cardGame, TRICK_EVENTS } from '../shared/card-game.js';
import type { Manifest, Narrated } from '../shared/manifest.js';
import { fodinhaHeuristic } from './bots/heuristic.js';
import { fodinhaSearch } from './bots/search.js';
import { fodinhaSensible } from './bots/sensible.js';
import { RULES_IN_PORTUGUESE, VALUES_IN_PORTUGUESE } from './rule-words.js';
import { FODINHA_GAMES, type FodinhaEvent, type FodinhaMove, type FodinhaView } from './rules/index.js';
import { fodinhaWords, narrateFodinha } from './words/index.js';
import { summarizeFodinha } from './words/summary.js';

export const fodinha: Manifest<FodinhaView, FodinhaMove, Narrated<FodinhaEvent>> = {
  ...cardGame(fodinhaWords),
  kind: 'fodinha',
  games: FODINHA_GAMES,
  rulesInPortuguese: RULES_IN_PORTUGUESE,
  valuesInPortuguese: VALUES_IN_PORTUGUESE,
  heuristic: fodinhaHeuristic,
  search: fodinhaSearch,
  sensible: fodinhaSensible,
  narrate: narrateFodinha,
  summarize: summarizeFodinha,
  events: {
    ...TRICK_EVENTS,
    vira: {},
    bid: { holdMs: 200, headline: true },
    end_bid: {},
    tiebreak: { holdMs: 2500, headline: true, news: true },
    hand_void: { holdMs: 1200, news: true },
  },
};
