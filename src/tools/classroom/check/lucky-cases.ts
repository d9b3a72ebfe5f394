/** A dealer's cases that no stacked hand can bring about, since the program shuffles for itself. */

import type { Texts } from '../../../core/language.js';
import { tricksWon } from '../../../games/fodinha/rules/state.js';
import type { Body } from '../game/message.js';
import type { Table } from '../game/table.js';

interface LuckyCase {
  readonly check: 'tricks' | 'score';
  readonly missed: Texts;
  /** Whether the message `due`, after `before`, shows how the dealer handles the case. */
  arises(before: Table, due: Body): boolean;
}

const isScore = ({ type, dest }: Body): boolean => type === 'update_hp' && dest === null;
const turnsDown = ({ growing, handSize }: Table['game'], { play }: Body): boolean =>
  growing && play.size === handSize - 1;

export const LUCKY_CASES = {
  draw: {
    check: 'tricks',
    missed: { en: 'no trick that it dealt was drawn', pt: 'nenhuma vaza que ela deu empatou' },
    arises: ({ last }, due) => due.type === 'play' && last?.type === 'round_won' && last.play.seat === null,
  },
  overtrick: {
    check: 'score',
    missed: { en: 'nobody took more tricks than they bid', pt: 'ninguém fez mais vazas do que o palpite' },
    arises: ({ game }, due) =>
      isScore(due) && game.living.some((seat) => (tricksWon(game)[seat] ?? 0) > (game.bids[seat] ?? 0)),
  },
  growsAgain: {
    check: 'score',
    missed: { en: 'its hands never began to grow', pt: 'as suas mãos nunca começaram a crescer' },
    arises: ({ game }, due) => isScore(due) && !game.growing && due.play.growing === true,
  },
  shrinksAgain: {
    check: 'score',
    missed: { en: 'its hands never began to shrink again', pt: 'as suas mãos nunca voltaram a diminuir' },
    arises: ({ game }, due) => isScore(due) && turnsDown(game, due),
  },
  wholeDeck: {
    check: 'score',
    missed: {
      en: 'its hands never grew to the whole deck after an elimination',
      pt: 'as suas mãos nunca cresceram até o baralho inteiro depois de uma eliminação',
    },
    arises: ({ game }, due) =>
      isScore(due) &&
      turnsDown(game, due) &&
      game.living.length < game.seats.length &&
      game.handSize < game.rules.maxCards,
  },
  noSurvivor: {
    check: 'score',
    missed: { en: 'no hand that it dealt put everybody out', pt: 'nenhuma mão que ela deu eliminou todos' },
    arises: (_, due) => isScore(due) && Array.isArray(due.play.lives) && due.play.lives.every((lives) => lives === 0),
  },
} satisfies Record<string, LuckyCase>;
export type LuckyCaseName = keyof typeof LUCKY_CASES;

export function casesIn(before: Table, due: Body): LuckyCaseName[] {
  return (Object.keys(LUCKY_CASES) as LuckyCaseName[]).filter((name) => LUCKY_CASES[name].arises(before, due));
}
