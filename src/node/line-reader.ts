import type { Readable, Writable } from 'node:stream';

export const MAX_LINE_LENGTH = 4096;
/** Stands for a line over the limit, whose text is not kept. */
export const TOO_LONG = Symbol('too long');

/** Lines of a stream in bounded memory, which node:readline does not promise. It reads on only when they are used up. */
export class LineReader {
  readonly #input: Readable;
  readonly #onChange: () => void;
  #lines: string[] = [];
  #partial = '';
  #ended = false;

  constructor(input: Readable, onChange: () => void) {
    this.#input = input;
    this.#onChange = onChange;
    input.setEncoding('utf8').on('data', this.#read).on('end', this.#end).on('error', this.#end);
  }

  /** The input has ended, and every line was taken. */
  get exhausted(): boolean {
    return this.#ended && this.#lines.length === 0;
  }

  take(): string | typeof TOO_LONG | undefined {
    // PowerShell may start a pipe with a byte order mark, and Windows ends lines with CR LF.
    const line = this.#lines.shift()?.replace(/^\uFEFF|\r$/g, '');
    if (this.#lines.length === 0) this.#input.resume();
    return line !== undefined && line.length > MAX_LINE_LENGTH ? TOO_LONG : line;
  }

  close(): void {
    this.#input.off('data', this.#read).off('end', this.#end).pause();
  }

  readonly #read = (chunk: string): void => {
    const lines = (this.#partial + chunk).split('\n');
    // Still too long after `take` has stripped both its ends.
    this.#partial = (lines.pop() ?? '').slice(0, MAX_LINE_LENGTH + 3);
    this.#lines = this.#lines.concat(lines);
    if (this.#lines.length > 0) this.#input.pause();
    this.#onChange();
  };

  readonly #end = (): void => {
    if (this.#partial !== '') this.#lines.push(this.#partial);
    this.#partial = '';
    this.#ended = true;
    this.#onChange();
  };
}

const LINES_AT_ONCE = 32;
const REST_MS = 10;
const MAX_UNREAD_ANSWERS = 1024 * 1024;

/**
 * A player's lines, each of which may draw an answer on `output`. However fast they come, the reader rests after a
 * few, so that the ring gets its turn, and for as long as the answers pile up unread.
 */
export class PacedLineReader extends LineReader {
  #left = LINES_AT_ONCE;
  #rest: NodeJS.Timeout | undefined;

  constructor(
    input: Readable,
    private readonly output: Writable,
    private readonly onRested: () => void,
  ) {
    super(input, onRested);
  }

  override take(): string | typeof TOO_LONG | undefined {
    if (this.#left === 0) return undefined;
    const line = super.take();
    if (line === undefined) return undefined;
    this.#left--;
    this.#rest ??= setTimeout(() => this.#wake(), REST_MS);
    return line;
  }

  /** Forgets what was typed ahead. */
  discard(): void {
    while (super.take() !== undefined);
  }

  override close(): void {
    clearTimeout(this.#rest);
    super.close();
  }

  #wake(): void {
    const starved = this.#left === 0;
    if (starved && this.output.writableLength > MAX_UNREAD_ANSWERS) {
      this.#rest?.refresh();
      return;
    }
    this.#rest = undefined;
    this.#left = LINES_AT_ONCE;
    if (starved) this.onRested();
  }
}
