/** A person at a terminal: the full-screen table, or lines of text for pipes, screen readers and bots' seats. */

import type { MakePlayer } from '../player.js';
import { Keyboard, SeatFeed } from '../screen/index.js';
import { languageOf } from '../words/voice.js';
import type { TerminalOptions } from './options.js';
import { PlainScreen } from './plain/index.js';

export type { TerminalOptions };

/** For one game. Seat the result more than once, and those seats share the keyboard. */
export function terminalPlayer(options: TerminalOptions): MakePlayer {
  const keyboard = new Keyboard();
  let screen: PlainScreen | undefined;
  let seated = 0;
  return (controls) => {
    screen ??= new PlainScreen(keyboard, options);
    const shown = screen;
    const feed: SeatFeed = new SeatFeed(controls, {
      language: languageOf(options.lang),
      seats: options.seats,
      drawn: false,
      onLine: (line) => shown.tell(line, feed),
      onChange: () => shown.update(),
    });
    keyboard.feeds.push(feed);
    seated++;
    return {
      hear(report) {
        if (options.interactive || !report.event.event.startsWith('turn')) feed.hear(report);
      },
      async close() {
        if (--seated === 0) await shown.close();
      },
    };
  };
}
