import leven from 'leven';
import type { Phrase } from '../../core/language.js';

/** What is left of a word without letter case, accents, spaces, hyphens and underscores. */
export const fold = (word: string): string =>
  word
    .normalize('NFKD')
    .replace(/[\p{M}\p{Cf}\p{Pd}\s_]/gu, '')
    .toLowerCase();

/** Words that are no typo, yet plainly mean one of ours. */
const MEANT = new Map(
  Object.entries({
    addr: ['host', 'hostname', 'ip', 'endereco'],
    secret: ['password', 'senha'],
    players: ['nodes', 'peers', 'seats', 'jogadores'],
    game: ['jogo'],
    rules: ['regras'],
  }).flatMap(([ours, theirs]) => theirs.map((word) => [word, ours] as const)),
);

/** " Did you mean ...?" where one of `options` is near `word`, and nothing otherwise. */
export function didYouMean(word: string, options: readonly string[]): Phrase {
  const typed = fold(word).slice(0, 64);
  const [nearest] = options
    .map((option) => ({ option, edits: MEANT.get(typed) === option ? 0 : leven(typed, fold(option)) }))
    .filter(({ edits }) => edits <= Math.min(2, typed.length / 2))
    .sort((one, other) => one.edits - other.edits);
  // Of the options that begin alike, the first is the usual one, and the shortest need not be.
  const meant = nearest?.option ?? options.find((option) => sharePrefix(typed, fold(option)));
  return meant ? { en: ` Did you mean "${meant}"?`, pt: ` Você quis dizer "${meant}"?` } : '';
}

const sharePrefix = (one: string, other: string): boolean =>
  Math.min(one.length, other.length) >= 4 && (one.startsWith(other) || other.startsWith(one));
