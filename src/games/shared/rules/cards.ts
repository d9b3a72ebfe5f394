import type { Card, Known, Seat, Slot } from '../../../core/table/game.js';

/** Ouros, espadas, copas, paus: low to high wherever suits count. */
export const SUITS: readonly string[] = ['o', 'e', 'c', 'p'];
/** The deck without 8, 9 and 10, low to high. */
export const RANKS_OF_40: readonly string[] = ['4', '5', '6', '7', 'Q', 'J', 'K', 'A', '2', '3'];
/** The manilhas of a game with no vira, low to high. */
export const FIXED_MANILHAS: readonly Card[] = ['7o', 'Ae', '7c', '4p'];

/** An unplayed card; `card` is null when the viewer cannot read it. */
export interface HeldCard {
  readonly slot: Slot;
  readonly card: Card | null;
}

/** A card on the table; `card` is null when it lies face down. */
export interface PlayedCard {
  readonly seat: Seat;
  readonly slot: Slot;
  readonly card: Card | null;
}

/** A finished trick; `winner` is null after a tie. */
export interface Trick<Play extends PlayedCard = PlayedCard> {
  readonly plays: readonly Play[];
  readonly winner: Seat | null;
}

/** What ranks the cards of one hand. The lists run low to high. */
export interface CardOrder {
  readonly ranks: readonly string[];
  readonly manilhas: readonly Card[];
  /** Default: `SUITS`. */
  readonly suits?: readonly string[];
}

/** Each seat's unplayed slots. */
export type Holdings = Readonly<Record<Seat, readonly Slot[]>>;

export const rankOf = (card: Card): string => card.slice(0, -1);
export const suitOf = (card: Card): string => card.slice(-1);

export function makeDeck(ranks: readonly string[]): Card[] {
  return ranks.flatMap((rank) => SUITS.map((suit) => rank + suit));
}

/** The four cards of the rank above the vira's; the highest rank wraps to the lowest. */
export function manilhasAbove(vira: Card, ranks: readonly string[], suits = SUITS): Card[] {
  const rank = ranks[(ranks.indexOf(rankOf(vira)) + 1) % ranks.length];
  return suits.map((suit) => `${rank}${suit}`);
}

/** Higher beats lower. Only cards of one rank that are not manilhas are equal; a face-down card is below all. */
export function strength(card: Card | null, order: CardOrder): number {
  if (card === null) return -1;
  const manilha = order.manilhas.indexOf(card);
  return manilha >= 0 ? order.ranks.length + manilha : order.ranks.indexOf(rankOf(card));
}

export function suitStrength(card: Card, { suits = SUITS }: Pick<CardOrder, 'suits'>): number {
  return suits.indexOf(suitOf(card));
}

/** The items that share the highest value. */
export function highest<T>(items: readonly T[], value: (item: T) => number): T[] {
  const values = items.map(value);
  const top = Math.max(...values);
  return items.filter((_, at) => values[at] === top);
}

/** Gives each seat `size` consecutive slots, from slot 0. */
export function dealSlots(seats: readonly Seat[], size: number): Holdings {
  return Object.fromEntries(seats.map((seat, at) => [seat, Array.from({ length: size }, (_, n) => at * size + n)]));
}

export function withoutSlot(holdings: Holdings, seat: Seat, slot: Slot): Holdings {
  return { ...holdings, [seat]: (holdings[seat] ?? []).filter((held) => held !== slot) };
}

export function readSlots(slots: readonly Slot[] | undefined, known: Known): HeldCard[] {
  return (slots ?? []).map((slot) => ({ slot, card: known.get(slot) ?? null }));
}

export function openedCard(cards: Known, slot: Slot): Card {
  const card = cards.get(slot);
  if (card === undefined) throw new Error(`slot ${slot} was not opened`);
  return card;
}

/** What a card game's view shows of the cards in play. */
export interface CardsInSight {
  readonly ranks: readonly string[];
  readonly vira: Card | null;
  readonly hands: Readonly<Record<Seat, readonly HeldCard[]>>;
  readonly trick: readonly PlayedCard[];
  readonly tricks: readonly { readonly plays: readonly PlayedCard[] }[];
}

/** The cards whose place the viewer does not know. */
export function unseenCards(view: CardsInSight): Card[] {
  const placed = [...Object.values(view.hands).flat(), ...view.trick, ...view.tricks.flatMap(({ plays }) => plays)];
  const seen = new Set([view.vira, ...placed.map(({ card }) => card)]);
  return makeDeck(view.ranks).filter((card) => !seen.has(card));
}
