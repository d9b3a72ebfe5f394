/** A table between its games, for a person at a terminal: full screen, or as lines and typed commands. */

import type { ConsoleOptions } from '../../screen/console.js';
import { languageOf } from '../../words/voice.js';
import { ttyFor } from '../index.js';
import { PlainLobby } from './plain.js';
import type { OpenLobby } from './screen.js';

export type { Grant, LobbyScreen, OpenLobby } from './screen.js';

export async function loadLobby(
  options: Pick<ConsoleOptions, 'input' | 'output' | 'lang'> & { plain: boolean | undefined },
): Promise<{ open: OpenLobby; fullScreen: boolean }> {
  const language = languageOf(options.lang);
  const tty = ttyFor({ ...options, plain: options.plain ?? false, interactive: true });
  if (tty) {
    const { FullLobby } = await import('./full.js');
    return { open: (grant) => new FullLobby(tty, language, grant), fullScreen: true };
  }
  // One for the evening, so that it tells nothing twice.
  const plain = new PlainLobby(options, language);
  return { open: (grant) => plain.open(grant), fullScreen: false };
}
