/** A report as one page, with no script and nothing to load. It prints, and each figure and table can be saved from it. */

import type { Language } from '../../core/language.js';
import { type Cell, csv } from './csv.js';
import { escaped } from './markup.js';
import { type RingFigure, ringSvg } from './ring.js';
import { type Sequence, sequenceSvg } from './sequence.js';

/** Every text is plain, and already in the page's language. `file` is what it is saved as, less the extension. */
export type Block =
  | { kind: 'text'; text: string }
  | { kind: 'facts'; facts: readonly (readonly [name: string, value: string])[] }
  /** A `folded` table is too long to print: the page has only this caption, and its CSV. */
  | { kind: 'table'; file: string; head: readonly string[]; rows: readonly (readonly Cell[])[]; folded?: string }
  | { kind: 'sequence'; file: string; caption: string; diagram: Sequence }
  | { kind: 'rings'; rings: readonly { file: string; caption: string; ring: RingFigure }[] };

export interface Section {
  heading: string;
  blocks: readonly Block[];
}

export interface Handout {
  title: string;
  lead?: string;
  sections: readonly Section[];
}

export interface SavedFile {
  name: string;
  text: string;
}

const SEQUENCE_WIDTH = 720;
/** A long diagram is drawn in pieces, each under the names of its lanes, so that no sheet cuts through an arrow. */
const ROWS_A_PIECE = 8;
/** A table no longer than this is kept on one sheet. */
const SHORT_TABLE = { rows: 24, letters: 1000 };
const SAVE = { en: 'Save', pt: 'Salvar' };

const STYLE = `
@page { margin: 16mm 15mm; @bottom-center { content: counter(page) " / " counter(pages); font: 9pt sans-serif; } }
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 48rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0.2rem; }
h2 { margin: 2rem 0 0.6rem; border-bottom: 1px solid #c9d0d9; break-after: avoid; }
h1, p, dd, figcaption { overflow-wrap: anywhere; }
h2 + p, p:has(+ .wide) { break-after: avoid; }
dl { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: 0.2rem 1rem; break-inside: avoid; }
dt { font-weight: 600; }
dd, figure { margin: 0; }
.wide { overflow-x: auto; margin-top: 0.8rem; }
table { border-collapse: collapse; min-width: 50%; font-size: 0.93em; }
th, td { padding: 0.2rem 0.55rem; border-bottom: 1px solid #c9d0d9; text-align: left; vertical-align: top; }
th { border-bottom-color: #1c2430; vertical-align: bottom; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
th.number { width: 4em; }
tr, svg, .short, .rings figure { break-inside: avoid; }
svg { display: block; max-width: 100%; height: auto; margin: 0 auto; }
.wide svg { min-width: 34rem; }
.rings { display: flex; justify-content: center; flex-wrap: wrap; gap: 1rem 2%; }
.rings figure { width: 32%; min-width: 12rem; flex: none; text-align: center; }
.rings.large figure { width: 49%; min-width: 19rem; }
figcaption, .save { margin-top: 0.3rem; font-size: 0.9em; color: #4a5563; }
.save { margin: 0.3rem 0 1rem; }
figcaption:first-child { margin-top: 1.4rem; font-weight: 600; color: inherit; break-after: avoid; }
a { color: #1f5fbf; white-space: nowrap; }
@media print {
  body { font-size: 10pt; max-width: none; margin: 0; padding: 0; }
  a, .save { display: none; }
  .wide { overflow: visible; }
}`;

export function handoutPage({ title, lead, sections }: Handout, language: Language): string {
  return [
    `<!doctype html><html lang="${language}"><meta charset="utf-8">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escaped(title)}</title><style>${STYLE}</style><main><h1>${escaped(title)}</h1>`,
    lead === undefined ? '' : `<p>${escaped(lead)}</p>`,
    ...sections.flatMap(({ heading, blocks }) => [
      `<h2>${escaped(heading)}</h2>`,
      ...blocks.map((block) => blockHtml(block, language)),
    ]),
    '</main></html>\n',
  ].join('\n');
}

