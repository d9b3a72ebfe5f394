import type { Card, Seat, Setup, Slot } from '../../../core/table/game.js';
import { bySeat, seatAfter, seatsFrom } from '../../../core/table/seat-order.js';
import {
  type CardOrder,
  FIXED_MANILHAS,
  type Holdings,
  highest,
  manilhasAbove,
  type PlayedCard,
  SUITS,
  type Trick,
} from '../../shared/rules/cards.js';
import type { FodinhaRules, Preset, StatedRules } from './rules.js';
import { livesLost, trickWinner } from './scoring.js';

export type Tally = Readonly<Record<Seat, number>>;

export interface HandResult {
  /** Everyone's, after the hand. */
  readonly lives: Tally;
  /** What the hand cost each living seat: lives, or points. */
  readonly lost: Tally;
  /** Everyone's total, in a game for points. */
  readonly points?: Tally;
}

export type FodinhaMove =
  { readonly type: 'bid'; readonly bid: number } | { readonly type: 'play'; readonly slot: Slot };

export type FodinhaEvent =
  | { event: 'vira'; card: Card; manilhas: readonly Card[] }
  | { event: 'bid'; seat: Seat; bid: number }
  | { event: 'end_bid'; bids: Tally }
  | { event: 'play'; seat: Seat; card: Card }
  | { event: 'round_won'; seat: Seat | null }
  | { event: 'end_play'; won: Tally }
  | ({ event: 'update_hp' } & HandResult)
  /** The hand would have put all these out, so each keeps one life for another. */
  | { event: 'tiebreak'; seats: readonly Seat[] }
  /** `seat` is gone, so the hand counts for nothing. */
  | { event: 'hand_void'; seat: Seat }
  | { event: 'eliminated'; seat: Seat; reason: 'lives' | 'left' | 'absent' };

export type FodinhaPhase =
  | { readonly name: 'deal' | 'vira' | 'end_bid' | 'round_won' | 'end_play' | 'update_hp' | 'over' }
  | { readonly name: 'bid' | 'play'; readonly seat: Seat }
  | { readonly name: 'open'; readonly seat: Seat; readonly slot: Slot };

/** What outlasts a hand. */
export interface Standing {
  readonly preset: Preset;
  readonly rules: FodinhaRules;
  readonly seats: readonly Seat[];
  /** In ring order; once a game for lives is over, the winners. */
  readonly living: readonly Seat[];
  readonly lives: Tally;
  /** What misses have cost so far in a game for points, where they cost no lives. */
  readonly points: Tally;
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
  readonly tricks: readonly Trick[];
}

export function firstHand(preset: Preset, { seats, dealer, rules: stated }: Setup<StatedRules>): FodinhaState {
  const rules = { ...preset.defaults, ...stated };
  const growing = rules.firstHand === 'smallest';
  const handSize = growing ? 1 : mostCards({ preset, rules, living: seats });
  const lives = bySeat(seats, () => rules.lives);
  const points = bySeat(seats, () => 0);
  return freshHand({ preset, rules, seats, living: seats, lives, points, dealer, handNumber: 1, handSize, growing });
}

export function freshHand(standing: Standing): FodinhaState {
  const leader = seatAfter(standing.seats, standing.dealer, standing.living);
  return { ...standing, phase: { name: 'deal' }, holdings: {}, vira: null, bids: {}, leader, trick: [], tricks: [] };
}

export function hasVira({ preset, rules }: Pick<Standing, 'preset' | 'rules'>): boolean {
  return preset.hasVira && !rules.fixedManilhas;
}

function mostCards({ preset, rules, living }: Pick<Standing, 'preset' | 'rules' | 'living'>): number {
  const dealable = preset.ranks.length * SUITS.length - (hasVira({ preset, rules }) ? 1 : 0);
  return Math.min(rules.maxCards, Math.floor(dealable / living.length));
}

