import { accessSync, constants, existsSync, mkdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { JournalRecord, Secrets, TableSettings } from '../../peer/index.js';
import { diskError } from '../errors.js';
import { currentBoot, sameBoot } from './boot.js';
import { type GameFiles, gameFiles, gameNumbers } from './layout.js';
import { FORMAT_VERSION, type Header } from './lines.js';
import { lockSeat } from './lock.js';
import { type Journal, JournalError, readJournal } from './reader.js';
import { readSecrets, writeSecrets } from './secrets.js';
import { JournalWriter } from './writer.js';

/** The game that a node is to play or resume. */
export interface OpenGame {
  readonly path: string;
  readonly secrets: Secrets;
  /** What earlier runs wrote. */
  readonly earlier: Journal | undefined;
  /** The machine restarted while the journal was open, so its tail may be missing. */
  readonly lost: boolean;
  append(records: readonly JournalRecord[], sync: boolean): void;
  /** A `finished` game never resumes. */
  close(finished: boolean): void;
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
  openGame(settings: TableSettings, makeSecrets: () => Secrets): OpenGame {
    let orphan: GameFiles | undefined;
    for (const files of this.#unfinished()) {
      const journal = existsSync(files.journal) ? readJournal(files.journal) : undefined;
      if (!journal) orphan ??= files;
      else if (journal.finished) this.#retire(files, true);
      else if (isDeepStrictEqual(journal.header.settings, settings)) return this.#play(files, journal);
    }
    const header: Header = {
      type: 'journal',
      version: FORMAT_VERSION,
      seat: this.#seat,
      created: new Date().toISOString(),
      settings,
    };
    if (orphan) return this.#play(orphan, header);
    const files = gameFiles(this.#dir, this.#seat, (gameNumbers(this.#dir, this.#seat)[0] ?? 0) + 1);
    writeSecrets(files.secrets, makeSecrets());
    return this.#play(files, header, true);
  }

  /** No unfinished game will resume, apart from the one whose journal is `except`. Journals are not touched. */
  setAside(except?: string): void {
    for (const files of this.#unfinished()) {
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

  #unfinished(): GameFiles[] {
    return gameNumbers(this.#dir, this.#seat)
      .map((game) => gameFiles(this.#dir, this.#seat, game))
      .filter((files) => existsSync(files.secrets));
  }

  #play(files: GameFiles, from: Journal | Header, freshSecrets = false): OpenGame {
    const earlier = 'records' in from ? from : undefined;
    const writer = new JournalWriter(files.journal, from);
    let begun = earlier?.records.some(showsBeginning) ?? false;
    return {
      path: files.journal,
      secrets: readSecrets(files.secrets),
      earlier,
      lost: earlier?.leftOpenIn !== undefined && !sameBoot(earlier.leftOpenIn, currentBoot()),
      append: (records, sync) => {
        writer.append(records, sync);
        if (begun || !records.some(showsBeginning)) return;
        // Only now: until a game begins, other settings may be no more than a mistyped flag.
        begun = true;
        this.setAside(files.journal);
      },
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
    } catch (error) {
      throw diskError(this.#dir, error);
    }
  }
}

/** A journal of a game that began, or one that cannot be read and so might be. */
function worthKeeping(path: string): boolean {
  try {
    return existsSync(path) && (readJournal(path)?.records.some(showsBeginning) ?? false);
  } catch (error) {
    if (error instanceof JournalError) return true;
    throw error;
  }
}
