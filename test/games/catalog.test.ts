import { expect, test } from 'vitest';
import { z } from 'zod';
import { DEFAULT_GAME, findGame, GAMES } from '../../src/games/catalog.js';
import { scriptedGame } from './scripted-game.js';

test('games are found by name, the default among them', () => {
  expect(findGame(DEFAULT_GAME)?.name).toBe('fodinha');
  expect(GAMES.map(({ name }) => findGame(name))).toEqual(GAMES);
  expect(findGame('poker')).toBeUndefined();
});

test.each(GAMES)('the house rules of $name are strict, described, and parse again to themselves', ({ rules }) => {
  const defaults = rules.parse({});
  expect(rules.parse(defaults)).toEqual(defaults);
  expect(rules.safeParse({ livs: 3 }).success).toBe(false);
  for (const rule of Object.values(z.toJSONSchema(rules).properties)) expect(rule.description).toBeTruthy();
});

test('the referee refuses a move out of turn, and takes a legal one with its keys in any order', () => {
  const game = scriptedGame('fodinha');
  expect(() => game.move(2, { type: 'bid', bid: 0 })).toThrow('seat 2 may not');
  game.move(1, { bid: 0, type: 'bid' });
  expect(game.view(1).bids).toEqual({ 1: 0 });
});
