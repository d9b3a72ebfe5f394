/** What `call` returns, or undefined if it throws. For libraries that refuse by throwing, as libsodium does a forgery. */
export function attempt<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}

/** Undefined if the text is no JSON. */
export const parseJson = (text: string): unknown => attempt(() => JSON.parse(text));
