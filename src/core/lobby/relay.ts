import type { Body, BodyOf } from './gossip/messages.js';

const PIECE_LENGTH = 700;
const PIECES_A_REQUEST = 16;
const ASK_MS = 100;
const SOURCE_SILENCE_MS = 1500;
/** Longer than any entry of a ring. */
const MAX_LINE_LENGTH = 100_000;

/** A game's log as lines of text: its genesis, then each delivered entry. Undefined past the end. */
export type LogLines = (line: number) => string | undefined;

/**
 * Carries a game's log to those who watch it with no seat, and so with no place on its ring. The log is all public:
 * every player holds the same, and a card in it is hidden from whoever lacks its keys.
 */
export class Relay {
  #own: { match: string; lines: LogLines } | undefined;
  #copy: { match: string; lines: string[]; partial: string } = { match: '', lines: [], partial: '' };
  #source: { id: string; answeredAt: number } | undefined;
  #askedAt = -Infinity;

  constructor(private readonly send: (to: string, body: Body) => void) {}

  /** A node of this machine holds that match's log. */
  offer(match: string, lines: LogLines): void {
    this.#own = { match, lines };
  }

  line(match: string, line: number): string | undefined {
    if (this.#own?.match === match) return this.#own.lines(line);
    return this.#copy.match === match ? this.#copy.lines[line] : undefined;
  }

  /** Keeps copying the log from one of `sources`. */
  follow(match: string, sources: readonly string[], now: number): void {
    if (this.#copy.match !== match) this.#copy = { match, lines: [], partial: '' };
    const source = this.#source;
    if (!source || !sources.includes(source.id) || now - source.answeredAt > SOURCE_SILENCE_MS) {
      const id = sources[(sources.indexOf(source?.id ?? '') + 1) % sources.length];
      this.#source = id === undefined ? undefined : { id, answeredAt: now };
      // Another node may write the same entry with its fields in another order.
      this.#copy.partial = '';
    }
    if (!this.#source || now - this.#askedAt < ASK_MS) return;
    this.#askedAt = now;
    this.send(this.#source.id, {
      type: 'want',
      match,
      line: this.#copy.lines.length,
      offset: this.#copy.partial.length,
    });
  }

  onWant(from: string, want: BodyOf<'want'>): void {
    const { match } = want;
    if (this.#own?.match !== match) return;
    let { line, offset } = want;
    for (let sent = 0; sent < PIECES_A_REQUEST; sent++) {
      const piece = { type: 'log' as const, match, line, offset, text: '' };
      for (
        let whole = this.#own.lines(line);
        whole && piece.text.length < PIECE_LENGTH;
        whole = this.#own.lines(line)
      ) {
        const part = `${whole}\n`.slice(offset, offset + PIECE_LENGTH - piece.text.length);
        piece.text += part;
        offset += part.length;
        if (offset > whole.length) [line, offset] = [line + 1, 0];
      }
      this.send(from, piece);
      if (piece.text.length < PIECE_LENGTH) return;
    }
  }

  onLog(from: string, { match, line, offset, text }: BodyOf<'log'>, now: number): void {
    const copy = this.#copy;
    if (from !== this.#source?.id || match !== copy.match) return;
    this.#source.answeredAt = now;
    if (line !== copy.lines.length || offset !== copy.partial.length || offset > MAX_LINE_LENGTH) return;
    const lines = (copy.partial + text).split('\n');
    copy.partial = lines.pop() ?? '';
    copy.lines.push(...lines);
  }
}
