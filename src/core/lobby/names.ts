/** People's names. A name is who someone is at a table: the seat, the score and the chat all go by it. */

export const MAX_NAME_LENGTH = 24;

/** As it was typed, but for spaces and the way that accents are encoded. */
export const tidyName = (typed: string): string => typed.normalize('NFC').trim().replace(/\s+/g, ' ');

/** Something to see, and nothing that a terminal would obey. Joiners pass, since emoji and some scripts need them. */
export function isName(name: string): boolean {
  const hostile = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufffd]/u;
  return name.length <= MAX_NAME_LENGTH && !hostile.test(name) && /[^\p{DI}\s]/u.test(name);
}

/** Equal for names that a reader would take for one. */
export const asSeen = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(/\p{DI}/gu, '')
    .toLowerCase();

export const isSameName = (a: string, b: string): boolean => asSeen(a) === asSeen(b);

export const hasName = (names: readonly string[], name: string): boolean => names.some((one) => isSameName(one, name));
