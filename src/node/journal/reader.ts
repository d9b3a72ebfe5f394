import type { Texts } from '../../core/language.js';
import { type JournalRecord, journalRecordSchema, RecordError } from '../../core/peer/index.js';
import { explain } from '../../core/reasons.js';
import { chunksOf, JournalError, refuseNewer } from './files.js';
import {
  declaredVersion,
  type Header,
  headerSchema,
  MAX_FILE_BYTES,
  parseLine,
  type RunMark,
  runMarkSchema,
} from './lines.js';
import { type Note, stampSchema } from './notes.js';

const MAX_LINE_BYTES = 1024 * 1024;
const HEADER_START = '{"type":"journal",';
const [NUL, LF, CR] = [0x00, 0x0a, 0x0d];
const WRONG_CHECKSUM = { en: 'its checksum does not match', pt: 'o checksum não bate' };
const TOO_LONG = { en: `it is longer than ${MAX_LINE_BYTES} bytes`, pt: `ela passa de ${MAX_LINE_BYTES} bytes` };

/** The fault is in what a journal holds, and not in its version or in getting at it. */
export class DamagedJournal extends JournalError {}

class DamagedLine extends DamagedJournal {
  constructor(path: string, line: number, fault: Texts) {
    super({
      en: `${path} is damaged at line ${line}: ${fault.en}.`,
      pt: `${path} está danificado na linha ${line}: ${fault.pt}.`,
    });
  }
}

/** What a line tells beside its record. The first release wrote no times and no notes. */
export interface Margin {
  type: JournalRecord['type'] | RunMark['type'];
  /** The line's own record, unless it marks a run. */
  record?: JournalRecord;
  at?: number | undefined;
  noted?: Note[] | undefined;
}

interface Line {
  /** From 1. */
  number: number;
  /** Undefined if the line is damaged. */
  value: unknown;
  /** Its first bytes, if it is too long. */
  bytes: Buffer;
  /** Where it ends, before the line end. */
  end: number;
  /** It has a line end. */
  whole: boolean;
}

/**
 * One pass over a journal, in little memory. The fields tell of the lines that have been read so far, and so of the
 * whole journal once `records` has run out.
 */
export class Journal {
  /** The boot during which the last run opened it, unless that run closed it cleanly. */
  leftOpenIn: string | undefined;
  finished = false;
  /** Where its last sound line ends, before the line end. */
  soundBytes: number;
  /** The number of the line at which a crash cut it short, or a power cut damaged it. The rest is not read. */
  brokenAt: number | undefined;
  readonly #lineNumbers: number[] = [];

  private constructor(
    readonly path: string,
    readonly header: Header,
    private readonly lines: Generator<Line, void>,
    headerEnd: number,
  ) {
    this.soundBytes = headerEnd;
  }

  /** Reads only the first line. Undefined for a file that was torn before that was whole. */
  static open(path: string, chunks: Iterable<Buffer> = chunksOf(path, MAX_FILE_BYTES)): Journal | undefined {
    const lines = linesOf(chunks);
    const { value: first } = lines.next();
    if (!first) return undefined;
    const start = first.bytes.toString('utf8', 0, 100);
    refuseNewer(path, declaredVersion(start, 'journal'));
    if (!start.startsWith(HEADER_START) && (first.whole || !HEADER_START.startsWith(start))) {
      throw new DamagedJournal({
        en: `${path} is not an anel journal, or its line 1 is damaged.`,
        pt: `${path} não é um diário do anel, ou a linha 1 está danificada.`,
      });
    }
    if (isTorn(first)) return undefined;
    return new Journal(path, checked(headerSchema, first, path), lines, first.end);
  }

  /** They end quietly at a torn last line and, to `salvage` what a power cut left, wherever that may have struck. */
  *records(salvage = false, onLine?: (margin: Margin) => void): Generator<JournalRecord, void> {
    for (const line of this.lines) {
      if (isTorn(line) || (salvage && line.value === undefined && this.#mayBeLoss(line))) {
        this.brokenAt = line.number;
        return;
      }
      if (isRunMark(line.value)) {
        const mark = checked(runMarkSchema, line, this.path);
        this.leftOpenIn = mark.type === 'opened' ? mark.boot : undefined;
        this.finished = mark.type === 'closed' && mark.finished;
        onLine?.({ type: mark.type, ...stampSchema.parse(line.value) });
      } else {
        this.#lineNumbers.push(line.number);
        const record = checked(journalRecordSchema, line, this.path);
        onLine?.({ type: record.type, record, ...stampSchema.parse(line.value) });
        yield record;
      }
      this.soundBytes = line.end;
    }
  }

  /** The line of a record that has been read. */
  lineOf(position: number): number | undefined {
    return this.#lineNumbers[position];
  }

  /** Zeros are a page that never reached the disk. Other damage before a run's mark was synced, so it is an edit. */
  #mayBeLoss({ bytes }: Line): boolean {
    if (bytes.includes(NUL)) return true;
    for (const { value } of this.lines) if (isRunMark(value)) return false;
    return true;
  }
}

/** Turns a complaint about one of a journal's records into a line number. Other errors come back as they are. */
export function blameLine(journal: Journal | undefined, error: unknown): unknown {
  if (!journal || !(error instanceof RecordError)) return error;
  return new DamagedLine(journal.path, journal.lineOf(error.position) ?? 1, explain(error.reason));
}

function* linesOf(chunks: Iterable<Buffer>): Generator<Line, void> {
  let [number, offset] = [0, 0];
  let begun: Buffer = Buffer.alloc(0);
  const lineOf = (bytes: Buffer, end: number, whole: boolean): Line => {
    // A journal that went through a Windows editor or mail is still the same journal.
    const text = bytes.toString('utf8', 0, bytes.length - (bytes.at(-1) === CR ? 1 : 0));
    return { number: ++number, value: bytes.length > MAX_LINE_BYTES ? undefined : parseLine(text), bytes, end, whole };
  };
  const joined = (piece: Buffer): Buffer => {
    if (begun.length === 0) return piece;
    return begun.length > MAX_LINE_BYTES ? begun : Buffer.concat([begun, piece]);
  };
  for (const chunk of chunks) {
    let at = 0;
    for (let end = chunk.indexOf(LF); end >= 0; end = chunk.indexOf(LF, at)) {
      yield lineOf(joined(chunk.subarray(at, end)), offset + end, true);
      begun = begun.subarray(0, 0);
      at = end + 1;
    }
    begun = joined(chunk.subarray(at));
    offset += chunk.length;
  }
  if (begun.length > 0) yield lineOf(begun, offset, false);
}

function isTorn({ value, whole, bytes }: Line): boolean {
  return value === undefined && !whole && bytes.length <= MAX_LINE_BYTES;
}

function isRunMark(value: unknown): boolean {
  return value instanceof Object && 'type' in value && (value.type === 'opened' || value.type === 'closed');
}

function checked<T>(schema: { parse(value: unknown): T }, { value, bytes, number }: Line, path: string): T {
  if (value === undefined)
    throw new DamagedLine(path, number, bytes.length > MAX_LINE_BYTES ? TOO_LONG : WRONG_CHECKSUM);
  try {
    return schema.parse(value);
  } catch {
    // Also the stack overflow of a line nested beyond reason.
    throw new DamagedLine(path, number, {
      en: 'it is no record of this format',
      pt: 'ela não é um registro deste formato',
    });
  }
}
