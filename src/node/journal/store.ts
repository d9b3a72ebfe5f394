import { accessSync, constants, existsSync, mkdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Texts } from '../../core/language.js';
import type { JournalRecord, Secrets, TableSettings } from '../../core/peer/index.js';
import { diskError } from '../system/errors.js';
import { JournalError } from './files.js';
import { type GameFiles, gameFiles, gameNumbers, unfinishedGames } from './layout.js';
import { FORMAT_VERSION, type Header } from './lines.js';
import { lockSeat } from './lock.js';
import { lossNotice, signOfLoss } from './loss.js';
import type { Note } from './notes.js';
import { Journal } from './reader.js';
import { readSecrets, writeSecrets } from './secrets.js';
import { JournalWriter } from './writer.js';

/** The game that a node is to play or resume. */
export interface OpenGame {
  readonly path: string;
  readonly secrets: Secrets;
  /** What earlier runs wrote, and the journal from which it was read. */
  readonly records: readonly JournalRecord[];
  readonly earlier: Journal | undefined;
  /** The records may lack their tail. */
  readonly lost: boolean;
  append(records: readonly JournalRecord[], sync: boolean): void;
  note(note: Note): void;
  /** A `finished` game never resumes. */
  close(finished: boolean): void;
}

interface Table {
  settings: TableSettings;
  /** The other seats' addresses, from `othersOf`. */
  others: readonly string[];
  makeSecrets(): Secrets;
  notice(texts: Texts): void;
}

const showsBeginning = (record: JournalRecord): boolean => record.type === 'delivered' && record.count > 0;

/** One seat's games in a state directory, locked against other processes. */
export class SeatStore {
  readonly logPath: string;
  readonly #dir: string;
  readonly #seat: number;
  readonly #madeDir: boolean;
  readonly #unlock: () => Promise<void>;

  private constructor(dir: string, seat: number, madeDir: boolean, unlock: () => Promise<void>) {
    this.logPath = join(dir, `seat-${seat}.log`);
    this.#dir = dir;
    this.#seat = seat;
    this.#madeDir = madeDir;
    this.#unlock = unlock;
  }

  static async open(dir: string, seat: number): Promise<SeatStore> {
    try {
      const made = mkdirSync(dir, { recursive: true, mode: 0o700 }) !== undefined;
      accessSync(dir, constants.W_OK);
      return new SeatStore(dir, seat, made, await lockSeat(dir, seat));
    } catch (error) {
      throw diskError(dir, error);
    }
  }

  /** The latest unfinished game with these settings, else secrets that have no journal, else a new game. */
  openGame(table: Table): OpenGame {
    const { settings } = table;
    let orphan: GameFiles | undefined;
    for (const files of unfinishedGames(this.#dir, this.#seat)) {
      const journal = existsSync(files.journal) ? Journal.open(files.journal) : undefined;
      if (!journal) orphan ??= files;
      else if (isDeepStrictEqual(journal.header.settings, settings)) {
        const records = [...journal.records(true)];
        if (!journal.finished) return this.#play(table, files, journal, records);
        this.#retire(files, true);
      }
    }
    const header: Header = {
      type: 'journal',
      version: FORMAT_VERSION,
      seat: this.#seat,
      created: new Date().toISOString(),
      settings,
    };
    if (orphan) return this.#play(table, orphan, header, []);
    const files = gameFiles(this.#dir, this.#seat, (gameNumbers(this.#dir, this.#seat)[0] ?? 0) + 1);
    writeSecrets(files.secrets, table.makeSecrets());
    return this.#play(table, files, header, [], true);
  }

  /** No unfinished game will resume, apart from the one whose journal is `except`. Journals are not touched. */
  setAside(except?: string): void {
    for (const files of unfinishedGames(this.#dir, this.#seat)) {
      if (files.journal !== except) this.#retire(files, worthKeeping(files.journal));
    }
  }

  async close(): Promise<void> {
    const unused = existsSync(this.#dir) && gameNumbers(this.#dir, this.#seat).length === 0;
    if (unused) rmSync(this.logPath, { force: true });
    await this.#unlock();
    try {
      if (unused && this.#madeDir) rmdirSync(this.#dir);
    } catch {
      // Another seat has files there.
    }
  }

  #play(
    table: Table,
    files: GameFiles,
    from: Journal | Header,
    written: JournalRecord[],
    freshSecrets = false,
  ): OpenGame {
    const earlier = from instanceof Journal ? from : undefined;
    const secrets = readSecrets(files.secrets);
    const loss = freshSecrets ? undefined : signOfLoss(files, earlier);
    const writer = new JournalWriter(files, from, table.others);
    if (loss) table.notice(lossNotice(files.journal, loss));
    let begun = written.some(showsBeginning);
    return {
      path: files.journal,
      secrets,
      records: written,
      earlier,
      lost: loss !== undefined,
      append: (records, sync) => {
        if (writer.full) return;
        writer.append(records, sync);
        if (writer.full) table.notice(fullNotice(files.journal));
        if (begun || !records.some(showsBeginning)) return;
        // Only now: until a game begins, other settings may be no more than a mistyped flag.
        begun = true;
        this.setAside(files.journal);
      },
      note: (note) => writer.note(note),
      close: (finished) => {
        writer.close(finished);
        if (finished || (freshSecrets && !existsSync(files.journal))) this.#retire(files, begun);
      },
    };
  }

  #retire(files: GameFiles, keep: boolean): void {
    try {
      if (!existsSync(files.secrets)) return;
      if (keep) renameSync(files.secrets, files.spentSecrets);
      else for (const path of [files.secrets, files.journal]) rmSync(path, { force: true });
      rmSync(files.watermark, { force: true });
    } catch (error) {
      throw diskError(this.#dir, error);
    }
  }
}

/** A journal of a game that began, or one that cannot be read and so might be. */
function worthKeeping(path: string): boolean {
  try {
    const journal = existsSync(path) ? Journal.open(path) : undefined;
    for (const record of journal?.records() ?? []) if (showsBeginning(record)) return true;
    return false;
  } catch (error) {
    if (error instanceof JournalError) return true;
    throw error;
  }
}

function fullNotice(path: string): Texts {
  return {
    en: `The journal ${path} is full, and takes no more. The game goes on; after a restart, this seat would catch up from the others.`,
    pt: `O diário ${path} está cheio e não recebe mais nada. O jogo continua; se reiniciar, este lugar se atualiza com os outros.`,
  };
}
