import type { Need, Seat } from '../../../core/table/game.js';
import { makeDeck } from '../../shared/rules/cards.js';
import { announce } from '../../shared/rules/steps.js';
import {
  type FodinhaMove,
  type FodinhaState,
  forbiddenBid,
  handResult,
  hasVira,
  sight,
  tricksWon,
  trickTaker,
  viraSlot,
  winners,
} from './state.js';

export function need(state: FodinhaState): Need {
  const { phase } = state;
  switch (phase.name) {
    case 'deal':
      return { kind: 'deal', deck: makeDeck(state.preset.ranks), readers: readers(state) };
    case 'vira':
      return { kind: 'open', slots: [viraSlot(state)] };
    case 'bid':
    case 'play':
      return { kind: 'move', seats: [phase.seat] };
    case 'open':
      return { kind: 'open', slots: [phase.slot] };
    case 'end_bid':
      return announce({ type: phase.name, bids: state.bids });
    case 'round_won':
      return announce({ type: phase.name, seat: trickTaker(state) });
    case 'end_play':
      return announce({ type: phase.name, won: tricksWon(state) });
    case 'update_hp': {
      const { lost: _, ...totals } = handResult(state);
      return announce({ type: phase.name, ...totals });
    }
    case 'over':
      return { kind: 'over', winners: winners(state) };
  }
}

export function moves(state: FodinhaState, seat: Seat): FodinhaMove[] {
  const { phase } = state;
  if (phase.name === 'play' && phase.seat === seat) {
    return (state.holdings[seat] ?? []).map((slot) => ({ type: 'play', slot }));
  }
  if (phase.name !== 'bid' || phase.seat !== seat) return [];
  const forbidden = forbiddenBid(state);
  return Array.from({ length: state.handSize + 1 }, (_, bid) => bid)
    .filter((bid) => bid !== forbidden && (bid > 0 || state.rules.zeroBid))
    .map((bid) => ({ type: 'bid', bid }));
}

function readers(state: FodinhaState): Seat[][] {
  const held = state.living.flatMap((seat) => Array.from({ length: state.handSize }, () => readersOf(state, seat)));
  return hasVira(state) ? [...held, []] : held;
}

function readersOf(state: FodinhaState, holder: Seat): Seat[] {
  switch (sight(state)) {
    case 'ordinary':
      return [holder];
    case 'forehead':
      return state.living.filter((seat) => seat !== holder);
    case 'blind':
      return [];
  }
}
