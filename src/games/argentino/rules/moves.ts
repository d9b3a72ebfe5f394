import type { Card, Known, Seat } from '../../../core/table/game.js';
import { seatsFrom } from '../../../core/table/seat-order.js';
import { type Call, raisesAfter, TRUCO_CALLS } from './calls.js';
import { florOf, POSSIBLE_COUNTS, tantosOf } from './deck.js';
import {
  type ArgentinoMove,
  type ArgentinoState,
  type Bet,
  type BetKind,
  cardsOf,
  fromMano,
  manoOf,
  opposed,
  unplayedSlots,
} from './state.js';

/** What is asked, and of whom. It follows from public state alone, so it gives no card away. */
export type Question =
  | { readonly asks: 'flor' | 'truco' | 'card'; readonly seats: readonly Seat[] }
  | { readonly asks: 'bet' | 'tantos'; readonly seats: readonly Seat[]; readonly bet: Bet };

/** Only meaningful in the `move` phase. */
export function question(state: ArgentinoState): Question {
  const { bet, truco, flors, declined, tricks, trick } = state.hand;
  const answering = (caller: Seat): Seat[] =>
    seatsFrom(state.seats, caller).filter((seat) => opposed(state, seat, caller) && !declined.includes(seat));
  // Every seat speaks, flor or not: asking only the holders would name them.
  const silent = state.rules.flor ? fromMano(state).filter((seat) => flors[seat] === undefined) : [];
  if (silent.length > 0) return { asks: 'flor', seats: silent.slice(0, 1) };
  if (bet && !bet.award) {
    const inBet = (seat: Seat): boolean => contenders(state, bet).includes(seat);
    if (!bet.accepted) return { asks: 'bet', bet, seats: answering(bet.caller).filter(inBet) };
    return { asks: 'tantos', bet, seats: contenders(state, bet).slice(bet.declared.length).slice(0, 1) };
  }
  if (truco.pending && truco.caller !== null) return { asks: 'truco', seats: answering(truco.caller) };
  const leader = tricks.at(-1)?.winner ?? manoOf(state);
  return { asks: 'card', seats: seatsFrom(state.seats, leader).slice(trick.length, trick.length + 1) };
}

/** The seats whose counts compete for a bet, from the mano on. */
export function contenders(state: ArgentinoState, bet: Bet): Seat[] {
  return fromMano(state).filter((seat) => bet.kind === 'envido' || state.hand.flors[seat]);
}

/** The highest declaration so far. */
export function leading(bet: Bet): { readonly seat: Seat; readonly tantos: number } | null {
  return bet.declared.flatMap(({ seat, tantos }) => (tantos === null ? [] : [{ seat, tantos }])).at(-1) ?? null;
}

export function countOf(kind: BetKind, cards: readonly Card[]): number | null {
  return kind === 'envido' ? tantosOf(cards) : florOf(cards);
}

/** In the order that TrucoBotWars offers them. */
export function legalMoves(state: ArgentinoState, seat: Seat, known?: Known): ArgentinoMove[] {
  if (state.phase.name !== 'move') return [];
  const asked = question(state);
  if (!asked.seats.includes(seat)) return [];
  const cards = cardsOf(state, seat, (slot) => known?.get(slot));
  const { stake, caller } = state.hand.truco;
  switch (asked.asks) {
    case 'flor':
      return calls(cards ? [florOf(cards) === null ? 'sin flor' : 'flor'] : ['flor', 'sin flor']);
    case 'bet':
      return calls([...raisesAfter(asked.bet.chain), 'quiero', 'no quiero']);
    case 'tantos':
      return declarations(asked.bet, cards);
    case 'truco':
      return calls([...envidoOpenings(state, seat), ...TRUCO_CALLS.slice(stake, stake + 1), 'quiero', 'no quiero']);
    case 'card':
      return [
        ...calls(envidoOpenings(state, seat)),
        ...calls(caller === null || opposed(state, seat, caller) ? TRUCO_CALLS.slice(stake - 1, stake) : []),
        ...unplayedSlots(state, seat).map((slot): ArgentinoMove => ({ type: 'play', slot })),
        ...calls(['irse al mazo']),
      ];
  }
}

function calls(list: readonly Call[]): ArgentinoMove[] {
  return list.map((call) => ({ type: 'call', call }));
}

function envidoOpenings({ hand }: ArgentinoState, seat: Seat): Call[] {
  const hasPlayed = hand.tricks.length > 0 || hand.trick.some((play) => play.seat === seat);
  return hand.bet || hasPlayed || hand.truco.stake > 1 ? [] : raisesAfter([]);
}

function declarations(bet: Bet, cards: readonly Card[] | null): ArgentinoMove[] {
  const best = leading(bet);
  const claims = POSSIBLE_COUNTS[bet.kind]
    .filter((tantos) => (!best || tantos > best.tantos) && (!cards || tantos === countOf(bet.kind, cards)))
    .map((tantos): ArgentinoMove => ({ type: 'tantos', tantos }));
  const mayConcede = best && !(cards && claims.length > 0);
  return mayConcede ? [...claims, ...calls(['son buenas'])] : claims;
}
