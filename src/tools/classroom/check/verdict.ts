/** What a check finds, as data. report.ts puts it into words. */

import type { Phrase, Texts } from '../../../core/language.js';
import type { Diagram } from '../diagram/index.js';

export interface Evidence {
  readonly sent: Phrase;
  readonly expected: Phrase;
  readonly came: Phrase;
  readonly hint?: Phrase | undefined;
}

/** Thrown by a check that the program does not pass. */
export class Failed extends Error {
  /** `fatal`: the program is gone or out of hand, so nothing more can be tried. */
  constructor(
    readonly evidence: Evidence,
    readonly fatal = false,
  ) {
    super('a check failed');
  }
}

export interface Check {
  readonly id: string;
  readonly title: Texts;
}

export type Result = Check &
  (
    | { readonly outcome: 'pass' }
    /** A terminal shows one line for all the checks of a `group`. */
    | { readonly outcome: 'untried'; readonly why: Texts; readonly group?: Texts | undefined }
    /** `output` is the end of what the program printed. It is shown, and never judged. */
    | ({ readonly outcome: 'fail'; readonly diagram: Diagram; readonly output: string } & Evidence)
  );

export const passed = (results: readonly Result[]): boolean => results.every(({ outcome }) => outcome !== 'fail');

export const STARTS: Check = { id: 'starts', title: { en: 'Starts and answers', pt: 'Inicia e responde' } };
export const AFTER_FAILURE: Texts = {
  en: 'an earlier failure stopped the check',
  pt: 'uma falha anterior parou a verificação',
};

export function nothingIn(ms: number): Texts {
  const seconds = Number((ms / 1000).toFixed(1));
  return { en: `nothing in ${seconds} s`, pt: `nada em ${String(seconds).replace('.', ',')} s` };
}
