// A new game with hidden cards, played by bots over a real ring. Only the rules are here: shuffling, hiding, opening
// and the audit are the node's. Name the seats that this process plays:
//
//     node examples/game.mjs config.json 0 1 2 3
//
// High card: each seat gets one secret card, and in turn stays or folds. Those who stay pay a chip and show their cards,
// and the highest takes the pot. Folded cards stay hidden. After some hands, the most chips win.

import { playSeat } from 'anel';
import { z } from 'zod';

/**
 * State is public, so it never holds a hidden card: `seats`, from the dealer on, says who was dealt each slot.
 * @typedef {{ phase: 'deal' | 'bet', seats: readonly number[], chips: Record<number, number>, handsLeft: number,
 *   stays: boolean[] }} State
 * @typedef {{ type: 'stay' | 'fold' }} Move
 * @typedef {import('anel').SeatView & { card: string | undefined, stays: boolean[] }} View
 */

const DECK = Array.from({ length: 20 }, (_, index) => String(index + 1));

/** @type {(state: State) => State} */
const redeal = (state) => ({ ...state, phase: 'deal', stays: [] });
/** @type {(state: State) => number} */
const dealer = ({ seats }) => seats[0];

/** @type {(state: State) => import('anel').Need} */
function need({ phase, seats, chips, handsLeft, stays }) {
  if (handsLeft === 0 || seats.length === 1) {
    const most = Math.max(...seats.map((seat) => chips[seat]));
    return { kind: 'over', winners: seats.filter((seat) => chips[seat] === most) };
  }
  if (phase === 'deal') return { kind: 'deal', deck: DECK, readers: seats.map((seat) => [seat]) };
  if (stays.length < seats.length) return { kind: 'move', seats: [seats[stays.length]] };
  return { kind: 'open', slots: [...stays.keys()].filter((slot) => stays[slot]) };
}

/** @type {(state: State, cards: import('anel').Known) => import('anel').Step<State>} */
function showdown(state, cards) {
  const shown = [...cards].map(([slot, card]) => ({ seat: state.seats[slot], card }));
  const { seat: winner } = shown.reduce((best, next) => (Number(next.card) > Number(best.card) ? next : best));
  const chips = { ...state.chips };
  for (const { seat } of shown) chips[seat] += seat === winner ? shown.length - 1 : -1;
  const event = { event: 'showdown', shown, winner };
  const seats = [...state.seats.slice(1), dealer(state)];
  return { state: redeal({ ...state, seats, chips, handsLeft: state.handsLeft - 1 }), events: [event] };
}

/** @type {import('anel').Game<State, Move, View, import('anel').Happening, { hands: number }>} */
const highCard = {
  name: 'high-card',
  summary: 'One secret card each: stay or fold',
  seatCounts: [2, 3, 4, 5, 6, 7, 8],
  rules: z.strictObject({ hands: z.int().min(1).max(100).default(5).describe('How many hands are played.') }),
  start({ seats: ring, dealer: first, rules }) {
    const seats = [...ring.slice(ring.indexOf(first)), ...ring.slice(0, ring.indexOf(first))];
    const chips = Object.fromEntries(seats.map((seat) => [seat, 0]));
    return { phase: 'deal', seats, chips, handsLeft: rules.hands, stays: [] };
  },
  need,
  dealer,
  playedBy: (state, seat) => (state.seats.includes(seat) ? seat : null),
  moves(state, seat) {
    const next = need(state);
    if (next.kind !== 'move' || !next.seats.includes(seat)) return [];
    // The dealer must stay, so that there is always a card to show.
    return state.stays.length === 0 ? [{ type: 'stay' }] : [{ type: 'stay' }, { type: 'fold' }];
  },
  apply(state, input) {
    switch (input.kind) {
      case 'dealt':
        return { state: { ...state, phase: 'bet' }, events: [] };
      case 'move':
        return { state: { ...state, stays: [...state.stays, input.move.type === 'stay'] }, events: [] };
      case 'opened':
        return showdown(state, input.cards);
      case 'leave':
        // Its keys are gone with it, so this deal can never be opened.
        return { state: redeal({ ...state, seats: state.seats.filter((seat) => seat !== input.seat) }), events: [] };
      default:
        throw new Error(`high-card never asks for ${input.kind}`);
    }
  },
  view(state, seat, known) {
    const { seats, stays } = state;
    const card = known.get(seats.indexOf(seat));
    return { kind: 'high-card', game: 'high-card', seat, seats, dealer: dealer(state), card, stays };
  },
};

const [config = 'config.json', ...seats] = process.argv.slice(2);
if (seats.length === 0) {
  console.error('Usage: node game.mjs CONFIG SEAT...');
  process.exit(2);
}
const playing = seats.map((seat) =>
  playSeat({
    config,
    seat,
    game: highCard,
    bot: (view, moves) => (Number(view.card) > DECK.length / 2 ? moves[0] : moves[moves.length - 1]),
    onEvent(event) {
      if (seat !== seats[0] || !['waiting', 'showdown', 'audit'].includes(event.event)) return;
      console.log(JSON.stringify(event));
    },
  }),
);
const [result] = await Promise.all(playing);
console.log(JSON.stringify(result));
