// Fodinha: bid how many tricks you will take, and lose a life for each trick of error.
// A preset is data (rules.ts); needs.ts says what comes next, and apply.ts takes the answer.
import type { Game } from '../../../core/table/game.js';
import { apply } from './apply.js';
import { moves, need } from './needs.js';
import { FODINHA_PRESETS, rulesSchema, type StatedRules } from './rules.js';
import { type FodinhaEvent, type FodinhaMove, type FodinhaState, firstHand } from './state.js';
import { type FodinhaView, view } from './view.js';

export { livesLost, trickWinner } from './scoring.js';
export { bindsLastBidder } from './state.js';
export type { FodinhaEvent, FodinhaMove, FodinhaView };

export type FodinhaGame = Game<FodinhaState, FodinhaMove, FodinhaView, FodinhaEvent, StatedRules>;

export const FODINHA_GAMES: readonly FodinhaGame[] = FODINHA_PRESETS.map((preset) => ({
  name: preset.name,
  summary: preset.summary,
  seatCounts: [2, 3, 4, 5, 6, 7, 8],
  rules: rulesSchema(preset),
  start: (setup) => firstHand(preset, setup),
  need,
  dealer: (state) => state.dealer,
  playedBy: (state, seat) => (state.living.includes(seat) ? seat : null),
  moves,
  apply,
  view,
}));
