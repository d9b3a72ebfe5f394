/**
 * Tells of games that need no live ring. This file is `anel report`: gather.ts finds one game's journals, past-game.ts
 * reads them as one, and sections.ts says what the page holds. replay.ts, history.ts and verify.ts are the other
 * commands that read journals, and simulation.ts prints what the simulator plays.
 */

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { EXIT, UsageError } from '../../hosting/process/failure.js';
import { print } from '../../hosting/process/messages.js';
import { errorCode, NodeError } from '../../node/system/errors.js';
import { languageOf, makeVoice } from '../../ui/words/voice.js';
import { handoutFiles, handoutPage } from '../figures/page.js';
import { gather } from './gather.js';
import { PastGame } from './past-game.js';
import { gameHandout } from './sections.js';

interface ReportOptions {
  /** A file, or `-` for standard output. */
  out: string;
  hand?: number | undefined;
  /** A directory for the figures and the tables. */
  figures?: string | undefined;
  lang?: string | undefined;
}

export function report(paths: readonly string[], { out, hand = 1, figures, lang }: ReportOptions): number {
  // `--out *.jsonl`, with the page's name forgotten, must not cost a journal.
  if (out !== '-' && !/\.html?$/i.test(out))
    throw new UsageError({
      en: `--out must name an .html file, not ${out}. "--out -" writes to standard output.`,
      pt: `--out deve ser um arquivo .html, e não ${out}. "--out -" escreve na saída padrão.`,
    });
  const language = languageOf(lang);
  const witnesses = gather(paths);
  const handout = gameHandout(new PastGame(witnesses, makeVoice(language, witnesses[0].settings.seats, true)), hand);
  const page = handoutPage(handout, language);
  if (figures !== undefined)
    for (const { name, text } of handoutFiles(handout, language)) save(join(figures, name), text);
  if (out === '-') process.stdout.write(page);
  else {
    save(out, page);
    print({ en: `Wrote ${out}.`, pt: `Relatório gravado em ${out}.` });
  }
  return EXIT.ok;
}

function save(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw new NodeError({
      en: `Cannot write ${path} (${errorCode(error)}).`,
      pt: `Não foi possível gravar ${path} (${errorCode(error)}).`,
    });
  }
}