/** Hands grow to the most that the living can be dealt, shrink to one card, and grow again. */
export function nextSize(standing: Standing): Pick<Standing, 'handSize' | 'growing'> {
  const most = mostCards(standing);
  if (most === 1) return { handSize: 1, growing: true };
  const growing = standing.growing ? standing.handSize < most : standing.handSize === 1;
  return { handSize: standing.handSize + (growing ? 1 : -1), growing };
}

/** The hands that follow this one in its run, which goes from the first hand's size to the other end and back. */
export function handsLeftInRun(standing: Standing): number {
  const { handSize, growing, rules } = standing;
  const most = mostCards(standing);
  const toTheEnd = growing ? most - handSize : handSize - 1;
  const outward = growing === (rules.firstHand === 'smallest');
  return outward ? toTheEnd + most - 1 : toTheEnd;
}

/** Whose cards a seat sees in this hand. */
export function sight(state: Standing): FodinhaRules['oneCard'] {
  return state.handSize === 1 ? state.rules.oneCard : 'ordinary';
}

export function viraSlot(state: Standing): Slot {
  return state.living.length * state.handSize;
}

export function cardOrder({ preset: { ranks }, rules, vira }: FodinhaState): Required<CardOrder> {
  const suits = [...rules.suitOrder];
  if (rules.fixedManilhas) return { ranks, suits, manilhas: FIXED_MANILHAS };
  return { ranks, suits, manilhas: vira === null ? [] : manilhasAbove(vira, ranks, suits) };
}

export function bidOrder({ preset, seats, living, dealer }: Standing): Seat[] {
  const first = preset.dealerBids === 'first' ? dealer : seatAfter(seats, dealer, living);
  return playOrder({ seats, living, leader: first });
}

export function playOrder({ seats, living, leader }: Pick<FodinhaState, 'seats' | 'living' | 'leader'>): Seat[] {
  return seatsFrom(seats, leader).filter((seat) => living.includes(seat));
}

export function bindsLastBidder({ rules, handSize }: Pick<Standing, 'rules' | 'handSize'>): boolean {
  return rules.lastBidderAlways || (rules.lastBidderRule && handSize > 1);
}

/** The bid that the last-bidder rule denies the seat now bidding. */
export function forbiddenBid(state: FodinhaState): number | null {
  const made = Object.values(state.bids);
  const isLast = state.phase.name === 'bid' && made.length === state.living.length - 1;
  if (!isLast || !bindsLastBidder(state)) return null;
  const bid = made.reduce((left, taken) => left - taken, state.handSize);
  return bid >= 0 ? bid : null;
}

export function trickTaker(state: FodinhaState): Seat | null {
  return trickWinner(state.trick, cardOrder(state), state.rules.ties);
}

export function tricksWon(state: FodinhaState): Tally {
  return bySeat(state.living, (seat) => state.tricks.filter(({ winner }) => winner === seat).length);
}

function handCost(state: FodinhaState): Tally {
  const won = tricksWon(state);
  return bySeat(state.living, (seat) => livesLost(state.bids[seat] ?? 0, won[seat] ?? 0, state.rules.penalty));
}

/** The finished hand would put out all who remain, and the house rule has them play another. */
export function needsTiebreak(state: FodinhaState): boolean {
  const lost = handCost(state);
  return state.rules.allOut === 'replay' && state.living.every((seat) => (lost[seat] ?? 0) >= (state.lives[seat] ?? 0));
}

export function handResult(state: FodinhaState): HandResult {
  const { seats, living, lives, points } = state;
  const lost = handCost(state);
  if (state.rules.points)
    return { lives, lost, points: bySeat(seats, (seat) => (points[seat] ?? 0) + (lost[seat] ?? 0)) };
  if (needsTiebreak(state)) return { lives: bySeat(seats, (seat) => Number(living.includes(seat))), lost };
  return { lives: bySeat(seats, (seat) => Math.max(0, (lives[seat] ?? 0) - (lost[seat] ?? 0))), lost };
}

/** Of a game that is over. In one for lives, nobody has a point. */
export function winners({ living, points }: Standing): Seat[] {
  return highest(living, (seat) => -(points[seat] ?? 0));
}
