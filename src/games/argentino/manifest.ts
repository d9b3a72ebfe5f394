import { cardGame, TRICK_EVENTS } from '../shared/card-game.js';
import type { Manifest, Narrated } from '../shared/manifest.js';
import { argentinoHeuristic } from './bots/heuristic.js';
import { argentinoSignal } from './bots/position.js';
import { argentinoSearch } from './bots/search.js';
import { argentinoSensible } from './bots/sensible.js';
import { RULES_IN_PORTUGUESE } from './rule-words.js';
import { type ArgentinoEvent, type ArgentinoMove, type ArgentinoView, trucoArgentino } from './rules/index.js';
import { argentinoWords, exclaimArgentino, narrateArgentino, summarizeArgentino } from './words.js';

export const argentino: Manifest<ArgentinoView, ArgentinoMove, Narrated<ArgentinoEvent>> = {
  ...cardGame(argentinoWords),
  kind: 'argentino',
  games: [trucoArgentino],
  rulesInPortuguese: RULES_IN_PORTUGUESE,
  heuristic: argentinoHeuristic,
  search: argentinoSearch,
  sensible: argentinoSensible,
  signal: argentinoSignal,
  narrate: narrateArgentino,
  summarize: summarizeArgentino,
  exclaim: exclaimArgentino,
  events: {
    ...TRICK_EVENTS,
    call: { holdMs: 400, headline: true },
    tantos: { holdMs: 600 },
    bet_won: { holdMs: 1200, news: true },
    proof: { holdMs: 1400, news: true },
    stand_in: { news: true },
  },
};
