/** The lab's records as rows for a spreadsheet. The names of the columns are the same in every language. */

import type { Voice } from '../../../ui/words/voice.js';
import type { Cell } from '../../figures/csv.js';
import { COUNTED, type FrameRow, type NewsItem, type NodeScene } from '../common/scene.js';

export const FRAME_COLUMNS = 'time_ms kind from to via epoch proposer hop resend bytes fate entries text'.split(' ');

export function frameCells(row: FrameRow, { name }: Voice): Cell[] {
  const { at, kind, from, to, via, epoch, hop, resend, bytes, fate, cargo } = row;
  const entries = cargo.map((entry) => `${name(entry.from)}: ${entry.label}`).join(' | ');
  const text = cargo.flatMap((entry) => entry.text ?? []).join(' | ');
  const [counter = 0, proposer = 0] = epoch.split('.').map(Number);
  const route = [name(from), name(to), via === null ? '' : name(via)];
  return [Math.round(at), kind, ...route, counter, proposer, hop, Number(resend), bytes, fate, entries, text];
}

export function counterTable(nodes: readonly NodeScene[]): Cell[][] {
  return [['node', ...COUNTED], ...nodes.map(({ name, counters }) => [name, ...COUNTED.map((key) => counters[key])])];
}

export function newsTable(news: readonly NewsItem[], { t }: Voice): Cell[][] {
  return [['time_ms', 'tone', 'text'], ...news.map(({ at, tone, text }) => [Math.round(at), tone, t(text)])];
}
