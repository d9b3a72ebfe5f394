/** All that decides a simulated lesson, and its form in a link. */

import { z } from 'zod';
import { parseJson } from '../../../core/attempt.js';
import { tableSettingsSchema } from '../../../core/peer/index.js';
import { MAX_NODES } from '../../../core/ring/wire/entry.js';
import type { Game } from '../../../core/table/game.js';
import { GAMES } from '../../../games/catalog.js';
import { actionSchema } from '../hub/commands.js';
import { TEXTS_ONLY } from './texts-only.js';

export const MAX_ACTIONS = 2000;
export const MAX_LESSON_MS = 3 * 60 * 60 * 1000;
export const LAB_GAMES: readonly Game[] = [...GAMES, TEXTS_ONLY];

export function gameOf({ game }: { game: string }): Game {
  return LAB_GAMES.find(({ name }) => name === game) ?? TEXTS_ONLY;
}

export const setupSchema = tableSettingsSchema
  .pick({ game: true, rules: true, dealing: true })
  .extend({
    stations: z.int().min(2).max(MAX_NODES),
    paceMs: z.number().min(0),
    graceMs: z.number().min(0),
    seed: z.int(),
  })
  .refine((setup) => {
    const { name, seatCounts, rules } = gameOf(setup);
    return name === setup.game && seatCounts.includes(setup.stations) && rules.safeParse(setup.rules).success;
  });
export type Setup = z.infer<typeof setupSchema>;

/** Whole milliseconds of the ring's time. */
const moment = z.int().min(0).max(MAX_LESSON_MS);

const scenarioSchema = z.object({
  setup: setupSchema,
  actions: z
    .array(z.tuple([moment, actionSchema]))
    .max(MAX_ACTIONS)
    .refine((actions) => actions.every(([at], place) => at >= (actions[place - 1]?.[0] ?? 0))),
  /** Where it opens, paused. At 0 it runs from the start. */
  at: moment,
});
export type Scenario = z.infer<typeof scenarioSchema>;

/** Letters, digits, `-` and `_` alone, at none of which a mail program cuts a link. */
export function toFragment(scenario: Scenario): string {
  return Buffer.from(JSON.stringify(scenario)).toString('base64url');
}

export function fromFragment(fragment: string): Scenario | undefined {
  return scenarioSchema.safeParse(parseJson(Buffer.from(fragment, 'base64url').toString())).data;
}