/** What the page's links save. */
export function handoutFiles({ sections }: Handout, language: Language): SavedFile[] {
  return sections.flatMap(({ blocks }) => blocks.flatMap((block) => filesOf(block, language)));
}

function filesOf(block: Block, language: Language): SavedFile[] {
  switch (block.kind) {
    case 'text':
    case 'facts':
      return [];
    case 'table':
      return [{ name: `${block.file}.csv`, text: csv([block.head, ...block.rows], language) }];
    case 'sequence':
      return [{ name: `${block.file}.svg`, text: sequenceSvg(block.diagram, { width: SEQUENCE_WIDTH }) }];
    case 'rings':
      return block.rings.map(({ file, ring }) => ({ name: `${file}.svg`, text: ringSvg(ring) }));
  }
}

function blockHtml(block: Block, language: Language): string {
  const files = filesOf(block, language);
  const links = files.map((file) => saveLink(file, language));
  switch (block.kind) {
    case 'text':
      return `<p>${escaped(block.text)}</p>`;
    case 'facts':
      return `<dl>${block.facts.map(([name, value]) => `<dt>${escaped(name)}<dd>${escaped(value)}`).join('')}</dl>`;
    case 'table':
      if (block.folded !== undefined) return `<p class="save">${escaped(block.folded)} ${links[0]}</p>`;
      return `<div class="wide${isShort(block.rows) ? ' short' : ''}" tabindex="0">${tableHtml(block, language)}</div><p class="save">${links[0]}</p>`;
    case 'sequence': {
      const { rows } = block.diagram;
      const pieces = Array.from({ length: Math.max(Math.ceil(rows.length / ROWS_A_PIECE), 1) }, (_, at) =>
        sequenceSvg(
          { ...block.diagram, rows: rows.slice(at * ROWS_A_PIECE, (at + 1) * ROWS_A_PIECE) },
          { width: SEQUENCE_WIDTH },
        ),
      );
      return `<figure><figcaption>${escaped(block.caption)} ${links[0]}</figcaption><div class="wide" tabindex="0">${pieces.join('\n')}</div></figure>`;
    }
    case 'rings': {
      const figures = block.rings.map(
        ({ caption }, at) =>
          `<figure>${files[at]?.text}<figcaption>${escaped(caption)} ${links[at]}</figcaption></figure>`,
      );
      const large = block.rings.some(
        ({ ring }) => ring.nodes.length > 6 || ring.nodes.some(({ name }) => name.length > 8),
      );
      return `<div class="rings${large ? ' large' : ''}">${figures.join('\n')}</div>`;
    }
  }
}

function isShort(rows: readonly (readonly Cell[])[]): boolean {
  return rows.length <= SHORT_TABLE.rows && rows.flat().join('').length <= SHORT_TABLE.letters;
}

function tableHtml({ head, rows }: Block & { kind: 'table' }, language: Language): string {
  const format = new Intl.NumberFormat(language, { useGrouping: false });
  const classes = head.map((_, at) => (rows.some((row) => typeof row[at] === 'number') ? ' class="number"' : ''));
  const line = (tag: string, cells: readonly Cell[]): string =>
    `<tr>${cells.map((cell, at) => `<${tag}${classes[at] ?? ''}>${typeof cell === 'number' ? format.format(cell) : escaped(cell)}`).join('')}`;
  return `<table><thead>${line('th', head)}<tbody>${rows.map((row) => line('td', row)).join('\n')}</table>`;
}

function saveLink({ name, text }: SavedFile, language: Language): string {
  const [kind, type] = name.endsWith('.svg') ? ['SVG', 'image/svg+xml'] : ['CSV', 'text/csv'];
  // Half a surrogate pair has no UTF-8.
  const data = encodeURIComponent(text.replace(/\p{Cs}/gu, '\ufffd'));
  return `<a download="${escaped(name)}" href="data:${type};charset=utf-8,${data}">${SAVE[language]} ${kind}</a>`;
}
