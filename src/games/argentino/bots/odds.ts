import type { Random } from '../../../core/random.js';
import type { Card, Seat } from '../../../core/table/game.js';
import { seatsFrom } from '../../../core/table/seat-order.js';
import type { Position } from '../../shared/bots/position.js';
import { heeding } from '../../shared/bots/signals.js';
import { teamOf } from '../../shared/rules/teams.js';
import { DECK, HAND_SIZE, power } from '../rules/deck.js';
import type { ArgentinoView } from '../rules/index.js';
import type { Play } from '../rules/state.js';
import { handTaker, trickWinner } from '../rules/tricks.js';

const DEALS = 24;

type Held = Omit<Play, 'seat'>;

/** The share of imagined deals in which this seat's team takes the hand, with everyone playing by `plainCard`. */
export function handOdds(view: ArgentinoView, position: Position, random: Random): number {
  const placed = [...view.hand, ...view.trick, ...view.tricks.flatMap(({ plays }) => plays)];
  const unseen = DECK.filter((card) => !placed.some((other) => other.card === card));
  let wins = 0;
  const guess = (): Map<Seat, Held[]> => imagine(view, [...unseen], random);
  for (let deal = 0; deal < DEALS; deal++) if (winsOut(view, heeding(position, random, guess))) wins++;
  return wins / DEALS;
}

/** The lowest card that takes the trick from the opponents, or else the lowest; the highest to lead. */
export function plainCard(seats: readonly Seat[], seat: Seat, hand: readonly Held[], trick: readonly Play[]): Held {
  const rising = hand.toSorted((a, b) => power(a.card) - power(b.card));
  const takes = (held: Held): boolean => {
    const winner = trickWinner(seats, [...trick, { seat, ...held }]);
    return winner !== null && teamOf(seats, winner) === teamOf(seats, seat);
  };
  const choice = trick.length === 0 ? rising.at(-1) : (rising.find(takes) ?? rising[0]);
  if (!choice) throw new Error(`seat ${seat} has no card to play`);
  return choice;
}

function imagine(view: ArgentinoView, unseen: Card[], random: Random): Map<Seat, Held[]> {
  const draw = (): Card[] => unseen.splice(random.below(unseen.length), 1);
  const fill = (seat: Seat): Held[] =>
    (view.hands[seat] ?? []).flatMap(({ slot, card }) => (card ? [card] : draw()).map((one) => ({ slot, card: one })));
  return new Map(view.seats.map((seat) => [seat, fill(seat)]));
}

function winsOut(view: ArgentinoView, hands: Map<Seat, Held[]>): boolean {
  const { seats, mano } = view;
  const winners = view.tricks.map(({ winner }) => winner);
  let trick = [...view.trick];
  while (winners.length < HAND_SIZE) {
    for (const seat of seatsFrom(seats, winners.at(-1) ?? mano).slice(trick.length)) {
      const hand = hands.get(seat) ?? [];
      const held = plainCard(seats, seat, hand, trick);
      hand.splice(hand.indexOf(held), 1);
      trick.push({ seat, ...held });
    }
    winners.push(trickWinner(seats, trick));
    trick = [];
    const team = handTaker(seats, winners, mano);
    if (team !== null) return team === teamOf(seats, view.seat);
  }
  return false;
}
