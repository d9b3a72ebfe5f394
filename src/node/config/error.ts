import { joined, type Phrase, type Texts } from '../../core/language.js';
import { NodeError } from '../system/errors.js';

/** A fault in the settings. Its message is for the user: the place, the fault and the likely cure. */
export class ConfigError extends NodeError {
  override readonly name = 'ConfigError';
}

/** `texts` gives the fault, then the cure. */
export function refuse(place: Phrase, texts: Texts): never {
  throw new ConfigError(joined([place, texts], ': '), 'usage');
}

const QUOTE_LIMIT = 60;

/** The user's text, short and safe to print on a terminal. */
export function quote(text: string): string {
  const short = text.length > QUOTE_LIMIT ? `${text.slice(0, QUOTE_LIMIT)}...` : text;
  return `"${short.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`)}"`;
}
