/** The full-screen table. It brings in Ink and React, so it is loaded only for a person at a terminal. */

import type { ConsoleOptions, Screen, Tty } from '../../screen/console.js';
import type { HotSeat } from '../../screen/index.js';
import type { LoadedBoard } from './board.js';
import { Display } from './display.js';
import { drawFrame } from './frame.js';
import { Interaction } from './interaction.js';
import { frameIn, onBoard } from './layout.js';
import { Typist } from './typist.js';
import { SCREEN_WORDS } from './words.js';

/** Drawing blocks the node, so news waits this many times as long as the last frame took. A key does not wait. */
const REST_AFTER_FRAME = 3;
const LONGEST_REST_MS = 150;
const COUNTDOWN_MS = 500;
const LAST_WORDS = 3;
/** How long the result stays when a lobby follows. */
const RESULT_MS = 4000;

export class TableScreen implements Screen {
  readonly #display: Display;
  readonly #interaction: Interaction;
  #nextPaint: NodeJS.Timeout | undefined;
  #countdown: NodeJS.Timeout | undefined;
  #result: NodeJS.Timeout | undefined;
  #restUntil = 0;
  #gone = false;
  #quit = false;
  #closed: (() => void) | undefined;

  constructor(
    private readonly keyboard: HotSeat,
    boards: readonly LoadedBoard[],
    private readonly tty: Tty,
    private readonly options: ConsoleOptions,
  ) {
    const { advise, onRematch, onward, signal } = options;
    const leave = (): void => this.#leave();
    const rematch = (): void => {
      onRematch?.();
      this.#dismiss();
    };
    const next = onward ? { rematch: undefined, goOn: () => this.#dismiss() } : { rematch: onRematch && rematch };
    this.#interaction = new Interaction(keyboard, boards, { advise, leave, ...next }, Typist.at(tty.input));
    this.#display = new Display(tty, {
      key: (name) => {
        // In a window too small to show the table, any other key would be pressed blind.
        if (frameIn(this.#display.size) || name === 'ctrl-c') this.#interaction.press(name, performance.now());
        this.#updateAtOnce();
      },
      click: (point) => {
        const at = onBoard(point, this.#display.size);
        if (at) this.#interaction.click(at, performance.now());
        this.#updateAtOnce();
      },
      paste: (text) => {
        this.#interaction.paste(text);
        this.#updateAtOnce();
      },
      warning: (line) => this.warn(line),
      suspended: () => keyboard.active?.voice.t(SCREEN_WORDS.suspended),
      resize: () => this.update(),
      // A closed terminal keeps the seat, so that the same command resumes it.
      end: () => this.#dismiss(),
    });
    signal?.addEventListener('abort', () => this.#dismiss());
    this.update();
  }

  update(): void {
    if (this.#gone) return;
    const feed = this.keyboard.active;
    if (this.#closed && !feed?.holding && !feed?.over) this.#dismiss();
    else this.#nextPaint ??= setTimeout(() => this.#paint(), Math.max(0, this.#restUntil - performance.now()));
  }

  warn(line: string): void {
    this.#interaction.warn(line);
    this.update();
  }

  /** Shows what is queued. A finished game stays until the player leaves it, or a lobby takes over. */
  async close(): Promise<void> {
    for (const feed of this.keyboard.feeds) feed.giveUpUnsent();
    if (this.options.signal?.aborted) this.#dismiss();
    if (!this.#gone) {
      await new Promise<void>((resolve) => {
        this.#closed = resolve;
        this.update();
      });
    }
    for (const feed of this.keyboard.feeds) feed.flush();
    // Only now is it known whether the others were told.
    const feed = this.keyboard.active;
    if (this.#quit && feed) this.tty.output.write(`${feed.withdrawn ?? feed.farewell}\n`);
  }

  #updateAtOnce(): void {
    clearTimeout(this.#nextPaint);
    this.#nextPaint = undefined;
    this.#restUntil = 0;
    this.update();
  }

  #paint(): void {
    this.#nextPaint = undefined;
    const began = performance.now();
    const { size } = this.#display;
    this.#display.paint(drawFrame(this.#interaction, size));
    this.#display.takeClicks(this.#interaction.takesClicks && frameIn(size) !== undefined);
    const now = performance.now();
    this.#restUntil = now + Math.min(LONGEST_REST_MS, REST_AFTER_FRAME * (now - began));
    this.#interaction.painted(now);
    clearTimeout(this.#countdown);
    const feed = this.keyboard.active;
    if (feed?.ticking) this.#countdown = setTimeout(() => this.update(), COUNTDOWN_MS);
    if (!this.options.onward || feed?.ending === undefined) return;
    // Not while the player reads the history.
    if (this.#interaction.overlay) clearTimeout(this.#result);
    this.#result = this.#interaction.overlay
      ? undefined
      : (this.#result ?? setTimeout(() => this.#dismiss(), RESULT_MS));
  }

  #leave(): void {
    const feed = this.keyboard.active;
    this.#quit = !feed?.over;
    if (!this.#quit && this.options.onward) this.keyboard.quit();
    this.#dismiss();
    if (this.#quit) this.keyboard.quit();
  }

  /** Gives the terminal back, with a few lines on how things ended. */
  #dismiss(): void {
    if (this.#gone) return;
    this.#gone = true;
    clearTimeout(this.#nextPaint);
    clearTimeout(this.#countdown);
    clearTimeout(this.#result);
    this.#interaction.close();
    this.#display.restore();
    const feed = this.keyboard.active;
    feed?.flush();
    const last = feed?.lines.filter(({ scope }) => scope !== 'seat').slice(-LAST_WORDS) ?? [];
    const words = feed?.ending ?? last.map(({ text }) => text).join('\n');
    if (words && !this.#quit) this.tty.output.write(`${words}\n`);
    this.#closed?.();
  }
}
