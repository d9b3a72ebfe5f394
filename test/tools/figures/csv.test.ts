import { expect, test } from 'vitest';
import { csv } from '../../../src/tools/figures/csv.js';

test.each([
  ['=1+1', `"'=1+1"`],
  [' @SUM(A1)', `"' @SUM(A1)"`],
  ['\t-2', `"' -2"`],
  ['a, -1', '"a, -1"'],
  ['a; +1', '"a; +1"'],
  ['say "oi",\r\nAna', '"say ""oi"",  Ana"'],
])('the text %j stays text in a spreadsheet, and only a formula gains an apostrophe', (text, cell) => {
  expect(csv([[text]], 'en')).toBe(`\ufeff${cell}\r\n`);
});

test('a Portuguese spreadsheet gets semicolons and decimal commas', () => {
  const rows = [['a.b', -1.5, 2]];
  expect([csv(rows, 'en'), csv(rows, 'pt')]).toEqual(['\ufeff"a.b",-1.5,2\r\n', '\ufeff"a.b";-1,5;2\r\n']);
});
