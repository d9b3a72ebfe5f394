/** `anel history`: the games whose journals lie in a directory. */

import { existsSync } from 'node:fs';
import type { Texts } from '../../core/language.js';
import { retell } from '../../core/peer/index.js';
import { GAMES } from '../../games/catalog.js';
import { EXIT, UsageError } from '../../hosting/process/failure.js';
import { print, warn } from '../../hosting/process/messages.js';
import { seatName } from '../../node/config/index.js';
import {
  blameLine,
  defaultStateDir,
  findJournals,
  gameFilesOf,
  Journal,
  JournalError,
} from '../../node/journal/index.js';
import { errorCode } from '../../node/system/errors.js';

interface PastGame {
  file: string;
  started: string;
  game: string;
  seat: number;
  seats: { id: number; name: string }[];
  /** `out`: this seat left before the end. `unfinished` resumes; `set_aside` does not. */
  status: 'over' | 'cheating' | 'out' | 'unfinished' | 'set_aside';
  winners: number[] | null;
  digest: string | null;
}

export function history(stateDir: string | undefined, json: boolean): number {
  const dir = stateDir ?? defaultStateDir();
  const games = listJournals(dir).flatMap(summarise);
  games.sort((a, b) => a.started.localeCompare(b.started) || a.file.localeCompare(b.file));
  for (const game of games) print(json ? JSON.stringify(game) : describeGame(game));
  if (games.length === 0 && !json) print({ en: `No games in ${dir} yet.`, pt: `Ainda não há jogos em ${dir}.` });
  return EXIT.ok;
}

function listJournals(dir: string): string[] {
  try {
    return findJournals(dir);
  } catch (error) {
    throw new UsageError({
      en: `Cannot list ${dir} (${errorCode(error)}). Name a directory of journals with --state-dir.`,
      pt: `Não foi possível listar ${dir} (${errorCode(error)}). Indique uma pasta de diários com --state-dir.`,
    });
  }
}

/** One damaged journal hides no other. */
function summarise(file: string): PastGame[] {
  let journal: Journal | undefined;
  try {
    journal = Journal.open(file);
    return journal ? [pastGame(journal)] : [];
  } catch (thrown) {
    const error = blameLine(journal, thrown);
    if (!(error instanceof JournalError)) throw error;
    warn(error.texts);
    return [];
  }
}

function pastGame(journal: Journal): PastGame {
  const { seat, created, settings } = journal.header;
  const game: PastGame = {
    file: journal.path,
    started: created,
    game: settings.game,
    seat,
    seats: settings.seats,
    status: existsSync(gameFilesOf(journal.path).secrets) ? 'unfinished' : 'set_aside',
    winners: null,
    digest: null,
  };
  for (const { event } of retell(GAMES, journal.records(true), seat, undefined, true)) {
    if (event.event === 'game_over') return { ...game, status: 'over', winners: event.winners, digest: event.digest };
    if (event.event === 'cheating') return { ...game, status: 'cheating' };
    if (event.event === 'eliminated' && event.seat === seat) game.status = 'out';
  }
  return game;
}

function describeGame({ file, started, game, seat, seats, status, winners }: PastGame): Texts {
  const names = (winners ?? []).map((winner) => seatName(seats, winner));
  const ending = {
    over:
      names.length > 0
        ? { en: `won by ${names.join(' and ')}`, pt: `vitória de ${names.join(' e ')}` }
        : { en: 'no winner', pt: 'sem vencedor' },
    cheating: { en: 'stopped for cheating', pt: 'interrompido por trapaça' },
    out: { en: 'out before the end', pt: 'saiu antes do fim' },
    unfinished: { en: 'unfinished', pt: 'inacabado' },
    set_aside: { en: 'set aside', pt: 'deixado de lado' },
  }[status];
  // Swedish writes local times as ISO 8601 does.
  const when = new Date(started).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });
  return {
    en: `${when}  ${game} for ${seats.length}, as ${seatName(seats, seat)}: ${ending.en}\n    ${file}`,
    pt: `${when}  ${game} para ${seats.length}, como ${seatName(seats, seat)}: ${ending.pt}\n    ${file}`,
  };
}
