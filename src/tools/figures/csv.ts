import type { Language } from '../../core/language.js';

export type Cell = string | number;

/** A spreadsheet set to Portuguese writes 1,5 for 1.5, and so splits its cells at semicolons. */
const MARKS: Readonly<Record<Language, { separator: string; decimal: string }>> = {
  en: { separator: ',', decimal: '.' },
  pt: { separator: ';', decimal: ',' },
};

/** RFC 4180, with the byte order mark that tells a spreadsheet that it is UTF-8. */
export function csv(rows: readonly (readonly Cell[])[], language: Language): string {
  return `\ufeff${csvLines(rows, language)}`;
}

/** More rows, for a file that `csv` has begun. */
export function csvLines(rows: readonly (readonly Cell[])[], language: Language): string {
  const { separator, decimal } = MARKS[language];
  const written = (cell: Cell): string =>
    typeof cell === 'number' ? String(cell).replace('.', decimal) : quoted(cell);
  return rows.map((row) => `${row.map(written).join(separator)}\r\n`).join('');
}

/** A spreadsheet runs a text that starts like a formula, unless an apostrophe comes first. */
function quoted(text: string): string {
  const inert = text.replace(/\p{Cc}/gu, ' ').replace(/^(?=\s*[=+\-@＝＋－＠])/u, "'");
  return `"${inert.replaceAll('"', '""')}"`;
}
