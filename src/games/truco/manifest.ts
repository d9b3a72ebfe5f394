import { cardGame, TRICK_EVENTS } from '../shared/card-game.js';
import type { Manifest, Narrated } from '../shared/manifest.js';
import { trucoHeuristic } from './bots/heuristic.js';
import { trucoSensible, trucoSignal } from './bots/position.js';
import { trucoSearch } from './bots/search.js';
import { RULES_IN_PORTUGUESE } from './rule-words.js';
import { TRUCO_GAMES, type TrucoEvent, type TrucoMove, type TrucoView } from './rules/index.js';
import { exclaimTruco, narrateTruco, summarizeTruco, trucoWords } from './words.js';

export const truco: Manifest<TrucoView, TrucoMove, Narrated<TrucoEvent>> = {
  ...cardGame(trucoWords),
  kind: 'truco',
  games: TRUCO_GAMES,
  rulesInPortuguese: RULES_IN_PORTUGUESE,
  heuristic: trucoHeuristic,
  search: trucoSearch,
  sensible: trucoSensible,
  signal: trucoSignal,
  narrate: narrateTruco,
  summarize: summarizeTruco,
  exclaim: exclaimTruco,
  events: {
    ...TRICK_EVENTS,
    vira: {},
    raise: { holdMs: 600, headline: true },
    accept: { holdMs: 600, headline: true },
    run: { holdMs: 600, headline: true },
    give_up: { holdMs: 600 },
    special_hand: { news: true },
    showdown: { holdMs: 1400, news: true },
    game_won: { holdMs: 1400, news: true },
    stand_in: { news: true },
  },
};
