/** A card as the screens draw and name it. */

import type { Card } from '../../core/table/game.js';
import type { Noun, Voice } from './voice.js';

export type Suit = 'diamonds' | 'spades' | 'hearts' | 'clubs' | 'oro' | 'espada' | 'copa' | 'basto';

export interface Face {
  readonly card: Card;
  readonly rank: string;
  readonly suit: Suit;
  /** One column wide. */
  readonly symbol: string;
  /** The suit's name, where its symbol is not one that everybody knows. */
  readonly caption?: string;
  readonly short: string;
  readonly name: string;
  /** One of the four strongest cards. */
  readonly manilha: boolean;
  /** What players call it, such as `zap`. */
  readonly nickname?: string | undefined;
}

export const CARDS: Noun = { en: ['card', 'cards'], pt: ['carta', 'cartas'] };
/** A card inside a sentence. */
export function cardText(face: Face | null, { t, brief }: Voice): string {
  if (face === null) return t({ en: 'a hidden card', pt: 'uma carta oculta' });
  if (brief) return face.short + (face.manilha ? '★' : '') + (face.nickname ? ` (${face.nickname})` : '');
  return face.nickname ? `${face.name} (manilha, ${face.nickname})` : face.name;
}
