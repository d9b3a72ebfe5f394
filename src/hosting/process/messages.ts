import { inLanguage, type Phrase } from '../../core/language.js';
import { languageOf } from '../../ui/words/voice.js';

let languageTag: string | undefined;

/** Sets the language of all that this process tells its user: `--lang`, or else the system's. */
export function speak(tag: string | undefined): void {
  languageTag = tag;
}

export function spoken(phrase: Phrase): string {
  return inLanguage(phrase, languageOf(languageTag));
}

/** Text from a file or another node, with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]|\p{Bidi_Control}/gu, '\ufffd');
}

/** For the user, on standard error, so that standard output holds only the game. */
export function warn(text: Phrase): void {
  process.stderr.write(`anel: ${printable(spoken(text))}\n`);
}

export function print(line: Phrase): void {
  process.stdout.write(`${printable(spoken(line))}\n`);
}

export const SEED_WARNING = {
  en: '--seed makes every card guessable by whoever knows the number. Use it only to demonstrate.',
  pt: 'Com --seed, quem sabe o número adivinha todas as cartas. Use só para demonstrações.',
};
