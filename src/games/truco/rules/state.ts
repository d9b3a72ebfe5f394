import type { Card, Seat, Setup, Slot } from '../../../core/table/game.js';
import { seatAfter } from '../../../core/table/seat-order.js';
import { type CardOrder, type Holdings, manilhasAbove, type PlayedCard, type Trick } from '../../shared/rules/cards.js';
import { type Departure, type Team, teamOf, teamSeats } from '../../shared/rules/teams.js';
import { BY_ONES, type Ladder, type Mode, type TrucoRules } from './rules.js';
import { trickWinner } from './tricks.js';

export const HAND_SIZE = 3;

export type TrucoMove =
  | { readonly type: 'play'; readonly slot: Slot; readonly faceDown?: true }
  | { readonly type: 'raise'; readonly to: number }
  /** These two answer a raise, and a mão de 11 as well. */
  | { readonly type: 'accept' }
  | { readonly type: 'run' }
  | { readonly type: 'give_up' };

/** What a seat says aloud. A `run` is one seat's word: the hand ends on its partner's too. */
export type TrucoCall =
  | { event: 'raise'; seat: Seat; to: number; call: string }
  | { event: 'accept'; seat: Seat; stake: number }
  | { event: 'run'; seat: Seat }
  | { event: 'give_up'; seat: Seat };

export interface HandResult {
  /** Empty after three tied tricks. */
  readonly winners: readonly Seat[];
  readonly points: number;
  readonly by: 'tricks' | 'run' | 'give_up' | 'forfeit';
}

export type TrucoEvent =
  | TrucoCall
  | { event: 'vira'; card: Card; manilhas: readonly Card[] }
  /** Mão de 11: `seats` decide whether to play for `stake`. */
  | { event: 'special_hand'; seats: readonly Seat[]; stake: number }
  | { event: 'play'; seat: Seat; card: Card | null }
  /** Every card is opened, and plays itself from the highest down. */
  | { event: 'showdown'; cards: Readonly<Record<Seat, readonly Card[]>> }
  | { event: 'round_won'; seat: Seat | null }
  | ({ event: 'end_play' } & HandResult)
  | { event: 'update_hp'; score: Readonly<Record<Seat, number>> }
  /** Only in a match of several games. */
  | { event: 'game_won'; winners: readonly Seat[]; games: Readonly<Record<Seat, number>> }
  | Departure;

export type TrucoPhase =
  | { readonly name: 'deal' | 'vira' | 'play' | 'showdown' | 'round_won' }
  | { readonly name: 'show'; readonly team: Team }
  /** `waiting` are the seats of `team` that have yet to answer a mão de 11, or a raise. */
  | { readonly name: 'special' | 'answer'; readonly team: Team; readonly waiting: readonly Seat[] }
  | { readonly name: 'open'; readonly slot: Slot }
  | { readonly name: 'end_play' | 'update_hp'; readonly result: HandResult }
  | { readonly name: 'over'; readonly team: Team };

export type ByTeam = readonly [number, number];

/** What outlasts a hand. */
export interface Standing {
  readonly mode: Mode;
  readonly rules: TrucoRules;
  readonly seats: readonly Seat[];
  /** The nodes that have left. */
  readonly gone: readonly Seat[];
  readonly dealer: Seat;
  readonly handNumber: number;
  readonly score: ByTeam;
  readonly games: ByTeam;
}

export interface TrucoState extends Standing {
  readonly phase: TrucoPhase;
  readonly holdings: Holdings;
  readonly vira: Card | null;
  /** The accepted place on the ladder, from 0. */
  readonly rung: number;
  /** The team that made the last accepted raise. */
  readonly raisedBy: Team | null;
  readonly calls: readonly TrucoCall[];
  readonly leader: Seat;
  readonly trick: readonly PlayedCard[];
  readonly tricks: readonly Trick[];
  /** The cards of a showdown that are open and not yet played, each seat's highest first. */
  readonly laidDown: readonly PlayedCard[];
}

export function firstHand(mode: Mode, setup: Setup<TrucoRules>): TrucoState {
  return freshHand({ ...setup, mode, gone: [], handNumber: 1, score: [0, 0], games: [0, 0] });
}

export function freshHand(standing: Standing): TrucoState {
  return {
    ...standing,
    phase: { name: 'deal' },
    holdings: {},
    vira: null,
    rung: 0,
    raisedBy: null,
    calls: [],
    leader: seatAfter(standing.seats, standing.dealer),
    trick: [],
    tricks: [],
    laidDown: [],
  };
}

export function ladder({ mode, rules }: Standing): Ladder {
  return rules.countByOnes ? BY_ONES : mode.ladder;
}

export function stakeAt(state: Standing, rung: number): number {
  const stake = ladder(state).stakes[rung];
  if (stake === undefined) throw new Error(`the ladder has no rung ${rung}`);
  return stake;
}

/** The teams at the special score: one unraised hand from winning. */
export function specialTeams(state: Standing): Team[] {
  if (!state.mode.specialHand) return [];
  return ([0, 1] as const).filter((team) => state.score[team] + stakeAt(state, 0) >= state.rules.target);
}

export function isBlind(state: Standing): boolean {
  return state.rules.blindIronHand && specialTeams(state).length === 2;
}

export function viraSlot(state: Standing): Slot {
  return state.seats.length * HAND_SIZE;
}

export function cardOrder({ mode: { ranks, fixedManilhas }, vira }: TrucoState): CardOrder {
  return { ranks, manilhas: fixedManilhas ?? (vira === null ? [] : manilhasAbove(vira, ranks)) };
}

/** The seat that plays the trick's next card, whatever is being said meanwhile. */
export function seatToPlay({ seats, leader, trick }: TrucoState): Seat {
  const last = trick.at(-1);
  return last ? seatAfter(seats, last.seat) : leader;
}

export function trickTaker(state: TrucoState): Seat | null {
  return trickWinner(state.trick, cardOrder(state), state.seats);
}

export function plus(values: ByTeam, team: Team, amount: number): ByTeam {
  return team === 0 ? [values[0] + amount, values[1]] : [values[0], values[1] + amount];
}

export function scoreAfter({ seats, score }: Standing, { winners: [winner], points }: HandResult): ByTeam {
  return winner === undefined ? score : plus(score, teamOf(seats, winner), points);
}

/** Ends the hand at its present stake. */
export function award(state: TrucoState, team: Team | 'nobody', by: HandResult['by']): TrucoState {
  const result =
    team === 'nobody'
      ? { winners: [], points: 0, by }
      : { winners: teamSeats(state.seats, team), points: stakeAt(state, state.rung), by };
  return { ...state, phase: { name: 'end_play', result } };
}
