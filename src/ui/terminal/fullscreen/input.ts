import type { Key } from 'node:readline';

/** A printable character as itself, or a name: `left`, `return`, `escape`, `ctrl-c`. */
export type KeyName = string;

/** From 0, at the top left. */
export interface Point {
  readonly column: number;
  readonly row: number;
}

export interface Paste {
  readonly pasted: string;
}

/** More than a message can hold. */
const LONGEST_PASTE = 1000;
/** A paste whose closing bracket was lost must not swallow the keys for ever. */
const PASTE_SILENCE_MS = 2000;

/** A mouse report is this, then `button;column;row`, then M for a press or m for a release. */
const REPORT = '\x1b[<';
const UNFINISHED = /^[\d;]{0,15}$/;
const LEFT_PRESS = /^0;(\d+);(\d+)M$/;
/** A terminal that lacks those reports sends this, and three characters that must not be taken for keys. */
const OLD_REPORT = '\x1b[M';

/** Turns readline's keypresses into keys, clicks and pastes. Readline knows no mouse, and spells a report out key by key. */
export class InputDecoder {
  #report: string | undefined;
  #toSkip = 0;
  #paste: { text: string; heardAt: number } | undefined;

  take(text: string | undefined, key: Key, now: number): KeyName | Point | Paste | undefined {
    const paste = this.#paste && now - this.#paste.heardAt < PASTE_SILENCE_MS ? this.#paste.text : undefined;
    this.#paste = undefined;
    if (paste === undefined && key.name !== 'paste-start') return this.#typed(text, key);
    if (key.name === 'paste-end') return { pasted: paste ?? '' };
    this.#paste = { text: `${paste ?? ''}${text ?? ''}`.slice(0, LONGEST_PASTE), heardAt: now };
    return undefined;
  }

  #typed(text: string | undefined, { sequence = '', name, ctrl, meta }: Key): KeyName | Point | undefined {
    const report = this.#report === undefined ? undefined : this.#report + sequence;
    const skipped = this.#toSkip > 0;
    this.#report = sequence === REPORT ? '' : undefined;
    this.#toSkip = sequence === OLD_REPORT ? 3 : Math.max(0, this.#toSkip - 1);
    if (ctrl) return `ctrl-${name}`;
    if (skipped) return undefined;
    if (report !== undefined) return this.#follow(report);
    if (text !== undefined && !meta && /^\P{Cc}$/u.test(text)) return text;
    if (name === undefined || name === 'undefined' || name.length === 1) return undefined;
    return name === 'enter' ? 'return' : name;
  }

  #follow(report: string): Point | undefined {
    if (UNFINISHED.test(report)) this.#report = report;
    const [, column, row] = LEFT_PRESS.exec(report) ?? [];
    return column && row ? { column: Number(column) - 1, row: Number(row) - 1 } : undefined;
  }
}
