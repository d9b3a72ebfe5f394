/** The names of cards, and what every game of tricks says about them. */

import { type CardOrder, type HeldCard, rankOf, SUITS, strength, suitOf } from '../../games/cards.js';
import type { Card, Slot } from '../../games/game.js';
import type { Move } from '../../games/index.js';
import type { CardWords, Choice, HandCard } from './game-words.js';
import type { Noun, Texts, Voice } from './voice.js';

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
}

export const CARDS: Noun = { en: ['card', 'cards'], pt: ['carta', 'cartas'] };
export const POINTS: Noun = { en: ['point', 'points'], pt: ['ponto', 'pontos'] };

type SuitWords = { suit: Suit; symbol: string } & Texts;
const CLUBS: SuitWords = { suit: 'clubs', symbol: '♣', en: 'clubs', pt: 'paus' };
const OTHER_SUITS: Readonly<Record<string, SuitWords>> = {
  o: { suit: 'diamonds', symbol: '♦', en: 'diamonds', pt: 'ouros' },
  e: { suit: 'spades', symbol: '♠', en: 'spades', pt: 'espadas' },
  c: { suit: 'hearts', symbol: '♥', en: 'hearts', pt: 'copas' },
};
const COURT: Readonly<Record<string, Texts>> = {
  A: { en: 'ace', pt: 'ás' },
  J: { en: 'jack', pt: 'valete' },
  Q: { en: 'queen', pt: 'dama' },
  K: { en: 'king', pt: 'rei' },
};

export function frenchFace(card: Card, manilhas: readonly Card[], { t }: Voice): Face {
  const rank = rankOf(card);
  const { suit, symbol, en, pt } = OTHER_SUITS[suitOf(card)] ?? CLUBS;
  const spoken = COURT[rank] ?? { en: rank, pt: rank };
  const name = t({ en: `${spoken.en} of ${en}`, pt: `${spoken.pt} de ${pt}` });
  return { card, rank, suit, symbol, short: rank + symbol, name, manilha: manilhas.includes(card) };
}

/** A card inside a sentence. */
export function cardText(face: Face | null, { t, brief }: Voice): string {
  if (face === null) return t({ en: 'a hidden card', pt: 'uma carta oculta' });
  if (brief) return face.short + (face.manilha ? '★' : '');
  return face.manilha && face.caption === undefined ? `${face.name} (manilha)` : face.name;
}

export function sortedHand(
  held: readonly HeldCard[] | undefined,
  power: (card: Card) => number,
  face: (card: Card) => Face,
): HandCard[] {
  const value = ({ card }: HeldCard): number => (card === null ? -1 : power(card));
  const suit = ({ card }: HeldCard): number => SUITS.indexOf(suitOf(card ?? ''));
  return (held ?? [])
    .toSorted((a, b) => value(a) - value(b) || suit(a) - suit(b))
    .map(({ slot, card }) => ({ slot, face: card === null ? null : face(card) }));
}

export function frenchCards(
  view: CardOrder & { hands: Readonly<Record<number, readonly HeldCard[]>> },
  voice: Voice,
): Pick<CardWords, 'face' | 'hand'> {
  const face = (card: Card): Face => frenchFace(card, view.manilhas, voice);
  return { face, hand: (seat) => sortedHand(view.hands[seat], (card) => strength(card, view), face) };
}

/** The moves that play a card, numbered as the hand is shown. */
export function cardChoices(hand: readonly HandCard[], moves: readonly Move[], voice: Voice): Choice[] {
  const choices = (faceDown: boolean): Choice[] =>
    hand.flatMap(({ slot, face }, at) => {
      const move = moves.find((one) => plays(one, slot) && 'faceDown' in one === faceDown);
      if (!move) return [];
      const prefix = faceDown ? 'f' : '';
      const manner = faceDown ? voice.t({ en: ' face down', pt: ' coberta' }) : '';
      const words = face ? [face.card, face.short, face.name].map((word) => prefix + word) : [];
      return { move, slot, faceDown, words, key: `${prefix}${at + 1}`, label: cardText(face, voice) + manner };
    });
  return [...choices(false), ...choices(true)];
}

function plays(move: Move, slot: Slot): boolean {
  return move.type === 'play' && move.slot === slot;
}

export function yourCard({ t }: Voice): string {
  return t({ en: 'Your turn: play a card.', pt: 'Sua vez: jogue uma carta.' });
}

/** How the cards of a French deck rank. */
export function rankingRule({ ranks }: CardOrder, manilhas: 'vira' | 'none' | readonly Card[], voice: Voice): string {
  const order = voice.t({ en: `Low to high: ${ranks.join(' ')}.`, pt: `Da menor à maior: ${ranks.join(' ')}.` });
  if (manilhas === 'none') return order;
  if (manilhas === 'vira') {
    return voice.t({
      en: `${order} Above them all are the manilhas: the rank after the vira's, by suit ♦ ♠ ♥ ♣.`,
      pt: `${order} Acima de todas, as manilhas: as cartas seguintes à vira, por naipe ♦ ♠ ♥ ♣ (zap).`,
    });
  }
  const fixed = manilhas.map((card) => frenchFace(card, [], voice).short).join(' ');
  return voice.t({
    en: `${order} Above them all are the manilhas, low to high: ${fixed}.`,
    pt: `${order} Acima de todas, as manilhas, da menor à maior: ${fixed}.`,
  });
}
