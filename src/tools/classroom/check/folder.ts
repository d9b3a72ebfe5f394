/** A folder of submissions, and the table of their marks. */

import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { inLanguage, type Language } from '../../../core/language.js';
import { UsageError } from '../../../hosting/process/failure.js';
import { warn } from '../../../hosting/process/messages.js';
import { errorCode } from '../../../node/system/errors.js';
import { inert } from '../../../ui/words/voice.js';
import { csv } from '../../figures/csv.js';
import { fillIn, type Launch } from './program.js';
import { count, WORDS } from './report.js';
import { passed, type Result } from './verdict.js';

const MAX_SUBMISSIONS = 1000;

export interface Marked {
  readonly name: string;
  readonly results: readonly Result[];
}

/** Each folder inside `folder` is a submission, and its command runs there. So is each file, for `{submission}`. */
export function submissionsIn(folder: string, command: readonly string[]): (Launch & { name: string })[] {
  let names: string[];
  try {
    names = readdirSync(folder);
  } catch (error) {
    const code = errorCode(error);
    throw new UsageError({
      en: `Cannot read the folder ${folder} (${code}).`,
      pt: `Não foi possível ler a pasta ${folder} (${code}).`,
    });
  }
  const takesFiles = command.some((word) => word.includes('{submission}'));
  const passedOver: string[] = [];
  const submissions = names
    .filter((name) => !name.startsWith('.') && name !== '__MACOSX' && name !== '__pycache__')
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .flatMap((name) => {
      const path = resolve(join(folder, name));
      const isFolder = isDirectory(path);
      const filled = command.map((word) => fillIn(word, { submission: path }));
      if (isFolder || takesFiles) return [{ name, command: filled, cwd: isFolder ? path : folder }];
      passedOver.push(inert(name));
      return [];
    });
  if (passedOver.length > 0) {
    const list = passedOver.join(', ');
    warn({ en: `Not marked, since they are no folders: ${list}`, pt: `Sem nota, pois não são pastas: ${list}` });
  }
  if (submissions.length > 0 && submissions.length <= MAX_SUBMISSIONS) return submissions;
  throw new UsageError({
    en: `${folder} has ${submissions.length} submissions, and must have 1 to ${MAX_SUBMISSIONS}. Each is a folder in it, or a file if the command has {submission}.`,
    pt: `${folder} tem ${submissions.length} entregas, e deve ter de 1 a ${MAX_SUBMISSIONS}. Cada uma é uma pasta, ou um arquivo se o comando tem {submission}.`,
  });
}

/** A link that leads nowhere is one student's fault, and must not end the run. */
function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export function marksCsv(marked: readonly Marked[], language: Language): string {
  const ids = marked[0]?.results.map(({ id }) => id) ?? [];
  const rows = marked.map(({ name, results }) => {
    const { pass, fail, untried } = count(results);
    const first = results.find((result) => result.outcome === 'fail');
    const evidence = (['sent', 'expected', 'came'] as const).map((key) =>
      first ? `${WORDS[key][language]}: ${inLanguage(first[key], language)}` : '',
    );
    const outcomes = results.map(({ outcome }) => outcome);
    return [
      name,
      passed(results) ? 'pass' : 'fail',
      pass,
      fail,
      untried,
      ...outcomes,
      first ? `${first.title[language]}. ${evidence.join('. ')}` : '',
    ];
  });
  return csv([['submission', 'result', 'passed', 'failed', 'untried', ...ids, 'first_failure'], ...rows], language);
}
