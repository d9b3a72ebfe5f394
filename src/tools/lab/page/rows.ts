/** The lab's frames as the rows of a sequence diagram. */

import type { NamedSeat, Voice } from '../../../ui/words/voice.js';
import type { Arrow, Ink, Sequence } from '../../figures/sequence.js';
import type { FrameRow, Gap, Line } from '../common/scene.js';
import { cargoWords, FATE_WORDS, isMiss } from './words.js';

/** Each row has the time since the one before; or, given a `start`, since that. */
export function sequenceOf(
  lines: readonly Line[],
  nodes: readonly NamedSeat[],
  voice: Voice,
  start?: number,
): Sequence {
  const lane = (seat: number): number => nodes.findIndex(({ id }) => id === seat);
  const rows = lines.map((line, at) => {
    const ms = Math.round(line.at - (start ?? (lines[at - 1] ?? line).at));
    const time = start === undefined ? `+${ms}` : `${ms}`;
    return 'gap' in line
      ? { time, note: gapWords(line, voice) }
      : { time, from: lane(line.from), to: lane(line.to), ...arrowOf(line, voice) };
  });
  return { lanes: nodes.map(({ id }) => voice.name(id)), rows };
}

export function frameWords(row: FrameRow, voice: Voice): string {
  const words = [
    row.kind === 'token' || row.kind === 'ack' ? `${row.kind} ${row.hop}` : row.kind,
    (row.kind === 'propose' || row.kind === 'promise') && row.epoch,
    row.via !== null && `via ${voice.name(row.via)}`,
    row.resend && voice.t({ en: 'again', pt: 'de novo' }),
    isWasted(row) && voice.t(FATE_WORDS[row.fate]),
    ...cargoWords(row, voice),
  ];
  return words.filter(Boolean).join(' · ');
}

const isWasted = ({ fate }: FrameRow): boolean => fate !== 'taken' && fate !== 'flying';

function arrowOf(row: FrameRow, voice: Voice): Omit<Arrow, 'time' | 'from' | 'to'> {
  const { kind, fate, resend } = row;
  return {
    label: frameWords(row, voice),
    ink: isWasted(row) ? 'miss' : inkOf(row),
    dashed: resend || fate === 'duplicate' || fate === 'doubled',
    thin: kind !== 'token',
    end: isMiss(fate) ? 'lost' : fate === 'flying' ? 'flying' : undefined,
  };
}

function inkOf({ kind, cargo }: FrameRow): Ink {
  if (kind === 'token') return cargo.length > 0 ? 'laden' : 'plain';
  return kind === 'ack' || kind === 'wake' ? 'quiet' : 'repair';
}

function gapWords({ gap, count }: Gap, { t }: Voice): string {
  if (gap === 'repeats') return t({ en: `the same, ${count} × more`, pt: `o mesmo, mais ${count} ×` });
  if (gap === 'middle') return t({ en: `⋯ ${count} more frames ⋯`, pt: `⋯ mais ${count} quadros ⋯` });
  return t({ en: `${count} × “Who is there?”`, pt: `${count} × “Quem está aí?”` });
}
