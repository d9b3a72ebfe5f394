/** The names of the French deck's cards, and what every game of tricks says about cards. */

import type { Act, Card, Seat, Slot } from '../../../core/table/game.js';
import { cardText, type Face, type Suit } from '../../../ui/words/cards.js';
import {
  type CardWords,
  type Choice,
  FACE_DOWN_KEY,
  type HandCard,
  type Plays,
  type TrickMark,
} from '../../../ui/words/game-words.js';
import { LABELS } from '../../../ui/words/labels.js';
import type { Noun, Texts, Voice } from '../../../ui/words/voice.js';

import {
  type CardOrder,
  type HeldCard,
  highest,
  rankOf,
  SUITS,
  strength,
  suitOf,
  suitStrength,
} from '../rules/cards.js';

export const POINTS: Noun = { en: ['point', 'points'], pt: ['ponto', 'pontos'] };

/** `nickname`: what the manilha of that suit is called. */
type SuitWords = { suit: Suit; symbol: string; nickname: string } & Texts;
const CLUBS: SuitWords = { suit: 'clubs', symbol: '♣', nickname: 'zap', en: 'clubs', pt: 'paus' };
const OTHER_SUITS: Readonly<Record<string, SuitWords>> = {
  o: { suit: 'diamonds', symbol: '♦', nickname: 'pica-fumo', en: 'diamonds', pt: 'ouros' },
  e: { suit: 'spades', symbol: '♠', nickname: 'espadilha', en: 'spades', pt: 'espadas' },
  c: { suit: 'hearts', symbol: '♥', nickname: 'copas', en: 'hearts', pt: 'copas' },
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
  const face = { card, rank, suit, symbol, short: rank + symbol, name };
  if (!manilhas.includes(card)) return { ...face, manilha: false };
  return { ...face, manilha: true, nickname: nicknameOf(suitOf(card), manilhas.map(suitOf)) };
}

/** Of a manilha. The names go by suit, so a house that ranks the suits otherwise keeps only the zap, for its highest. */
function nicknameOf(suit: string, suits: readonly string[]): string | undefined {
  if (suits.join() === SUITS.join()) return (OTHER_SUITS[suit] ?? CLUBS).nickname;
  return suit === suits.at(-1) ? CLUBS.nickname : undefined;
}

/** The card of `winner`, or, if there is none, those that share the top. */
export function topMarks(plays: Plays, winner: Seat | null, power: (card: Card) => number): Map<Seat, TrickMark> {
  if (winner !== null) return new Map([[winner, 'winning']]);
  const top = highest(plays, ({ card }) => (card === null ? -1 : power(card)));
  return new Map(top.map(({ seat }) => [seat, 'tied']));
}

/** The suits' symbols, low to high. */
export function suitSymbols({ suits = SUITS }: Pick<CardOrder, 'suits'>): string {
  return suits.map((suit) => (OTHER_SUITS[suit] ?? CLUBS).symbol).join(' ');
}

export function sortedHand(
  held: readonly HeldCard[] | undefined,
  power: (card: Card) => number,
  face: (card: Card) => Face,
  order: Pick<CardOrder, 'suits'> = {},
): HandCard[] {
  const value = ({ card }: HeldCard): number => (card === null ? -1 : power(card));
  const suit = ({ card }: HeldCard): number => suitStrength(card ?? '', order);
  return (held ?? [])
    .toSorted((a, b) => value(a) - value(b) || suit(a) - suit(b))
    .map(({ slot, card }) => ({ slot, face: card === null ? null : face(card) }));
}

export function frenchCards(
  view: CardOrder & { hands: Readonly<Record<number, readonly HeldCard[]>> },
  voice: Voice,
): Pick<CardWords, 'face' | 'hand'> {
  const face = (card: Card): Face => frenchFace(card, view.manilhas, voice);
  return { face, hand: (seat) => sortedHand(view.hands[seat], (card) => strength(card, view), face, view) };
}

/** The moves that play a card, numbered as the hand is shown. */
export function cardChoices(hand: readonly HandCard[], moves: readonly Act[], voice: Voice): Choice[] {
  const choices = (faceDown: boolean): Choice[] =>
    hand.flatMap(({ slot, face }, at) => {
      const move = moves.find((one) => plays(one, slot) && 'faceDown' in one === faceDown);
      if (!move) return [];
      const prefix = faceDown ? FACE_DOWN_KEY : '';
      const manner = faceDown ? voice.t({ en: ' face down', pt: ' coberta' }) : '';
      const names = face ? [face.card, face.short, face.name, face.nickname] : [];
      const words = names.flatMap((name) => (name ? prefix + name : []));
      return { move, slot, faceDown, words, key: `${prefix}${at + 1}`, label: cardText(face, voice) + manner };
    });
  return [...choices(false), ...choices(true)];
}

function plays(move: Act, slot: Slot): boolean {
  return move.type === 'play' && 'slot' in move && move.slot === slot;
}

export function yourCard({ t }: Voice): string {
  return t({ en: 'Your turn: play a card.', pt: 'Sua vez: jogue uma carta.' });
}

/** How the cards of a French deck rank. */
export function rankingRule(cards: CardOrder, manilhas: 'vira' | 'none' | readonly Card[], voice: Voice): string {
  const { ranks } = cards;
  const order = voice.t({ en: `Low to high: ${ranks.join(' ')}.`, pt: `Da menor à maior: ${ranks.join(' ')}.` });
  if (manilhas === 'none') return order;
  if (manilhas === 'vira') {
    const { suits = SUITS } = cards;
    const named = suits
      .map((suit) => [suitSymbols({ suits: [suit] }), nicknameOf(suit, suits)].join(' ').trim())
      .join(', ');
    return voice.t({
      en: `${order} Above them all are the manilhas: the rank after the vira's, low to high ${named}.`,
      pt: `${order} Acima de todas, as manilhas: as cartas seguintes à vira, da menor à maior ${named}.`,
    });
  }
  const faces = manilhas.map((card) => frenchFace(card, manilhas, voice));
  const fixed = faces.map(({ short, nickname }) => [short, nickname].join(' ').trim()).join(', ');
  return voice.t({
    en: `${order} Above them all are the manilhas, low to high: ${fixed}.`,
    pt: `${order} Acima de todas, as manilhas, da menor à maior: ${fixed}.`,
  });
}

export function narrateHand(hand: readonly HandCard[], voice: Voice): string {
  return `${voice.t(LABELS.yourCards)}: ${voice.list(hand.map(({ face }) => cardText(face, voice)))}.`;
}

type CardEvent =
  | { event: 'vira'; card: Card; manilhas: readonly Card[] }
  | { event: 'play'; seat: Seat; card: Card | null }
  | { event: 'round_won'; seat: Seat | null };

export function narrateCards(event: CardEvent, face: (card: Card) => Face, voice: Voice): string {
  const { t, name } = voice;
  const text = (card: Card): string => cardText(face(card), voice);
  switch (event.event) {
    case 'vira':
      return `Vira: ${text(event.card)}. Manilha: ${rankOf(event.manilhas[0] ?? event.card)}.`;
    case 'play': {
      const card = event.card === null ? t({ en: 'a card face down', pt: 'uma carta coberta' }) : text(event.card);
      return t({ en: `${name(event.seat)} played ${card}.`, pt: `${name(event.seat)} jogou ${card}.` });
    }
    case 'round_won':
      if (event.seat === null) return t({ en: 'Nobody took the trick.', pt: 'Empatou: ninguém levou a vaza.' });
      return t({ en: `${name(event.seat)} took the trick.`, pt: `${name(event.seat)} levou a vaza.` });
  }
}
