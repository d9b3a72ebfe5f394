import type { Input, Known, Seat, Step } from '../../../core/table/game.js';
import { seatAfter } from '../../../core/table/seat-order.js';
import { dealSlots, highest, openedCard, withoutSlot } from '../../shared/rules/cards.js';
import {
  bidOrder,
  cardOrder,
  type FodinhaEvent,
  type FodinhaMove,
  type FodinhaPhase,
  type FodinhaState,
  freshHand,
  handResult,
  handsLeftInRun,
  hasVira,
  needsTiebreak,
  nextSize,
  playOrder,
  tricksWon,
  trickTaker,
  viraSlot,
} from './state.js';

type Next = Step<FodinhaState, FodinhaEvent>;

export function apply(state: FodinhaState, input: Input<FodinhaMove>): Next {
  switch (input.kind) {
    case 'dealt': {
      const phase: FodinhaPhase = hasVira(state) ? { name: 'vira' } : nextBid(state);
      return { state: { ...state, phase, holdings: dealSlots(state.living, state.handSize) }, events: [] };
    }
    case 'opened':
      return opened(state, input.cards);
    case 'move':
      return moved(state, input.seat, input.move);
    case 'announced':
      return announced(state);
    case 'leave':
      return left(state, input.seat, input.reason);
    case 'shown':
    case 'drawn':
      throw new Error(`fodinha never needs "${input.kind}"`);
  }
}

function nextBid(state: FodinhaState): FodinhaPhase {
  const seat = bidOrder(state)[Object.keys(state.bids).length];
  return seat === undefined ? { name: 'end_bid' } : { name: 'bid', seat };
}

function nextPlay(state: FodinhaState): FodinhaPhase {
  if (state.tricks.length === state.handSize) return { name: 'end_play' };
  const seat = playOrder(state)[state.trick.length];
  return seat === undefined ? { name: 'round_won' } : { name: 'play', seat };
}

function proceed(state: FodinhaState, phase: (state: FodinhaState) => FodinhaPhase, event: FodinhaEvent): Next {
  return { state: { ...state, phase: phase(state) }, events: [event] };
}

function moved(state: FodinhaState, seat: Seat, move: FodinhaMove): Next {
  if (move.type === 'play') return { state: { ...state, phase: { name: 'open', seat, slot: move.slot } }, events: [] };
  const { bid } = move;
  return proceed({ ...state, bids: { ...state.bids, [seat]: bid } }, nextBid, { event: 'bid', seat, bid });
}

function opened(state: FodinhaState, cards: Known): Next {
  if (state.phase.name !== 'open') {
    const card = openedCard(cards, viraSlot(state));
    const turned = { ...state, vira: card };
    return proceed(turned, nextBid, { event: 'vira', card, manilhas: cardOrder(turned).manilhas });
  }
  const { seat, slot } = state.phase;
  const card = openedCard(cards, slot);
  const holdings = withoutSlot(state.holdings, seat, slot);
  const trick = [...state.trick, { seat, slot, card }];
  return proceed({ ...state, holdings, trick }, nextPlay, { event: 'play', seat, card });
}

function announced(state: FodinhaState): Next {
  switch (state.phase.name) {
    case 'end_bid':
      return proceed(state, nextPlay, { event: 'end_bid', bids: state.bids });
    case 'round_won': {
      const winner = trickTaker(state);
      const tricks = [...state.tricks, { plays: state.trick, winner }];
      const gathered = { ...state, tricks, trick: [], leader: winner ?? state.leader };
      return proceed(gathered, nextPlay, { event: 'round_won', seat: winner });
    }
    case 'end_play':
      return proceed(state, () => ({ name: 'update_hp' }), { event: 'end_play', won: tricksWon(state) });
    case 'update_hp':
      return scored(state);
    default:
      throw new Error(`nothing to announce during "${state.phase.name}"`);
  }
}

function scored(state: FodinhaState): Next {
  const result = handResult(state);
  const { lives, lost, points } = result;
  const update: FodinhaEvent = { event: 'update_hp', ...result };
  if (points) {
    const after = passBaton({ ...state, points });
    return { state: handsLeftInRun(state) > 0 ? nextHand(after) : end(after), events: [update] };
  }
  if (needsTiebreak(state)) {
    return {
      state: nextHand(passBaton({ ...state, lives })),
      events: [update, { event: 'tiebreak', seats: state.living }],
    };
  }
  const balance = (seat: Seat): number => (state.lives[seat] ?? 0) - (lost[seat] ?? 0);
  const survivors = state.living.filter((seat) => balance(seat) > 0);
  const living = survivors.length > 0 ? survivors : highest(state.living, balance);
  const out = state.living.filter((seat) => !living.includes(seat));
  const after = passBaton({ ...state, lives, living });
  return {
    state: survivors.length > 1 ? nextHand(after) : end(after),
    events: [update, ...out.map((seat): FodinhaEvent => ({ event: 'eliminated', seat, reason: 'lives' }))],
  };
}

function nextHand(state: FodinhaState): FodinhaState {
  return freshHand({ ...state, ...nextSize(state), handNumber: state.handNumber + 1 });
}

// Even a hand that is played out is void: the leaver is out whatever its result, so it has nothing to gain.
function left(state: FodinhaState, seat: Seat, reason: 'left' | 'absent'): Next {
  const living = state.living.filter((other) => other !== seat);
  const after = passBaton({ ...state, living, lives: { ...state.lives, [seat]: 0 } });
  const eliminated: FodinhaEvent = { event: 'eliminated', seat, reason };
  if (living.length === 1) return { state: end(after), events: [eliminated] };
  return { state: freshHand(after), events: [eliminated, { event: 'hand_void', seat }] };
}

function passBaton(state: FodinhaState): FodinhaState {
  return { ...state, dealer: seatAfter(state.seats, state.dealer, state.living) };
}

function end(state: FodinhaState): FodinhaState {
  return { ...state, phase: { name: 'over' } };
}
