import { z } from 'zod';
import type { Texts } from '../../../core/language.js';
import type { Card, Seat, Slot, Step } from '../../../core/table/game.js';
import { seatAfter, seatsFrom } from '../../../core/table/seat-order.js';
import { dealSlots, type PlayedCard, type Trick } from '../../shared/rules/cards.js';
import { type Departure, type Team, teamOf } from '../../shared/rules/teams.js';
import type { BetCall, Call } from './calls.js';
import { HAND_SIZE } from './deck.js';

export const argentinoRules = z.strictObject({
  target: z.literal([15, 30]).default(30).describe('The points that win the game: 15 or 30.'),
  flor: z.boolean().default(false).describe('Three cards of one suit are a flor, which cancels the envido.'),
});
export type ArgentinoRules = z.infer<typeof argentinoRules>;

export type ArgentinoMove =
  | { readonly type: 'play'; readonly slot: Slot }
  | { readonly type: 'call'; readonly call: Call }
  | { readonly type: 'tantos'; readonly tantos: number };

export type BetKind = 'envido' | 'flor';

export interface HandResult {
  /** Empty if the bet ended the game before the hand was played out. */
  readonly winners: readonly Seat[];
  readonly points: number;
  readonly by: 'tricks' | 'run' | 'give_up' | 'forfeit' | 'bet';
}

export type ArgentinoEvent =
  | { event: 'call'; seat: Seat; call: Call }
  | { event: 'tantos'; seat: Seat; tantos: number }
  /** `tantos` is the winning count, null if none was declared. A departure can award the same bet again. */
  | {
      event: 'bet_won';
      bet: BetKind;
      winners: readonly Seat[];
      points: number;
      accepted: boolean;
      tantos: number | null;
    }
  | { event: 'proof'; seat: Seat; cards: readonly Card[] }
  | { event: 'play'; seat: Seat; card: Card }
  | { event: 'round_won'; seat: Seat | null }
  | ({ event: 'end_play' } & HandResult)
  | { event: 'update_hp'; score: Readonly<Record<Seat, number>> }
  | Departure;

/** No card goes face down in this game. */
export type Play = PlayedCard & { readonly card: Card };

export interface Award {
  readonly team: Team;
  readonly points: number;
}

export interface Truco {
  /** What the hand is worth so far. */
  readonly stake: number;
  /** Who made the last call. */
  readonly caller: Seat | null;
  /** That call, for one point more, awaits its answer. */
  readonly pending: boolean;
}

/** The hand's one bet on suits: an envido or a flor. */
export interface Bet {
  readonly kind: BetKind;
  readonly chain: readonly BetCall[];
  /** Who made the chain's last call. */
  readonly caller: Seat;
  readonly accepted: boolean;
  /** From the mano on, each higher than the last; null for `son buenas`. */
  readonly declared: readonly { readonly seat: Seat; readonly tantos: number | null }[];
  readonly award: Award | null;
}

export interface Hand {
  readonly opened: Readonly<Record<Slot, Card>>;
  readonly tricks: readonly Trick<Play>[];
  readonly trick: readonly Play[];
  readonly truco: Truco;
  readonly bet: Bet | null;
  /** Whether each seat that has spoken has a flor. */
  readonly flors: Readonly<Record<Seat, boolean>>;
  /** Who has said `no quiero` to the call now pending. */
  readonly declined: readonly Seat[];
  /** Who took the hand; nobody, if the bet ended the game first. */
  readonly award: (Award & Pick<HandResult, 'by'>) | null;
}

export type Phase =
  | { readonly name: 'deal' | 'move' | 'round_won' | 'prove' | 'end_play' | 'update_hp' }
  | { readonly name: 'open'; readonly seat: Seat; readonly slot: Slot }
  | { readonly name: 'cheat'; readonly seat: Seat; readonly words: Texts }
  | { readonly name: 'over'; readonly team: Team };

export interface ArgentinoState {
  readonly rules: ArgentinoRules;
  readonly seats: readonly Seat[];
  readonly dealer: Seat;
  /** The nodes that have left. */
  readonly gone: readonly Seat[];
  /** By team, before this hand. */
  readonly score: readonly [number, number];
  readonly phase: Phase;
  readonly hand: Hand;
}

export type Next = Step<ArgentinoState, ArgentinoEvent>;

export const FRESH_HAND: Hand = {
  opened: {},
  tricks: [],
  trick: [],
  truco: { stake: 1, caller: null, pending: false },
  bet: null,
  flors: {},
  declined: [],
  award: null,
};

export function withHand(state: ArgentinoState, changes: Partial<Hand>): ArgentinoState {
  return { ...state, hand: { ...state.hand, ...changes } };
}

/** Gives `team` the hand at its accepted value. */
export function awardHand(state: ArgentinoState, team: Team, by: HandResult['by']): ArgentinoState {
  return withHand(state, { award: { team, points: state.hand.truco.stake, by } });
}

export function manoOf({ seats, dealer }: ArgentinoState): Seat {
  return seatAfter(seats, dealer);
}

export function fromMano(state: ArgentinoState): Seat[] {
  return seatsFrom(state.seats, manoOf(state));
}

/** All three slots dealt to `seat`, played or not. */
export function slotsOf({ seats }: ArgentinoState, seat: Seat): readonly Slot[] {
  return dealSlots(seats, HAND_SIZE)[seat] ?? [];
}

export function unplayedSlots(state: ArgentinoState, seat: Seat): Slot[] {
  const played = [...state.hand.tricks.flatMap(({ plays }) => plays), ...state.hand.trick];
  return slotsOf(state, seat).filter((slot) => !played.some((play) => play.slot === slot));
}

/** The seat's three cards, if `read` gives them all. */
export function cardsOf(state: ArgentinoState, seat: Seat, read: (slot: Slot) => Card | undefined): Card[] | null {
  const cards = slotsOf(state, seat).flatMap((slot) => read(slot) ?? []);
  return cards.length === HAND_SIZE ? cards : null;
}

export function opposed({ seats }: ArgentinoState, a: Seat, b: Seat): boolean {
  return teamOf(seats, a) !== teamOf(seats, b);
}

/** By team, with what this hand has paid so far. The bet counts first, and nothing counts after a win. */
export function scoreNow({ score, hand, rules }: ArgentinoState): readonly [number, number] {
  const now: [number, number] = [...score];
  for (const award of [hand.bet?.award, hand.award]) {
    if (award && Math.max(...now) < rules.target) now[award.team] += award.points;
  }
  return now;
}

export function teamAtTarget(state: ArgentinoState): Team | null {
  const score = scoreNow(state);
  return ([0, 1] as const).find((team) => score[team] >= state.rules.target) ?? null;
}
