import type { Card, Known, Seat, SeatView } from '../../../core/table/game.js';
import { bySeat } from '../../../core/table/seat-order.js';
import { type CardOrder, type HeldCard, type PlayedCard, readSlots, type Trick } from '../../shared/rules/cards.js';
import type { FodinhaRules } from './rules.js';
import {
  bidOrder,
  cardOrder,
  type FodinhaPhase,
  type FodinhaState,
  forbiddenBid,
  handsLeftInRun,
  playOrder,
  sight,
  type Tally,
  tricksWon,
} from './state.js';

export interface FodinhaView extends SeatView, Required<CardOrder> {
  readonly kind: 'fodinha';
  readonly rules: FodinhaRules;
  readonly phase: FodinhaPhase['name'];
  /** The seat that is bidding or playing. */
  readonly turn: Seat | null;
  readonly living: readonly Seat[];
  readonly lives: Tally;
  /** What misses have cost so far in a game for points, where they cost no lives. */
  readonly points: Tally;
  /** In a game for points, how many hands follow this one. */
  readonly handsLeft: number | null;
  /** From 1. A void hand is dealt again under the same number. */
  readonly handNumber: number;
  readonly handSize: number;
  /** Whose cards are seen in this hand: `ordinary` unless it has one card. */
  readonly sight: FodinhaRules['oneCard'];
  readonly vira: Card | null;
  /** This seat's unplayed cards. */
  readonly hand: readonly HeldCard[];
  /** Every living seat's unplayed cards, as this seat sees them. */
  readonly hands: Readonly<Record<Seat, readonly HeldCard[]>>;
  readonly bidOrder: readonly Seat[];
  /** Only the seats that have bid. */
  readonly bids: Tally;
  /** What the last-bidder rule denies the seat now bidding. */
  readonly forbiddenBid: number | null;
  /** Tricks taken in this hand. */
  readonly won: Tally;
  /** The order of the current trick, its leader first. */
  readonly playOrder: readonly Seat[];
  readonly trick: readonly PlayedCard[];
  /** This hand's finished tricks. */
  readonly tricks: readonly Trick[];
}

export function view(state: FodinhaState, seat: Seat, known: Known): FodinhaView {
  const { seats, dealer, rules, phase, living, lives, handNumber, handSize, vira, bids, trick, tricks } = state;
  const hands = bySeat(living, (holder) => readSlots(state.holdings[holder], known));
  return {
    kind: 'fodinha',
    game: state.preset.name,
    seat,
    seats,
    dealer,
    rules,
    phase: phase.name,
    turn: 'seat' in phase ? phase.seat : null,
    living,
    lives,
    points: state.points,
    handsLeft: rules.points ? handsLeftInRun(state) : null,
    handNumber,
    handSize,
    sight: sight(state),
    vira,
    ...cardOrder(state),
    hand: hands[seat] ?? [],
    hands,
    bidOrder: bidOrder(state),
    bids,
    forbiddenBid: forbiddenBid(state),
    won: tricksWon(state),
    playOrder: playOrder(state),
    trick,
    tricks,
  };
}
