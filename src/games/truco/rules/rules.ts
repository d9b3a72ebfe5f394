import { z } from 'zod';
import type { Card } from '../../../core/table/game.js';
import { FIXED_MANILHAS, RANKS_OF_40 } from '../../shared/rules/cards.js';

export interface TrucoRules {
  readonly target: number;
  readonly gamesToWin: number;
  readonly counterRaise: boolean;
  readonly countByOnes: boolean;
  readonly blindIronHand: boolean;
  readonly giveUp: boolean;
}

export interface Ladder {
  /** What a hand is worth after no raise, after one, and so on. */
  readonly stakes: readonly number[];
  /** What is said for the first raise, the second, and so on. */
  readonly calls: readonly string[];
}

export interface Mode {
  readonly name: string;
  readonly summary: string;
  /** Low to high. */
  readonly ranks: readonly string[];
  /** Low to high; null where a vira names them. */
  readonly fixedManilhas: readonly Card[] | null;
  readonly ladder: Ladder;
  /** Mão de 11, or de 10. */
  readonly specialHand: boolean;
  readonly faceDown: boolean;
  /** A tied first trick opens every card. */
  readonly showdown: boolean;
  readonly gamesToWin: number;
  readonly giveUp: boolean;
}

export const BY_ONES: Ladder = { stakes: [1, 3, 6, 9, 12], calls: ['truco', 'seis', 'nove', 'doze'] };

const PAULISTA: Mode = {
  name: 'truco-paulista',
  summary: 'truco with manilhas by vira, for 1, 3, 6, 9 and 12',
  ranks: RANKS_OF_40,
  fixedManilhas: null,
  ladder: BY_ONES,
  specialHand: true,
  faceDown: true,
  showdown: false,
  gamesToWin: 1,
  giveUp: false,
};

const MANILHA_VELHA: Mode = {
  ...PAULISTA,
  name: 'truco-manilha-velha',
  summary: 'truco paulista with fixed manilhas',
  fixedManilhas: FIXED_MANILHAS,
};

export const TRUCO_MODES: readonly Mode[] = [
  PAULISTA,
  {
    ...MANILHA_VELHA,
    name: 'truco-mineiro',
    summary: 'truco with fixed manilhas, for 2, 4, 6, 10 and 12',
    ladder: { stakes: [2, 4, 6, 10, 12], calls: ['truco', 'seis', 'dez', 'doze'] },
  },
  MANILHA_VELHA,
  {
    ...PAULISTA,
    name: 'truco-baralho-limpo',
    summary: 'truco paulista with 24 cards, Q to 3',
    ranks: ['Q', 'J', 'K', 'A', '2', '3'],
  },
  {
    ...MANILHA_VELHA,
    name: 'truco-ufmg',
    summary: 'truco with fixed manilhas, for 2, 4, 8, 10 and 12; two games make a queda',
    ladder: { ...BY_ONES, stakes: [2, 4, 8, 10, 12] },
    specialHand: false,
    faceDown: false,
    showdown: true,
    gamesToWin: 2,
    giveUp: true,
  },
];

export function rulesSchema(mode: Mode): z.ZodType<TrucoRules> {
  return z.strictObject({
    target: z.int().min(3).max(99).default(12).describe('Points that win a game'),
    gamesToWin: z.int().min(1).max(9).default(mode.gamesToWin).describe('Games that win the match'),
    counterRaise: z.boolean().default(true).describe('A raise may be answered by raising again'),
    countByOnes: z.boolean().default(false).describe('Stakes are 1, 3, 6, 9, 12 in a mode that counts by twos'),
    blindIronHand: z
      .boolean()
      .default(false)
      .describe('With both teams one hand from winning, nobody sees their cards (mão de ferro)'),
    giveUp: z.boolean().default(mode.giveUp).describe('A seat may give up the hand on its turn, at the present stake'),
  });
}
