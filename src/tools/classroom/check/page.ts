/** The report as one page, with no script and nothing to load, to send to a student or to print. */

import { inLanguage, type Language } from '../../../core/language.js';
import { escaped } from '../../figures/markup.js';
import { sequenceSvg } from '../../figures/sequence.js';
import { sequenceOf } from '../diagram/sequence.js';
import type { Marked } from './folder.js';
import { type Failure, lastLines, summary, WORDS } from './report.js';
import type { Result } from './verdict.js';

const STYLE = `
body { font: 16px/1.4 system-ui, sans-serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem; color: #1c2430; }
h2, dd, pre { overflow-wrap: anywhere; }
td { padding: 0.15rem 0.8rem 0.15rem 0; vertical-align: top; }
td:first-child { font-weight: 700; white-space: nowrap; }
.pass td:first-child { color: #17753f; }
.fail td:first-child, h3 { color: #c22b2b; }
.untried { color: #566273; }
section { break-inside: avoid; border-left: 0.3rem solid #c22b2b; padding-left: 1rem; }
dt { font-weight: 700; }
dd, pre { margin: 0 0 0.4rem; font-family: monospace; white-space: pre-wrap; }
svg { max-width: 100%; height: auto; }`;

export function reportPage(dialect: string, marked: readonly Marked[], language: Language): string {
  const title = escaped(`anel check: ${dialect}`);
  const row = (result: Result): string => {
    const why = result.outcome === 'untried' ? ` (${result.why[language]})` : '';
    return `<tr class="${result.outcome}"><td>${WORDS[result.outcome][language]}<td>${escaped(result.title[language] + why)}`;
  };
  const parts = marked.flatMap(({ name, results }) => [
    `<h2>${escaped(name)}</h2><p>${summary(results)[language]}</p>`,
    `<table>${results.map(row).join('\n')}</table>`,
    ...results.flatMap((result) => (result.outcome === 'fail' ? [failureSection(result, language)] : [])),
  ]);
  return [
    `<!doctype html><html lang="${language}"><meta charset="utf-8">`,
    `<meta name="viewport" content="width=device-width, initial-scale=1"><title>${title}</title>`,
    `<style>${STYLE}</style><h1>${title}</h1>`,
    ...parts,
    '</html>\n',
  ].join('\n');
}

function failureSection(failure: Failure, language: Language): string {
  const evidence = (['sent', 'expected', 'came'] as const).map(
    (key) => `<dt>${WORDS[key][language]}<dd>${escaped(inLanguage(failure[key], language))}`,
  );
  const printed = lastLines(failure.output).join('\n');
  return [
    `<section><h3>${escaped(failure.title[language])}</h3><dl>${evidence.join('')}</dl>`,
    failure.hint ? `<p>${escaped(inLanguage(failure.hint, language))}</p>` : '',
    `${sequenceSvg(sequenceOf(failure.diagram))}<p><small>${WORDS.yours[language]}</small></p>`,
    printed ? `<p>${WORDS.output[language]}:</p><pre>${escaped(printed)}</pre>` : '',
    '</section>',
  ].join('\n');
}
