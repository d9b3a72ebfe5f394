import { readFileSync, statSync } from 'node:fs';
import { type JournalRecord, journalRecordSchema, RecordError } from '../../peer/index.js';
import { errorCode, NodeError } from '../errors.js';
import { declaredVersion, FORMAT_VERSION, type Header, headerSchema, parseLine, runMarkSchema } from './lines.js';

const MAX_FILE_BYTES = 64 * 1024 * 1024;
const MAX_LINE_BYTES = 1024 * 1024;
const HEADER_START = '{"type":"journal",';

/** A journal or a file of secrets that cannot be used. It is never changed. */
export class JournalError extends NodeError {}

export interface Journal {
  readonly path: string;
  readonly header: Header;
  readonly records: JournalRecord[];
  /** The line of each record, from 1. */
  readonly lineNumbers: number[];
  /** The boot during which the last run opened it, unless that run closed it cleanly. */
  readonly leftOpenIn: string | undefined;
  readonly finished: boolean;
  /** Where its last whole line ends, before the line end. What follows that line was torn by a crash. */
  readonly soundBytes: number;
  readonly torn: boolean;
}

/** Undefined for a file that was torn before its first line was whole. */
export function readJournal(path: string): Journal | undefined {
  return parseJournal(readBounded(path, MAX_FILE_BYTES), path);
}

export function parseJournal(bytes: Buffer, path: string): Journal | undefined {
  const start = bytes.toString('utf8', 0, 100);
  refuseNewer(path, declaredVersion(start, 'journal'));
  if (!start.startsWith(HEADER_START) && !HEADER_START.startsWith(start)) {
    throw new JournalError(`${path} is not an anel journal, or its line 1 is damaged.`);
  }
  const records: JournalRecord[] = [];
  const lineNumbers: number[] = [];
  let header: Header | undefined;
  let leftOpenIn: string | undefined;
  let finished = false;
  let soundBytes = 0;
  for (const { value, line, end } of wholeLines(bytes, path)) {
    soundBytes = end;
    if (!header) {
      header = checked(headerSchema, value, path, line);
    } else if (!isRunMark(value)) {
      records.push(checked(journalRecordSchema, value, path, line));
      lineNumbers.push(line);
    } else {
      const mark = checked(runMarkSchema, value, path, line);
      leftOpenIn = mark.type === 'opened' ? mark.boot : undefined;
      finished = mark.type === 'closed' && mark.finished;
    }
  }
  const torn = bytes.length > soundBytes + 1;
  return header && { path, header, records, lineNumbers, leftOpenIn, finished, soundBytes, torn };
}

/** Runs something that reads a journal's records, and turns its complaint about one of them into a line number. */
export function blameLine<T>(journal: Journal | undefined, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!journal || !(error instanceof RecordError)) throw error;
    throw damage(journal.path, journal.lineNumbers[error.position] ?? 1, error.message);
  }
}

export function refuseNewer(path: string, version: number | undefined): void {
  if (version === undefined || version <= FORMAT_VERSION) return;
  throw new JournalError(
    `${path} has format version ${version}, and this anel reads version ${FORMAT_VERSION}. A newer anel can open it.`,
  );
}

export function readBounded(path: string, maxBytes: number): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new JournalError(`${path} is not a file.`);
    if (stats.size > maxBytes) throw new JournalError(`${path} is larger than the limit of ${maxBytes} bytes.`);
    return readFileSync(path);
  } catch (error) {
    const code = errorCode(error);
    if (code === 'ENOENT') throw new JournalError(`There is no file ${path}. "anel history" lists journals.`, 'usage');
    throw code === undefined ? error : new JournalError(`Cannot read ${path} (${code}). Check its permissions.`);
  }
}

function* wholeLines(bytes: Buffer, path: string): Generator<{ value: unknown; line: number; end: number }> {
  for (let at = 0, line = 1; at < bytes.length; line++) {
    const lineEnd = bytes.indexOf(0x0a, at);
    const end = lineEnd < 0 ? bytes.length : lineEnd;
    if (end - at > MAX_LINE_BYTES) throw damage(path, line, `it is longer than ${MAX_LINE_BYTES} bytes`);
    // A journal that went through a Windows editor or mail is still the same journal.
    const value = parseLine(bytes.toString('utf8', at, bytes[end - 1] === 0x0d ? end - 1 : end));
    if (value === undefined && lineEnd < 0) return;
    if (value === undefined) throw damage(path, line, 'its checksum does not match');
    yield { value, line, end };
    at = end + 1;
  }
}

function isRunMark(value: unknown): boolean {
  return value instanceof Object && 'type' in value && (value.type === 'opened' || value.type === 'closed');
}

function checked<T>(schema: { parse(value: unknown): T }, value: unknown, path: string, line: number): T {
  try {
    return schema.parse(value);
  } catch {
    // Also the stack overflow of a line nested beyond reason.
    throw damage(path, line, 'it is no record of this format');
  }
}

function damage(path: string, line: number, reason: string): JournalError {
  return new JournalError(`${path} is damaged at line ${line}: ${reason}.`);
}
