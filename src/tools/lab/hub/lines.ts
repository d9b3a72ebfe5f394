/** From frames to the lines of a diagram. `folded` and `ends` give the same for a list as for its parts in turn. */

import type { Kind } from '../../../core/ring/wire/frames.js';
import type { FrameRow, Gap, Line } from '../common/scene.js';

/** What a diagram first leaves out: the frames that come with every hop, and those that it only counts. */
const HIDDEN: readonly Kind[] = ['ack', 'wake'];
const COUNTED_ONLY: readonly Kind[] = ['status', 'hello'];
/** A shorter roll call between two other frames is not worth a line. */
const LEAST_ROLL_CALL = 30;

export const isDrawn = (kind: Kind): boolean => !HIDDEN.includes(kind) && !COUNTED_ONLY.includes(kind);

export const isRollCall = (kind: Kind): boolean => COUNTED_ONLY.includes(kind);

const countOf = (line: Line): number => ('gap' in line ? line.count : 1);

function gapOf(gap: Gap['gap'], first: Line, count: number): Gap {
  return { gap, id: first.id, at: first.at, count };
}

const isGap = (line: Line | undefined, gap: Gap['gap']): line is Gap =>
  line !== undefined && 'gap' in line && line.gap === gap;

/** Drops the hidden frames, and makes one line of each run of those that are only counted. */
export function folded(lines: readonly Line[]): Line[] {
  const kept: Line[] = [];
  function count(gap: Gap['gap'], line: Line): void {
    const last = kept.at(-1);
    if (isGap(last, gap)) kept[kept.length - 1] = gapOf(gap, last, last.count + countOf(line));
    else kept.push(gapOf(gap, line, countOf(line)));
  }
  for (const line of lines) {
    if ('gap' in line) count(line.gap, line);
    else if (isRollCall(line.kind)) count('roll-call', line);
    else if (isDrawn(line.kind)) {
      const [last, before] = [kept.at(-1), kept.findLast((other) => 'kind' in other || other.gap === 'middle')];
      const again = before !== undefined && 'kind' in before && repeats(before, line);
      if (isGap(last, 'roll-call') && (again || last.count < LEAST_ROLL_CALL)) kept.pop();
      if (again) count('repeats', line);
      else kept.push(line);
    }
  }
  return kept;
}

/** For a diagram to which no more is added. */
export function finished(lines: readonly Line[]): readonly Line[] {
  const last = lines.at(-1);
  return isGap(last, 'roll-call') && last.count < LEAST_ROLL_CALL ? lines.slice(0, -1) : lines;
}

function repeats(a: FrameRow, b: FrameRow): boolean {
  const same = (['kind', 'from', 'to', 'via', 'epoch', 'hop', 'fate'] as const).every((field) => a[field] === b[field]);
  return same && a.resend && b.resend;
}

/** Keeps `each` lines at both ends, where the fault and the repair are. */
export function ends(lines: readonly Line[], each: number): readonly Line[] {
  const middle = lines.slice(each, -each);
  const [first] = middle;
  if (first === undefined || middle.length === 1) return lines;
  const count = middle.reduce((sum, line) => sum + countOf(line), 0);
  return [...lines.slice(0, each), gapOf('middle', first, count), ...lines.slice(-each)];
}

/** A lesson's beginning is as much evidence as its end, so a full list gives up its middle. */
export function bound<Item>(items: Item[], most: number): void {
  if (items.length > most) items.splice(Math.floor(most / 2), 1);
}
