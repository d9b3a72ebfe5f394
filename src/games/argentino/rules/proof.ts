import { joined, type Texts } from '../../../core/language.js';
import type { Card, Seat, Slot } from '../../../core/table/game.js';
import { florOf } from './deck.js';
import { contenders, countOf, leading } from './moves.js';
import { type ArgentinoState, cardsOf, fromMano, type Next, slotsOf } from './state.js';

/** Who must show their cards: the winner of an accepted envido, or all who sang flor. */
function provers(state: ArgentinoState): Seat[] {
  const { bet } = state.hand;
  if (!bet) return [];
  if (bet.kind === 'flor') return contenders(state, bet);
  const best = leading(bet);
  return best ? [best.seat] : [];
}

export function slotsToProve(state: ArgentinoState): Slot[] {
  return provers(state)
    .flatMap((seat) => slotsOf(state, seat))
    .filter((slot) => state.hand.opened[slot] === undefined);
}

/** Stops the play, and asks for any cards that must still be shown. */
export function endHand(ended: ArgentinoState): Next {
  return slotsToProve(ended).length > 0 ? { state: { ...ended, phase: { name: 'prove' } }, events: [] } : audit(ended);
}

/** Checks the claims of every seat whose three cards are face up, by proof or by play. */
export function audit(state: ArgentinoState): Next {
  const shown = fromMano(state).flatMap((seat) => {
    const cards = cardsOf(state, seat, (slot) => state.hand.opened[slot]);
    return cards ? [{ seat, cards }] : [];
  });
  const [lie] = shown.flatMap(({ seat, cards }) => {
    const claim = falseClaim(state, seat, cards);
    const words = claim && joined([claim, { en: 'while holding', pt: 'tendo' }, ...cards], ' ');
    return words ? [{ name: 'cheat', seat, words } as const] : [];
  });
  return {
    state: { ...state, phase: lie ?? { name: 'end_play' } },
    events: shown.filter(({ seat }) => provers(state).includes(seat)).map((proof) => ({ event: 'proof', ...proof })),
  };
}

function falseClaim({ hand }: ArgentinoState, seat: Seat, cards: readonly Card[]): Texts | null {
  const sang = hand.flors[seat];
  if (sang !== undefined && sang !== (florOf(cards) !== null)) {
    return sang ? { en: 'sang flor', pt: 'cantou flor' } : { en: 'denied a flor', pt: 'negou ter flor' };
  }
  const tantos = hand.bet?.declared.find((claim) => claim.seat === seat)?.tantos ?? null;
  if (!hand.bet || tantos === null || tantos === countOf(hand.bet.kind, cards)) return null;
  return { en: `declared ${tantos}`, pt: `cantou ${tantos}` };
}
