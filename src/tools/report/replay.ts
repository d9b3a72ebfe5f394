/** `anel replay`: a game again, from its journal. */

import { existsSync } from 'node:fs';
import { retell, type SeatControls } from '../../core/peer/index.js';
import type { Reason } from '../../core/reasons.js';
import { GAMES } from '../../games/catalog.js';
import { EXIT } from '../../hosting/process/failure.js';
import { openStreams, type ScreenOptions } from '../../hosting/screens.js';
import { blameLine, gameFilesOf, readSecrets } from '../../node/journal/index.js';
import { openJournal, readerKeepsUp, warnIfTorn } from './journals.js';

const onlyRetelling = (): Reason => ({ code: 'only_retelling' });
const NO_CONTROLS: SeatControls = { move: onlyRetelling, say: onlyRetelling, whisper: onlyRetelling, quit() {} };

export async function replay(path: string, options: ScreenOptions): Promise<number> {
  const journal = openJournal(path);
  const { seat } = journal.header;
  const { secrets, spentSecrets } = gameFilesOf(path);
  const secretsPath = [secrets, spentSecrets].find((file) => existsSync(file));
  const keys = secretsPath === undefined ? undefined : readSecrets(secretsPath);
  const screenOf = await openStreams({ ...options, plain: true }, [seat], { interactive: false });
  const screen = screenOf(seat)?.(NO_CONTROLS);
  try {
    for (const report of retell(GAMES, journal.records(), seat, keys)) {
      screen?.hear(report);
      if (!(await readerKeepsUp())) break;
    }
  } catch (error) {
    throw blameLine(journal, error);
  } finally {
    await screen?.close();
  }
  warnIfTorn(journal);
  return EXIT.ok;
}
