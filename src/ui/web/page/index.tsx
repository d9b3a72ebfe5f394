/** The table in a browser. It draws one seat's events and views, in the words and at the pace of the terminal. */

// First, so that each board's own style sheet comes after them.
import './styles/base.css';
import './styles/frame.css';
import './styles/notices.css';
import './styles/panel.css';
import { createRoot } from 'react-dom/client';
import type { Advise } from '../../screen/hint.js';
import type { Wording } from '../../words/game-words.js';
import { App } from './app.js';
import type { WebBoard } from './board.js';
import { applyTheme } from './preferences.js';
import { Session } from './session.js';

export async function showTable(
  catalog: readonly (Wording & { web(): Promise<WebBoard> })[],
  advise: Advise,
): Promise<void> {
  applyTheme();
  // All at once, so that a game's result can be drawn even after its node, and this server, have gone.
  const boards = await Promise.all(catalog.map(async (game) => ({ kind: game.kind, board: await game.web() })));
  const root = document.getElementById('table');
  if (root) createRoot(root).render(<App session={new Session(catalog, advise)} boards={boards} />);
}
