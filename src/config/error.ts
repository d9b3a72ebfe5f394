/** A fault in the settings. Its message is for the user: the place, the fault and the likely cure. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';
}

export function refuse(place: string, fault: string, cure: string): never {
  throw new ConfigError(`${place}: ${fault}. ${cure}`);
}

const QUOTE_LIMIT = 60;

/** The user's text, short and safe to print on a terminal. */
export function quote(text: string): string {
  const short = text.length > QUOTE_LIMIT ? `${text.slice(0, QUOTE_LIMIT)}...` : text;
  return `"${short.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`)}"`;
}

/** "a, b or c". */
export function either(options: readonly (string | number)[]): string {
  return options.length < 2 ? options.join('') : `${options.slice(0, -1).join(', ')} or ${options.at(-1)}`;
}
