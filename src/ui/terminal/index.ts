/** A person at a terminal: the full-screen table, or lines of text for pipes, screen readers and bots' seats. */

import { ReadStream, WriteStream } from 'node:tty';
import type { MakePlayer } from '../../core/peer/player.js';
import { PlainScreen } from '../plain/index.js';
import type { ConsoleOptions, Screen, Tty } from '../screen/console.js';
import { HotSeat, SeatFeed } from '../screen/index.js';
import type { Wording } from '../words/game-words.js';
import { languageOf } from '../words/voice.js';
import type { LoadedBoard, TerminalBoard } from './fullscreen/board.js';
import { holdLines } from './held-lines.js';
import { canSegment } from './segmenter.js';

export interface TerminalOptions extends ConsoleOptions {
  catalog: readonly (Wording & { terminal(): Promise<TerminalBoard> })[];
}

/** For one game. Seat the result more than once, and those seats share the keyboard. */
export function terminalPlayer(options: TerminalOptions): MakePlayer {
  const keyboard = new HotSeat();
  const tty = ttyFor(options);
  let screen: Screen | undefined;
  let seated = 0;
  return (controls) => {
    // Not before a seat is taken: a node that cannot start must leave the terminal alone.
    screen ??= tty ? tableOnceLoaded(keyboard, tty, options) : new PlainScreen(keyboard, options);
    const shown = screen;
    const feed: SeatFeed = new SeatFeed(controls, {
      catalog: options.catalog,
      language: languageOf(options.lang),
      seats: options.seats,
      drawn: tty !== undefined,
      onLine: (line) => shown.tell?.(line, feed),
      onSummary: (summary) => shown.sumUp?.(summary, feed),
      onForced: (prompt) => shown.forced?.(prompt),
      onChange: () => shown.update(),
    });
    keyboard.feeds.push(feed);
    seated++;
    return {
      hear(report) {
        if (options.interactive || report.event.event !== 'turn') feed.hear(report);
      },
      async close() {
        if (--seated === 0) await shown.close();
      },
    };
  };
}

/** Loads Ink now, if these options will need it. Done later, it can stall a node for long enough to break the ring. */
export async function preloadTerminal(options: TerminalOptions): Promise<void> {
  if (ttyFor(options)) await loadTable(options);
}

/** The terminal, if these options get the full screen there. */
export function ttyFor(options: Pick<ConsoleOptions, 'plain' | 'interactive' | 'input' | 'output'>): Tty | undefined {
  if (options.plain || !options.interactive || process.env.TERM === 'dumb') return undefined;
  const { input, output } = options;
  return input instanceof ReadStream && output instanceof WriteStream && canSegment() ? { input, output } : undefined;
}

function loadTable({ catalog }: TerminalOptions): Promise<[typeof import('./fullscreen/index.js'), LoadedBoard[]]> {
  // React's development build is several times slower, and keeps a record of every frame.
  process.env.NODE_ENV ??= 'production';
  const boards = catalog.map(async (game) => ({ kind: game.kind, board: await game.terminal() }));
  return Promise.all([import('./fullscreen/index.js'), Promise.all(boards)]);
}

function tableOnceLoaded(keyboard: HotSeat, tty: Tty, options: TerminalOptions): Screen {
  let table: Screen | undefined;
  // A warning that comes meanwhile would be covered at once.
  const warnings: string[] = [];
  const release = holdLines(process.stderr, (line) => warnings.push(line));
  const loaded = loadTable(options)
    .finally(release)
    .then(([{ TableScreen }, boards]) => {
      const screen = new TableScreen(keyboard, boards, tty, options);
      for (const line of warnings) screen.warn(line);
      table = screen;
      return screen;
    });
  return { update: () => table?.update(), close: async () => (await loaded).close() };
}
