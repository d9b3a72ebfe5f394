/**
 * `anel check`: the marker. It runs a student's program (program.ts) between our stations (bench.ts), and judges it by its
 * datagrams alone: text.ts for the text ring, and game.ts for the game ring.
 */

import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { Texts } from '../../../core/language.js';
import { EXIT, UsageError } from '../../../hosting/process/failure.js';
import { withInterrupts } from '../../../hosting/process/interrupts.js';
import { print, warn } from '../../../hosting/process/messages.js';
import { errorCode } from '../../../node/system/errors.js';
import { languageOf } from '../../../ui/words/voice.js';
import { chooseRing, refuseForeignFlags } from '../station/ring.js';
import type { Dialect, DialectFlags } from '../text/dialect.js';
import type { Subject } from './bench.js';
import { CHAPTER_TITLES } from './chapters.js';
import { type Marked, marksCsv, submissionsIn } from './folder.js';
import { checkGame } from './game.js';
import { reportPage } from './page.js';
import { asJson, failureLines, latestLine, summary } from './report.js';
import { checkText, type TextCheckOptions } from './text.js';
import { passed, type Result } from './verdict.js';

const PATIENCE_S = 3;
/** How long a program may take to start, in times its patience; and how long a person may take to start one. */
const START_PATIENCES = 5;
const BY_HAND_MS = 120_000;

export interface CheckOptions extends DialectFlags, Omit<TextCheckOptions, 'patienceMs' | 'startMs'> {
  command: string[];
  /** Empty if the marker is to write the config. */
  attach?: string | undefined;
  folder?: string | undefined;
  chapter?: number | undefined;
  seat?: string | undefined;
  seed?: number | undefined;
  patience?: number | undefined;
  json?: boolean | undefined;
  csv?: string | undefined;
  report?: string | undefined;
  lang?: string | undefined;
}

export function runCheck(options: CheckOptions): Promise<number> {
  const ring = chooseRing(options);
  refuseForeignFlags(ring, options, {
    text: ['maker', 'say', 'hold', 'token-timeout', 'port'],
    game: ['chapter', 'seat', 'seed'],
  });
  const fault = usageFault(options);
  if (fault) throw new UsageError(fault);
  return withInterrupts(async ({ signal }) => {
    try {
      return await mark(ring, options, signal);
    } catch (error) {
      if (!signal.aborted) throw error;
      warn({ en: 'The check was interrupted.', pt: 'A verificação foi interrompida.' });
      return EXIT.failed;
    }
  });
}

function usageFault({ dialect, frame, command, attach, say, seat, csv, folder }: CheckOptions): Texts | undefined {
  if (dialect === undefined && frame === undefined) {
    return {
      en: 'Name the ring with --dialect, or describe it with --frame.',
      pt: 'Indique o anel com --dialect, ou descreva-o com --frame.',
    };
  }
  if ((attach === undefined) === (command.length === 0)) {
    return {
      en: 'Give either the command after --, such as "-- python3 station.py {config} {port}", or --attach.',
      pt: 'Informe o comando depois de --, como "-- python3 station.py {config} {port}", ou então --attach.',
    };
  }
  if (say !== undefined && !(say.includes('{to}') && say.includes('{text}'))) {
    return {
      en: "--say needs {to} and {text} in it, such as 'send {to} {text}'.",
      pt: "--say precisa de {to} e {text}, como 'send {to} {text}'.",
    };
  }
  if (seat !== undefined && !attach)
    return { en: '--seat goes with --attach CONFIG.', pt: '--seat acompanha --attach CONFIG.' };
  if (csv !== undefined && folder === undefined)
    return { en: '--csv goes with --folder.', pt: '--csv acompanha --folder.' };
  return undefined;
}

async function mark(ring: Dialect | 'fodinha', options: CheckOptions, signal: AbortSignal): Promise<number> {
  const { command, attach, folder, json } = options;
  const language = languageOf(options.lang);
  const dialect = ring === 'fodinha' ? ring : ring.name;
  const submissions = folder === undefined ? undefined : submissionsIn(folder, command);
  // A path that cannot be written must show now, and not after an hour of marking.
  for (const path of [options.csv, options.report]) if (path !== undefined) save(path);

  async function check(subject: Subject, onLine: (line: string) => void): Promise<Result[]> {
    const patienceMs = (options.patience ?? PATIENCE_S) * 1000;
    const times = {
      patienceMs,
      startMs: 'attach' in subject && !subject.attach ? BY_HAND_MS : START_PATIENCES * patienceMs,
    };
    const { chapter = CHAPTER_TITLES.length, seed = 1, seat } = options;
    const results: Result[] = [];
    const checking =
      ring === 'fodinha'
        ? checkGame(subject, { chapter, seed, seat, ...times }, signal)
        : checkText(subject, ring, { ...options, ...times }, signal);
    for await (const result of checking) {
      results.push(result);
      const line = latestLine(results, language);
      if (line) onLine(line);
    }
    return results;
  }

  const marked: Marked[] = [];
  if (submissions) {
    for (const [at, submission] of submissions.entries()) {
      const { name } = submission;
      const results = await check(submission, () => {});
      marked.push({ name, results });
      const [place, { en, pt }] = [`[${at + 1}/${submissions.length}] ${name}: `, summary(results)];
      warn({ en: place + en, pt: place + pt });
      if (options.csv !== undefined) save(options.csv, marksCsv(marked, language));
    }
    const rows = marked.map(({ name, results }) => ({ name, ...asJson(results) }));
    const allPassed = marked.every(({ results }) => passed(results));
    if (json) process.stdout.write(`${JSON.stringify({ dialect, passed: allPassed, submissions: rows })}\n`);
    else if (options.csv === undefined) process.stdout.write(marksCsv(marked, language));
  } else {
    const subject = attach === undefined ? { command } : { attach: attach || undefined };
    const results = await check(subject, (line) => json || print(line));
    marked.push({ name: command.join(' ') || `--attach ${attach}`, results });
    const failures = results.flatMap((result) => (result.outcome === 'fail' ? failureLines(result, language) : []));
    if (json) process.stdout.write(`${JSON.stringify({ dialect, ...asJson(results) })}\n`);
    else print([...failures, '', summary(results)[language]].join('\n'));
  }
  if (options.report !== undefined) save(options.report, reportPage(dialect, marked, language));
  return marked.every(({ results }) => passed(results)) ? EXIT.ok : EXIT.failed;
}

/** Without `text`, it only makes sure that the file can be written, and leaves what is in it. */
function save(path: string, text?: string): void {
  try {
    if (text === undefined) closeSync(openSync(path, 'a'));
    else writeFileSync(path, text);
  } catch (error) {
    const code = errorCode(error);
    throw new UsageError({
      en: `Cannot write to ${path} (${code}).`,
      pt: `Não foi possível gravar em ${path} (${code}).`,
    });
  }
}
