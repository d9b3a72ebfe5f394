import type { Card, Known, Seat, SeatView } from '../../../core/table/game.js';
import { bySeat, seatsFrom } from '../../../core/table/seat-order.js';
import { type CardOrder, type HeldCard, type PlayedCard, readSlots, type Trick } from '../../shared/rules/cards.js';
import { partnerOf, perSeat, playedBy, teamSeats } from '../../shared/rules/teams.js';
import { movers } from './needs.js';
import type { Ladder, TrucoRules } from './rules.js';
import {
  cardOrder,
  isBlind,
  ladder,
  seatToPlay,
  specialTeams,
  stakeAt,
  type TrucoCall,
  type TrucoPhase,
  type TrucoState,
} from './state.js';

/** A raise or a mão de 11 that awaits its answer. */
export interface Question {
  readonly about: 'raise' | 'special_hand';
  /** What the hand is worth if accepted. */
  readonly stake: number;
  /** What the other team scores if all who are asked run. */
  readonly runCost: number;
}

export interface TrucoView extends SeatView, CardOrder {
  readonly kind: 'truco';
  readonly rules: TrucoRules;
  readonly ladder: Ladder;
  /** Whether this mode opens every card after a tied first trick. */
  readonly showdown: boolean;
  readonly phase: TrucoPhase['name'];
  /** The seats that may move now. */
  readonly waiting: readonly Seat[];
  /** The seat that plays the next card, even while a question is open. */
  readonly turn: Seat | null;
  /** Null head to head. */
  readonly partner: Seat | null;
  /** The node that plays each seat: its own, its partner's, or none. */
  readonly playedBy: Readonly<Record<Seat, Seat | null>>;
  /** Each seat's team's points in this game, and games won in this match. */
  readonly score: Readonly<Record<Seat, number>>;
  readonly games: Readonly<Record<Seat, number>>;
  readonly handNumber: number;
  readonly stake: number;
  /** The seats of the team that made the last accepted raise. */
  readonly raisedBy: readonly Seat[];
  readonly question: Question | null;
  /** The seats at the special score. While there are any, nobody raises. */
  readonly special: readonly Seat[];
  /** Mão de ferro: nobody sees a card before it is played. */
  readonly blind: boolean;
  /** What was said in this hand, in order. */
  readonly calls: readonly TrucoCall[];
  readonly vira: Card | null;
  /** This seat's unplayed cards. */
  readonly hand: readonly HeldCard[];
  /** Every seat's unplayed cards, as this seat sees them. */
  readonly hands: Readonly<Record<Seat, readonly HeldCard[]>>;
  /** The order of the current trick: who plays first, to who plays last. */
  readonly playOrder: readonly Seat[];
  readonly trick: readonly PlayedCard[];
  /** This hand's finished tricks. */
  readonly tricks: readonly Trick[];
}

export function view(state: TrucoState, seat: Seat, known: Known): TrucoView {
  const { seats, dealer, rules, phase, handNumber, calls, vira, trick, tricks } = state;
  const hands = bySeat(seats, (holder) => readSlots(state.holdings[holder], known));
  const waiting = movers(state);
  return {
    kind: 'truco',
    game: state.mode.name,
    seat,
    seats,
    dealer,
    rules,
    ladder: ladder(state),
    showdown: state.mode.showdown,
    phase: phase.name,
    waiting,
    turn: waiting.length > 0 || phase.name === 'open' ? seatToPlay(state) : null,
    partner: partnerOf(seats, seat),
    playedBy: bySeat(seats, (other) => playedBy(state, other)),
    score: perSeat(seats, state.score),
    games: perSeat(seats, state.games),
    handNumber,
    stake: stakeAt(state, state.rung),
    raisedBy: state.raisedBy === null ? [] : teamSeats(seats, state.raisedBy),
    question: question(state),
    special: phase.name === 'over' ? [] : specialTeams(state).flatMap((team) => teamSeats(seats, team)),
    blind: phase.name !== 'over' && isBlind(state),
    calls,
    vira,
    ...cardOrder(state),
    hand: hands[seat] ?? [],
    hands,
    playOrder: seatsFrom(seats, state.leader),
    trick,
    tricks,
  };
}

function question(state: TrucoState): Question | null {
  if (!('waiting' in state.phase)) return null;
  const about = state.phase.name === 'answer' ? 'raise' : 'special_hand';
  return { about, stake: stakeAt(state, state.rung + 1), runCost: stakeAt(state, state.rung) };
}
