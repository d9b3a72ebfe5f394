/** What "still works" means: all that the release said is said today, and more may be. */

import { expect } from 'vitest';
import { run } from '../e2e/harness.js';
import { RELEASED, TODAY, type Version } from './release.js';

/** Both ways to share a table. `first` takes seat 0, which deals first and proposes the rings. */
export const SIDES = [
  { name: 'released', first: RELEASED, second: TODAY },
  { name: 'current', first: TODAY, second: RELEASED },
];

/** Runs one scenario on both versions at once. */
export async function onBoth<Result>(scenario: (version: Version) => Promise<Result>) {
  const [released, today] = await Promise.all([scenario(RELEASED), scenario(TODAY)]);
  return { released, today };
}

/** The same events in the same order, each with its released fields. New events and new fields pass. */
export function expectEventsKept(today: { event: string }[], released: { event: string }[]) {
  expect(released).not.toEqual([]);
  const known = new Set(released.map(({ event }) => event));
  expect(today.filter(({ event }) => known.has(event))).toMatchObject(released);
}

/** Every path in a JSON value, with its type: `view.hand[].card: string`. */
function fieldsOf(value: unknown, path: string): string[] {
  if (Array.isArray(value)) return [`${path}: array`, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  if (value === null) return [`${path}: null`];
  if (typeof value !== 'object') return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, field]) => fieldsOf(field, `${path}.${key}`));
}

/** For values that differ from run to run: each released field is there, with its type. */
export function expectFieldsKept(today: unknown, released: unknown) {
  const [present, wanted] = [new Set(fieldsOf(today, '')), new Set(fieldsOf(released, ''))];
  expect(wanted.size).toBeGreaterThan(1);
  expect([...wanted].filter((field) => !present.has(field))).toEqual([]);
}

/** Today verifies a finished journal of the release's, and retells it as the release does. Returns that retelling. */
export async function expectJournalKept(journal: string) {
  const { released, today } = await onBoth((version) => run(['replay', journal, '--json'], version));
  expect(today).toMatchObject({ status: 0, stderr: '' });
  expectEventsKept(today.events, released.events);
  const stdout = expect.stringContaining(released.all('game_over')[0].digest);
  expect(await run(['verify', journal], TODAY)).toMatchObject({ status: 0, stdout, stderr: '' });
  return today;
}
