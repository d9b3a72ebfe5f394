import { textWidth } from '../../../ui/terminal/unicode.js';
import type { Diagram } from './index.js';

const LANE_WIDTH = 8;

/** A sequence diagram in plain text, with each datagram beside its arrow. */
export function diagramLines({ lanes, subject, hops }: Diagram, words: { legend: string; lost: string }): string[] {
  const heads = lanes.map((name, lane) => {
    const head = [...name].slice(0, LANE_WIDTH - 2).join('') + (lane === subject ? '*' : '');
    return head + ' '.repeat(Math.max(0, LANE_WIDTH - textWidth(head)));
  });
  const rows = hops.map(({ atMs, from, to, label, lost }) => {
    const [left, right] = [Math.min(from, to) * LANE_WIDTH, Math.max(from, to) * LANE_WIDTH];
    const tip = to > from ? right - 1 : left + 1;
    const cells = Array.from({ length: (lanes.length - 1) * LANE_WIDTH + 1 }, (_, at) => {
      if (at === tip) return lost ? 'x' : to > from ? '>' : '<';
      return at > left && at < right ? '-' : at % LANE_WIDTH === 0 ? '|' : ' ';
    });
    return `${String(atMs).padStart(6)}  ${cells.join('')}  ${label}${lost ? ` (${words.lost})` : ''}`;
  });
  return [`    ms  ${heads.join('')}(${words.legend})`, ...rows];
}
