/** The full screen with no terminal: reports and keys go in, and frames come out. */

import { stripVTControlCharacters } from 'node:util';
import { vi } from 'vitest';
import { CATALOG } from '../../../src/games/catalog.js';
import { DOUBLE_PRESS_MS } from '../../../src/ui/screen/guard.js';
import { HotSeat, SeatFeed } from '../../../src/ui/screen/index.js';
import { drawFrame } from '../../../src/ui/terminal/fullscreen/frame.js';
import { Interaction } from '../../../src/ui/terminal/fullscreen/interaction.js';
import { fakeControls, SEATS } from '../story.js';

const boards = await Promise.all(CATALOG.map(async (game) => ({ kind: game.kind, board: await game.terminal() })));

export function sit({ language = 'en', people = 1, actions = {} } = {}) {
  const keyboard = new HotSeat();
  const controls = fakeControls();
  for (let seat = 0; seat < people; seat++) {
    keyboard.feeds.push(
      new SeatFeed(controls, { catalog: CATALOG, language, seats: SEATS, drawn: true, onChange() {} }),
    );
  }
  const ui = new Interaction(keyboard, boards, { leave: vi.fn(), rematch: vi.fn(), ...actions });
  let now = 0;
  return {
    ui,
    controls,
    feed: keyboard.feeds[0],
    hear(report, seat = 0) {
      keyboard.feeds[seat].hear(report);
      keyboard.feeds[seat].flush();
    },
    frame: (columns = 80, rows = 24) => stripVTControlCharacters(drawFrame(ui, { columns, rows })),
    /** Each key after a look at the screen. */
    press(...keys: string[]) {
      for (const key of keys) {
        ui.painted(now);
        now += DOUBLE_PRESS_MS;
        ui.press(key, now);
      }
    },
  };
}

export const words = (text: string) => text.replace(/[│\s]+/g, ' ');
