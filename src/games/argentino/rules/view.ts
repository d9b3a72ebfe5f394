import type { Card, Known, Seat, SeatView } from '../../../core/table/game.js';
import { bySeat } from '../../../core/table/seat-order.js';
import { type HeldCard, readSlots } from '../../shared/rules/cards.js';
import { playedBy, type Team, teamOf } from '../../shared/rules/teams.js';
import { florOf, tantosOf } from './deck.js';
import { type Question, question } from './moves.js';
import { scoreBySeat } from './needs.js';
import {
  type ArgentinoRules,
  type ArgentinoState,
  cardsOf,
  type Hand,
  manoOf,
  type Phase,
  unplayedSlots,
} from './state.js';

export interface ArgentinoView extends SeatView, Omit<Hand, 'opened'> {
  readonly kind: 'argentino';
  readonly rules: ArgentinoRules;
  readonly phase: Phase['name'];
  readonly mano: Seat;
  readonly teams: Readonly<Record<Seat, Team>>;
  readonly playedBy: Readonly<Record<Seat, Seat | null>>;
  /** Each seat has its team's points, with what this hand has paid so far. */
  readonly score: Readonly<Record<Seat, number>>;
  /** What the seats in `waiting` are asked for; null when nobody is. */
  readonly asks: Question['asks'] | null;
  readonly waiting: readonly Seat[];
  /** This seat's unplayed cards. */
  readonly hand: readonly HeldCard[];
  readonly hands: Readonly<Record<Seat, readonly HeldCard[]>>;
  /** What this seat's three cards count, played or not; null if it cannot read them, or has no flor. */
  readonly tantos: number | null;
  readonly flor: number | null;
}

export function viewOf(game: string, state: ArgentinoState, seat: Seat, known: Known): ArgentinoView {
  const { seats, dealer, rules, phase } = state;
  const { opened, ...onTable } = state.hand;
  // Until the deal is done, whatever the caller still knows belongs to the last hand.
  const dealt = phase.name !== 'deal';
  const faceUp = Object.entries(opened).map(([slot, card]): [number, Card] => [Number(slot), card]);
  const readable: Known = new Map(dealt ? [...known, ...faceUp] : []);
  const held = (holder: Seat): HeldCard[] => readSlots(dealt ? unplayedSlots(state, holder) : [], readable);
  const cards = cardsOf(state, seat, (slot) => readable.get(slot));
  const asked = phase.name === 'move' ? question(state) : null;
  return {
    kind: 'argentino',
    game,
    seat,
    seats,
    dealer,
    rules,
    phase: phase.name,
    mano: manoOf(state),
    teams: bySeat(seats, (other) => teamOf(seats, other)),
    playedBy: bySeat(seats, (other) => playedBy(state, other)),
    score: scoreBySeat(state),
    asks: asked?.asks ?? null,
    waiting: asked?.seats ?? [],
    hand: held(seat),
    hands: bySeat(seats, held),
    tantos: cards && tantosOf(cards),
    flor: cards && rules.flor ? florOf(cards) : null,
    ...onTable,
  };
}
