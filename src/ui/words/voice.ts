import { type Language, listed, type Texts } from '../../core/language.js';
import type { Seat } from '../../core/table/game.js';

export type { Language, Texts };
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
  /** The reader only watches, so no side is "us". */
  readonly neutral?: boolean;
  t<Text = string>(texts: Texts<Text>): Text;
  name(seat: Seat): string;
  names(seats: readonly Seat[]): string;
  /** For the middle of a sentence, where "you" has no capital. */
  whom(seats: readonly Seat[]): string;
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

/** What `anel play` calls people, who give it no name: `You`, or `Player 1` and `Player 2`. */
export const UNNAMED = {
  you: { en: 'You', pt: 'Você' },
  player: { en: 'Player', pt: 'Jogador' },
} as const satisfies Record<string, Texts>;

/** Those names were given in the language of the process, which may not be the reader's. */
function translated(name: string, language: Language): string {
  const [, word = name, number = ''] = /^(\S+)( \d)$/.exec(name) ?? [];
  const texts: Texts = number ? UNNAMED.player : UNNAMED.you;
  return Object.values(texts).includes(word) ? texts[language] + number : name;
}

export function makeVoice(language: Language, seats: readonly NamedSeat[], brief = false): Voice {
  const t = <Text>(texts: Texts<Text>): Text => texts[language];
  const name = (seat: Seat): string => {
    const given = seats.find(({ id }) => id === seat)?.name;
    return given === undefined ? t({ en: `seat ${seat}`, pt: `lugar ${seat}` }) : inert(translated(given, language));
  };
  const within = (seat: Seat): string => (name(seat) === t(UNNAMED.you) ? name(seat).toLowerCase() : name(seat));
  const list = (items: readonly string[]): string => t(listed(items, 'and'));
  return {
    language,
    brief,
    t,
    name,
    list,
    names: (some) => list(some.map((seat, at) => (at === 0 ? name(seat) : within(seat)))),
    whom: (some) => list(some.map(within)),
    count: (amount, noun) => `${amount} ${t(noun)[amount === 1 ? 0 : 1]}`,
  };
}
