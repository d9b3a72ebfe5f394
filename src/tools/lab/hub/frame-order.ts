/**
 * Where a frame belongs among those of all nodes. Their clocks differ by more than a hop takes, and a stopped clock gives
 * many frames one time. So where one frame caused another, Lamport's "happened before" wins over the clocks.
 */

import { compareEpochs, type Epoch } from '../../../core/ring/wire/entry.js';
import type { FrameRow } from '../common/scene.js';

/** How far back a late frame looks for its place. */
const REACH = 400;
/** Two nodes' clocks agree to within this. */
export const SKEW_MS = 50;
/** A frame that follows its like within this time is a retry, or the next of a series. */
const SERIES_MS = 1000;

export interface Placed {
  readonly row: FrameRow;
  readonly game: string;
  readonly epoch: Epoch;
  /** See `opens`. */
  readonly opening: boolean;
}

/** Whether it is the first of a question or of its answer. Which of the later ones answers which cannot be told. */
export function opens(row: FrameRow, all: readonly Placed[]): boolean {
  if (row.kind === 'token') return row.hop === 1 && !row.resend;
  if (!['propose', 'promise', 'fetch', 'log'].includes(row.kind)) return false;
  const isLike = (other: FrameRow): boolean =>
    (['kind', 'from', 'to', 'epoch'] as const).every((field) => other[field] === row[field]);
  return !all.slice(-REACH).some(({ row: other }) => isLike(other) && row.at - other.at < SERIES_MS);
}

/** Where it goes, and its time there: moved as far as that place needs, so that time never runs backwards. */
export function positionOf(added: Placed, all: readonly Placed[]): { place: number; at: number } {
  const place = placeOf(added, all);
  const [earliest, latest] = [all[place - 1]?.row.at ?? 0, all[place]?.row.at ?? Infinity];
  return { place, at: Math.max(earliest, Math.min(added.row.at, latest)) };
}

function placeOf(added: Placed, all: readonly Placed[]): number {
  const { kind, at: time } = added.row;
  let place = all.length;
  for (let at = all.length - 1; at >= Math.max(0, all.length - REACH); at--) {
    const other = all[at];
    if (other === undefined) break;
    const order = tokenOrder(other, added) || Number(answers(other, added)) - Number(answers(added, other));
    const mayLookFurther = kind === 'token' || (added.opening && time - other.row.at < SKEW_MS);
    if (order > 0 || (order === 0 && place === at + 1 && other.row.at > time)) place = at;
    else if (order < 0 || !mayLookFurther) break;
  }
  return place;
}

/** Positive if `a` must come after `b`, negative if before. A resend may come at any time after its hop began. */
function tokenOrder(a: Placed, b: Placed): number {
  if (a.row.kind !== 'token' || b.row.kind !== 'token' || a.game !== b.game) return 0;
  const order = compareEpochs(a.epoch, b.epoch) || a.row.hop - b.row.hop || Number(a.row.resend) - Number(b.row.resend);
  const earlier = order < 0 ? a : b;
  return earlier.row.resend ? 0 : order;
}

/** A relink goes propose, promise, token; and a log answers a fetch. */
function answers(effect: Placed, cause: Placed): boolean {
  const [answer, question] = [effect.row, cause.row];
  if (!effect.opening || !cause.opening || Math.abs(answer.at - question.at) >= SKEW_MS) return false;
  if (question.kind === 'fetch')
    return answer.kind === 'log' && answer.from === question.to && answer.to === question.from;
  if (question.epoch !== answer.epoch) return false;
  if (question.kind === 'propose') return answer.kind === 'promise' || answer.kind === 'token';
  return question.kind === 'promise' && answer.kind === 'token';
}
