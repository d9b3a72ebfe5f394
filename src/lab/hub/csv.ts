import type { Voice } from '../../players/words/voice.js';
import { COUNTED, type FrameRow, type NewsItem, type NodeScene } from '../scene.js';

type Cell = string | number;

/** RFC 4180, with the byte order mark that tells a spreadsheet that it is UTF-8. */
function csv(rows: readonly (readonly Cell[])[]): string {
  return `\ufeff${rows.map((row) => `${row.map(cell).join()}\r\n`).join('')}`;
}

/**
 * A spreadsheet runs a text that starts like a formula, unless an apostrophe comes first. One set to Portuguese splits
 * cells at semicolons, so a formula may start there too.
 */
function cell(value: Cell): string {
  if (typeof value === 'number') return String(value);
  const inert = value.replace(/\p{Cc}/gu, ' ').replace(/(^|[;,])(?=[\s"]*[=+\-@＝＋－＠])/gu, "$1'");
  return `"${inert.replaceAll('"', '""')}"`;
}

export function framesCsv(rows: readonly FrameRow[], { name }: Voice): string {
  const lines = rows.map(({ at, kind, from, to, via, epoch, hop, resend, bytes, fate, cargo }) => {
    const entries = cargo.map((entry) => `${name(entry.from)}: ${entry.label}`).join(' | ');
    const text = cargo.flatMap((entry) => entry.text ?? []).join(' | ');
    const [counter = 0, proposer = 0] = epoch.split('.').map(Number);
    const route = [name(from), name(to), via === null ? '' : name(via)];
    return [Math.round(at), kind, ...route, counter, proposer, hop, Number(resend), bytes, fate, entries, text];
  });
  return csv(['time_ms kind from to via epoch proposer hop resend bytes fate entries text'.split(' '), ...lines]);
}

export function countersCsv(nodes: readonly NodeScene[]): string {
  return csv([
    ['node', ...COUNTED],
    ...nodes.map(({ name, counters }) => [name, ...COUNTED.map((key) => counters[key])]),
  ]);
}

export function newsCsv(news: readonly NewsItem[], { t }: Voice): string {
  return csv([['time_ms', 'tone', 'text'], ...news.map(({ at, tone, text }) => [Math.round(at), tone, t(text)])]);
}
