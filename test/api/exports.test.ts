import { expect, test } from 'vitest';
import * as api from '../../src/index.js';

test('the package exports two functions, and nothing by accident', () => {
  expect(Object.keys(api).sort()).toEqual(['joinRing', 'playSeat']);
});
