import type { Readable, Writable } from 'node:stream';
import type { ReadStream, WriteStream } from 'node:tty';
import type { Prompt, Summary } from '../words/game-words.js';
import type { NamedSeat } from '../words/voice.js';
import type { Advise } from './hint.js';
import type { Line, SeatFeed } from './index.js';

/** What the full-screen table and the plain prompt are both given. */
export interface ConsoleOptions {
  input: Readable & { isTTY?: boolean };
  output: Writable & { isTTY?: boolean };
  /** Lines of text, even on a terminal. */
  plain: boolean;
  /** A tag such as `pt` or `en-GB`. Default: the locale's. */
  lang?: string | undefined;
  /** If false, it only tells the game, and reads nothing. */
  interactive: boolean;
  /** Gives a hint when the player asks for one. */
  advise?: Advise | undefined;
  /** The names, for the time before the game tells them. */
  seats?: readonly NamedSeat[] | undefined;
  /** Offers a rematch at the end. If the player wants one, this is called before `close` resolves. */
  onRematch?: (() => void) | undefined;
  /** A lobby follows this game: the result asks nothing and goes by itself, and leaving there calls `quit`. */
  onward?: boolean | undefined;
  /** Once aborted, `close` waits for no key. */
  signal?: AbortSignal | undefined;
}

/** A way to show the seats of one keyboard. */
export interface Screen {
  tell?(line: Line, feed: SeatFeed): void;
  sumUp?(summary: Summary, feed: SeatFeed): void;
  /** The seat's move was no choice, and has been made. */
  forced?(prompt: Prompt): void;
  /** Something changed. */
  update(): void;
  close(): Promise<void>;
}

export interface Tty {
  readonly input: ReadStream;
  readonly output: WriteStream;
}
