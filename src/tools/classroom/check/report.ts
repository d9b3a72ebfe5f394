/** A check's results for a terminal, and as one JSON object. */

import { inLanguage, type Language, type Texts } from '../../../core/language.js';
import { inert } from '../../../ui/words/voice.js';
import { diagramLines } from '../diagram/text.js';
import { passed, type Result } from './verdict.js';

export type Failure = Extract<Result, { outcome: 'fail' }>;

export const WORDS = {
  pass: { en: 'pass', pt: 'passou' },
  fail: { en: 'FAIL', pt: 'FALHOU' },
  untried: { en: 'not tried', pt: 'não testado' },
  sent: { en: 'Sent', pt: 'Enviado' },
  expected: { en: 'Expected', pt: 'Esperado' },
  came: { en: 'Came', pt: 'Veio' },
  output: { en: 'The end of what it printed', pt: 'O fim do que ele imprimiu' },
  lost: { en: 'lost on purpose', pt: 'perdido de propósito' },
  yours: { en: '* is the program that is checked', pt: '* é o programa verificado' },
} satisfies Record<string, Texts>;

const OUTPUT_LINES = 8;

/** The line for the latest result, unless that of its group is out already. */
export function latestLine(results: readonly Result[], language: Language): string | undefined {
  const [result, before] = [results.at(-1), results.at(-2)];
  const groupOf = (one: Result | undefined): Texts | undefined => (one?.outcome === 'untried' ? one.group : undefined);
  if (!result || (groupOf(result) && groupOf(result) === groupOf(before))) return undefined;
  const mark = WORDS[result.outcome][language].padEnd(WORDS.untried[language].length);
  const why = result.outcome === 'untried' ? ` (${result.why[language]})` : '';
  return `  ${mark}  ${(groupOf(result) ?? result.title)[language]}${why}`;
}

export function count(results: readonly Result[]): Record<Result['outcome'], number> {
  const of = (outcome: Result['outcome']): number => results.filter((result) => result.outcome === outcome).length;
  return { pass: of('pass'), fail: of('fail'), untried: of('untried') };
}

export function summary(results: readonly Result[]): Texts {
  const { pass, fail, untried } = count(results);
  return {
    en: `Passed: ${pass}. Failed: ${fail}. Not tried: ${untried}.`,
    pt: `Passaram: ${pass}. Falharam: ${fail}. Não testados: ${untried}.`,
  };
}

export function lastLines(output: string): string[] {
  return output
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '')
    .slice(-OUTPUT_LINES)
    .map((line) => inert(line.replaceAll('\t', ' ')));
}

export function failureLines(failure: Failure, language: Language): string[] {
  const evidence = (['sent', 'expected', 'came'] as const).map(
    (key) => `${`${WORDS[key][language]}:`.padEnd(10)}${inLanguage(failure[key], language)}`,
  );
  const hint = failure.hint ? [inLanguage(failure.hint, language).trim()] : [];
  const printed = lastLines(failure.output).map((line) => `| ${line}`);
  const output = printed.length > 0 ? ['', `${WORDS.output[language]}:`, ...printed] : [];
  const body = [
    ...evidence,
    ...hint,
    '',
    ...diagramLines(failure.diagram, { legend: WORDS.yours[language], lost: WORDS.lost[language] }),
    ...output,
  ];
  return ['', `${WORDS.fail[language]}: ${failure.title[language]}`, ...body.map((line) => `  ${line}`.trimEnd())];
}

/** Programs read it, so its sentences are in English. */
export function asJson(results: readonly Result[]): object {
  const checks = results.map((result) => {
    const head = { id: result.id, title: result.title.en, outcome: result.outcome };
    if (result.outcome !== 'fail') return result.outcome === 'pass' ? head : { ...head, why: result.why.en };
    const [sent, expected, came, hint] = [result.sent, result.expected, result.came, result.hint ?? ''].map((phrase) =>
      inLanguage(phrase, 'en').trim(),
    );
    return { ...head, sent, expected, came, hint, diagram: result.diagram, output: result.output };
  });
  return { passed: passed(results), counts: count(results), checks };
}
