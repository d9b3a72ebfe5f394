import type { Manifest, Narrated } from '../shared/manifest.js';
import { pandemicHeuristic } from './bots/heuristic.js';
import { pandemicSearch } from './bots/search.js';
import { pandemicSensible } from './bots/sensible.js';
import { RULES_IN_PORTUGUESE } from './rule-words.js';
import { type PandemicEvent, type PandemicMove, type PandemicView, pandemicChess } from './rules/index.js';
import { pandemicText } from './screen/text.js';
import { narratePandemic, pandemicWords } from './screen/words.js';

export const pandemic: Manifest<PandemicView, PandemicMove, Narrated<PandemicEvent>> = {
  kind: 'pandemic',
  games: [pandemicChess],
  rulesInPortuguese: RULES_IN_PORTUGUESE,
  heuristic: pandemicHeuristic,
  search: () => pandemicSearch,
  sensible: pandemicSensible,
  words: pandemicWords,
  narrate: narratePandemic,
  text: pandemicText,
  terminal: async () => (await import('./terminal/board.js')).terminalBoard(),
  web: async () => (await import('./page/table.js')).WEB_BOARD,
  events: {
    board_set: { headline: true },
    piece_moved: { headline: true },
    turn_passed: { headline: true, news: true },
    chest_opened: { news: true },
    tea_hidden: { news: true },
    tea_taken: { news: true },
    quarantined: { news: true },
    mask_lost: { news: true },
    infected: { news: true },
    outcome: {},
  },
};
