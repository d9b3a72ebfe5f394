import { expect, test } from 'vitest';
import { checkedRules, rulesMenu } from '../../../src/core/lobby/house-rules.js';
import { CATALOG } from '../../../src/games/catalog.js';

test('every house rule of every game is on the menu at its default, in Portuguese too, with only values that the game takes', () => {
  for (const { games, rulesInPortuguese = {}, valuesInPortuguese = {} } of CATALOG) {
    for (const game of games) {
      const menu = rulesMenu(game, checkedRules(game, {}) ?? {});
      expect(menu.map(({ key }) => key)).toEqual(Object.keys(rulesInPortuguese));
      const names = Object.values(rulesInPortuguese).map(({ name }) => name);
      expect([...new Set(names)].filter((name) => /^[^=\s]+$/.test(name))).toEqual(names);
      for (const { key, value, choices } of menu) {
        expect(choices).toContain(value);
        // An order of suits is written with their Portuguese initials.
        if (typeof value === 'string' && key !== 'suitOrder')
          expect(Object.keys(valuesInPortuguese)).toEqual(expect.arrayContaining(choices));
        for (const choice of choices) {
          expect(
            rulesMenu(game, checkedRules(game, { [key]: choice }) ?? {}).find((rule) => rule.key === key)?.value,
          ).toBe(choice);
        }
      }
    }
  }
});
