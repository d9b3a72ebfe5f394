// How players choose a card. Many follow a rule of thumb, and then each card that they lay says much about the rest.

import {
  type Hand,
  laidOf,
  levelAt,
  sizeOf,
  type Table,
  TWO,
  teamLeads,
  topOf,
  trickOf,
  turnOf,
  wonFirstTrick,
} from './tricks.js';

/**
 * A `careful` player lays the card that looks best, and a `careless` one any card. To take a trick, an `eager` one
 * spends its highest card, and a `thrifty` one the lowest that leads for now.
 */
export const HABIT = { careful: 0, eager: 1, thrifty: 2, careless: 3 } as const;
export type Habit = (typeof HABIT)[keyof typeof HABIT];

/** In place of a card: the habit has no rule here, and the player is careful. */
export const NO_RULE = -1;

/** The position in `hand` of the card that the player on turn lays by habit. */
export function habitualCard(habit: Habit, table: Table, hand: Hand, places: number): number {
  if (habit !== HABIT.eager && habit !== HABIT.thrifty) return NO_RULE;
  const team = turnOf(table, places) & 1;
  if (laidOf(table) === places - 1 || wonFirstTrick(table, team)) return NO_RULE;
  const highest = sizeOf(hand) - 1;
  if (levelAt(hand, highest) <= topOf(table)) return trickOf(table) === 0 ? 0 : NO_RULE;
  if (teamLeads(table, team) && topOf(table) >= TWO) return trickOf(table) === 0 ? 0 : NO_RULE;
  if (habit === HABIT.eager) return highest;
  let at = 0;
  while (levelAt(hand, at) <= topOf(table)) at++;
  return at;
}
