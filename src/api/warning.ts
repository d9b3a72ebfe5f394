import { inLanguage, type Phrase } from '../core/language.js';

/** A library has no screen, so advice goes where a program can hear it or turn it off. */
export function emitWarning(text: Phrase): void {
  process.emitWarning(inLanguage(text, 'en'), 'AnelWarning');
}
