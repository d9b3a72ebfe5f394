import type { Seat } from '../../games/game.js';

export type Language = 'en' | 'pt';
/** One sentence in every language, so that a missing translation does not compile. */
export type Texts<Text = string> = Readonly<Record<Language, Text>>;
/** The singular and the plural. */
export type Noun = Texts<readonly [string, string]>;

export interface NamedSeat {
  readonly id: Seat;
  readonly name: string;
}

/** One reader's language, and the names at their table. Sentences are in the past tense, so a name may be "You". */
export interface Voice {
  readonly language: Language;
  /** Cards are written `3♥`, not spelt out. */
  readonly brief: boolean;
  t<Text = string>(texts: Texts<Text>): Text;
  name(seat: Seat): string;
  names(seats: readonly Seat[]): string;
  list(items: readonly string[]): string;
  count(amount: number, noun: Noun): string;
}

/** From a tag such as `pt-BR` or `pt_BR.UTF-8`. Any other language gets English. */
export function languageOf(tag: string | undefined): Language {
  return /^pt(?![a-z])/i.test(tag ?? Intl.DateTimeFormat().resolvedOptions().locale) ? 'pt' : 'en';
}

/** Text from another node, with nothing in it that a terminal would obey or that turns a line round. */
export function inert(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '\ufffd');
}

export function makeVoice(language: Language, seats: readonly NamedSeat[], brief = false): Voice {
  const t = <Text>(texts: Texts<Text>): Text => texts[language];
  const name = (seat: Seat): string =>
    inert(seats.find(({ id }) => id === seat)?.name ?? t({ en: `seat ${seat}`, pt: `lugar ${seat}` }));
  const list = (items: readonly string[]): string =>
    [items.slice(0, -1).join(', '), ...items.slice(-1)].filter(Boolean).join(t({ en: ' and ', pt: ' e ' }));
  return {
    language,
    brief,
    t,
    name,
    list,
    names: (some) => list(some.map(name)),
    count: (amount, noun) => `${amount} ${t(noun)[amount === 1 ? 0 : 1]}`,
  };
}
