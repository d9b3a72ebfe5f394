/** Short games of every released kind. */

import { fileURLToPath } from 'node:url';

const DEALINGS = ['dealer', 'fair'];

/** One game for each set of rules' code. */
const FAMILIES = [
  { game: 'fodinha', seats: 4, rules: { lives: 2, maxCards: 3 } },
  { game: 'truco-paulista', seats: 4, rules: { target: 5 } },
  { game: 'truco-argentino', seats: 2, rules: { target: 15, flor: true } },
  { game: 'pandemic-chess', seats: 2, rules: { map: 1 } },
];

export const VARIANTS = [
  { game: 'fodinha-classic', seats: 3, rules: { lives: 2, maxCards: 3 } },
  { game: 'truco-mineiro', seats: 4, rules: {} },
  { game: 'truco-manilha-velha', seats: 2, rules: { target: 6 } },
  { game: 'truco-baralho-limpo', seats: 2, rules: { target: 6 } },
  { game: 'truco-ufmg', seats: 4, rules: { target: 4 } },
];

export const FAMILIES_UNDER_BOTH_DEALINGS = FAMILIES.flatMap((family) =>
  DEALINGS.map((dealing) => ({ ...family, dealing })),
);

/** A folder for each of those, and one for the unfinished game. remake-journals.ts writes them. */
export const STORED_JOURNALS = fileURLToPath(new URL('fixtures/journals', import.meta.url));
export const UNFINISHED = { game: 'truco-mineiro', seats: 2, rules: {} as object, dealing: 'fair' };
