import { type CardOrder, type Holdings, manilhasAbove, type PlayedCard, SUITS } from '../cards.js';
import type { Card, Seat, Setup, Slot } from '../game.js';
import { bySeat, seatAfter, seatsFrom } from '../seat-order.js';
import type { FodinhaRules, Preset } from './rules.js';
import { livesLost, trickWinner } from './scoring.js';

export type Tally = Readonly<Record<Seat, number>>;

export type FodinhaMove =
  { readonly type: 'bid'; readonly bid: number } | { readonly type: 'play'; readonly slot: Slot };

export type FodinhaEvent =
  | { event: 'vira'; card: Card; manilhas: readonly Card[] }
  | { event: 'bid'; seat: Seat; bid: number }
  | { event: 'end_bid'; bids: Tally }
  | { event: 'play'; seat: Seat; card: Card }
  | { event: 'round_won'; seat: Seat | null }
  | { event: 'end_play'; won: Tally }
  | { event: 'update_hp'; lives: Tally; lost: Tally }
  /** `seat` is gone, so the hand counts for nothing. */
  | { event: 'hand_void'; seat: Seat }
  | { event: 'eliminated'; seat: Seat; reason: 'lives' | 'left' | 'absent' };

export type FodinhaPhase =
  | { readonly name: 'deal' | 'vira' | 'end_bid' | 'round_won' | 'end_play' | 'update_hp' | 'over' }
  | { readonly name: 'bid' | 'play'; readonly seat: Seat }
  | { readonly name: 'open'; readonly seat: Seat; readonly slot: Slot };

export interface FodinhaTrick {
  readonly plays: readonly PlayedCard[];
  readonly winner: Seat | null;
}

/** What outlasts a hand. */
export interface Standing {
  readonly preset: Preset;
  readonly rules: FodinhaRules;
  readonly seats: readonly Seat[];
  /** In ring order; the winners once the game is over. */
  readonly living: readonly Seat[];
  readonly lives: Tally;
  readonly dealer: Seat;
  readonly handNumber: number;
  readonly handSize: number;
  readonly growing: boolean;
}

export interface FodinhaState extends Standing {
  readonly phase: FodinhaPhase;
  readonly holdings: Holdings;
  readonly vira: Card | null;
  readonly bids: Tally;
  readonly leader: Seat;
  readonly trick: readonly PlayedCard[];
  readonly tricks: readonly FodinhaTrick[];
}

export function firstHand(preset: Preset, { seats, dealer, rules }: Setup<FodinhaRules>): FodinhaState {
  const growing = preset.firstHand === 'smallest';
  const handSize = growing ? 1 : mostCards({ preset, rules, living: seats });
  const lives = bySeat(seats, () => rules.lives);
  return freshHand({ preset, rules, seats, living: seats, lives, dealer, handNumber: 1, handSize, growing });
}

export function freshHand(standing: Standing): FodinhaState {
  const leader = seatAfter(standing.seats, standing.dealer, standing.living);
  return { ...standing, phase: { name: 'deal' }, holdings: {}, vira: null, bids: {}, leader, trick: [], tricks: [] };
}

function mostCards({ preset, rules, living }: Pick<Standing, 'preset' | 'rules' | 'living'>): number {
  const dealable = preset.ranks.length * SUITS.length - (preset.hasVira ? 1 : 0);
  return Math.min(rules.maxCards, Math.floor(dealable / living.length));
}

/** Hands grow to the most that the living can be dealt, shrink to one card, and grow again. */
export function nextSize(standing: Standing): Pick<Standing, 'handSize' | 'growing'> {
  const most = mostCards(standing);
  if (most === 1) return { handSize: 1, growing: true };
  const growing = standing.growing ? standing.handSize < most : standing.handSize === 1;
  return { handSize: standing.handSize + (growing ? 1 : -1), growing };
}

/** Whose cards a seat sees in this hand. */
export function sight(state: Standing): FodinhaRules['oneCard'] {
  return state.handSize === 1 ? state.rules.oneCard : 'ordinary';
}

export function viraSlot(state: Standing): Slot {
  return state.living.length * state.handSize;
}

export function cardOrder({ preset: { ranks }, vira }: FodinhaState): CardOrder {
  return { ranks, manilhas: vira === null ? [] : manilhasAbove(vira, ranks) };
}

export function bidOrder({ preset, seats, living, dealer }: Standing): Seat[] {
  const first = preset.dealerBids === 'first' ? dealer : seatAfter(seats, dealer, living);
  return playOrder({ seats, living, leader: first });
}

export function playOrder({ seats, living, leader }: Pick<FodinhaState, 'seats' | 'living' | 'leader'>): Seat[] {
  return seatsFrom(seats, leader).filter((seat) => living.includes(seat));
}

/** The bid that the last-bidder rule denies the seat now bidding. */
export function forbiddenBid(state: FodinhaState): number | null {
  const made = Object.values(state.bids);
  const isLast = state.phase.name === 'bid' && made.length === state.living.length - 1;
  if (!isLast || !state.rules.lastBidderRule || state.handSize === 1) return null;
  const bid = made.reduce((left, taken) => left - taken, state.handSize);
  return bid >= 0 ? bid : null;
}

export function trickTaker(state: FodinhaState): Seat | null {
  return trickWinner(state.trick, cardOrder(state), state.rules.ties);
}

export function tricksWon(state: FodinhaState): Tally {
  return bySeat(state.living, (seat) => state.tricks.filter(({ winner }) => winner === seat).length);
}

/** What a finished hand costs each living seat, and everyone's lives after it. */
export function handResult(state: FodinhaState): { lives: Tally; lost: Tally } {
  const won = tricksWon(state);
  const lost = bySeat(state.living, (seat) => livesLost(state.bids[seat] ?? 0, won[seat] ?? 0, state.rules.penalty));
  return { lives: bySeat(state.seats, (seat) => Math.max(0, (state.lives[seat] ?? 0) - (lost[seat] ?? 0))), lost };
}
