/**
 * A table that lasts an evening, as one process takes part in it. core/lobby/ decides, and this carries it out.
 *
 *   configured.ts, hosted.ts   the two ways to a `Table`: from config.json, or by `anel host` and `anel join`
 *   evening.ts                 lobby, game, lobby, game, until its user leaves; read this first
 *   game.ts, watching.ts       this process's part in one game: nodes for its seats, and a view for those with none
 *   company.ts                 its people: the user (owner.ts), and friends with only a phone (phones.ts)
 */

export { openConfigured } from './configured.js';
export { spendEvening } from './evening.js';
export type { EveningOptions, Extensions } from './table.js';
