/** A game's house rules as a menu, read off its schema. */

import { z } from 'zod';
import type { Game } from '../table/game.js';
import { tableSettingsSchema } from '../table/settings.js';
import type { Setup } from './records.js';
import type { RuleValue, RuleView } from './view.js';

type Shape = z.core.JSONSchema.JSONSchema;

/** A wider range of numbers is offered only so far. */
const MAX_CHOICES = 100;
/** With each rule at its default. */
const menus = new WeakMap<Game, RuleView[]>();

/** As a table's settings state them. Undefined if the game has no such rules. */
export function checkedRules(game: Game, rules: Setup['rules']): Setup['rules'] | undefined {
  return tableSettingsSchema.shape.rules.safeParse(game.rules.safeParse(rules).data).data;
}

export function rulesMenu(game: Game, rules: Setup['rules']): RuleView[] {
  const menu = menus.get(game) ?? menuOf(game);
  menus.set(game, menu);
  return menu.map((rule) => ({ ...rule, value: rule.key in rules ? (rules[rule.key] ?? null) : rule.value }));
}

function menuOf(game: Game): RuleView[] {
  const { properties = {} } = z.toJSONSchema(game.rules, { io: 'input' });
  return Object.entries(properties).flatMap(([key, shape]) => {
    if (typeof shape !== 'object') return [];
    const { description = key } = shape;
    const choices = choicesOf(shape);
    const usual = choices.find((choice) => choice === shape.default) ?? null;
    const words = { name: { en: key, pt: key }, about: { en: description, pt: description } };
    return { key, choices, value: usual, usual, ...words };
  });
}

function choicesOf(shape: Shape): RuleValue[] {
  const { type, anyOf, minimum = 0, maximum = minimum } = shape;
  if (anyOf) return anyOf.flatMap(choicesOf);
  if (shape.enum) return shape.enum;
  if (shape.const !== undefined) return [shape.const];
  if (type === 'boolean') return [false, true];
  if (type === 'null') return [null];
  const length = type === 'integer' ? Math.min(maximum - minimum + 1, MAX_CHOICES) : 0;
  return Array.from({ length }, (_, step) => minimum + step);
}
