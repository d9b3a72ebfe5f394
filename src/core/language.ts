/** The two languages. Whoever has something to tell a person gives it in both, and the screen picks one. */

export type Language = 'en' | 'pt';
/** One sentence in every language, so that a missing translation does not compile. */
export type Texts<Text = string> = Readonly<Record<Language, Text>>;
/** A plain string reads the same in every language: a name, a path, a flag. */
export type Phrase = Texts | string;

export const inLanguage = (phrase: Phrase, language: Language): string =>
  typeof phrase === 'string' ? phrase : phrase[language];

export const isYes = (answer: string): boolean => /^(y|yes|s|sim)$/i.test(answer.trim());

export function joined(phrases: readonly Phrase[], separator = ''): Texts {
  const join = (language: Language): string => phrases.map((phrase) => inLanguage(phrase, language)).join(separator);
  return { en: join('en'), pt: join('pt') };
}

/** "a, b and c", or "a, b or c". */
export function listed(items: readonly (Phrase | number)[], conjunction: 'and' | 'or'): Texts {
  const phrases = items.map((item) => (typeof item === 'number' ? String(item) : item));
  if (phrases.length < 2) return joined(phrases);
  const last = conjunction === 'and' ? { en: ' and ', pt: ' e ' } : { en: ' or ', pt: ' ou ' };
  return joined([joined(phrases.slice(0, -1), ', '), last, ...phrases.slice(-1)]);
}
