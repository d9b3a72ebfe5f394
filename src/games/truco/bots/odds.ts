import type { Random } from '../../../core/random.js';
import type { Card, Seat, Slot } from '../../../core/table/game.js';
import { seatsFrom } from '../../../core/table/seat-order.js';
import type { Position } from '../../shared/bots/position.js';
import { heeding } from '../../shared/bots/signals.js';
import { type PlayedCard, strength, unseenCards } from '../../shared/rules/cards.js';
import { handWinner, type TrucoView, teamOf, trickWinner } from '../rules/index.js';

/** Every seat's unplayed cards, weakest first, with guesses for the unseen ones. */
export type Guess = ReadonlyMap<Seat, readonly Held[]>;

interface Held {
  readonly slot: Slot;
  readonly card: Card;
}

export function guessHands(view: TrucoView, position: Position, count: number, random: Random): Guess[] {
  const unseen = unseenCards(view);
  const guess = (): Guess => {
    const pool = [...unseen];
    const draw = (): Card[] => pool.splice(random.below(pool.length), 1);
    const fill = (seat: Seat): Held[] =>
      (view.hands[seat] ?? [])
        .flatMap(({ slot, card }) => (card === null ? draw() : [card]).map((guessed) => ({ slot, card: guessed })))
        .sort((a, b) => strength(a.card, view) - strength(b.card, view));
    return new Map(view.seats.map((seat) => [seat, fill(seat)]));
  };
  return Array.from({ length: count }, () => heeding(position, random, guess));
}

/** The share of `guesses` in which the viewer's team takes the hand, if it plays `slot` next and all play plainly. */
export function winChance(view: TrucoView, guesses: readonly Guess[], slot?: Slot): number {
  return guesses.reduce((sum, guess) => sum + playOut(view, guess, slot), 0) / guesses.length;
}

/** Whether the best card of these is one of `seat`'s team. */
export function teamLeads(view: TrucoView, trick: readonly PlayedCard[], seat: Seat): boolean {
  const winner = trickWinner(trick, view, view.seats);
  return winner !== null && teamOf(view.seats, winner) === teamOf(view.seats, seat);
}

function playOut(view: TrucoView, guess: Guess, chosen?: Slot): number {
  const hands = new Map(guess);
  const winners = view.tricks.map(({ winner }) => winner);
  let order = view.playOrder;
  let trick = [...view.trick];
  for (;;) {
    for (const seat of order.slice(trick.length)) {
      const hand = hands.get(seat) ?? [];
      const held = hand.find(({ slot }) => slot === chosen) ?? plainCard(view, trick, seat, hand);
      if (!held) throw new Error(`seat ${seat} has no card to play`);
      const rest = hand.filter((other) => other !== held);
      hands.set(seat, rest);
      trick.push({ seat, ...held });
    }
    const winner = trickWinner(trick, view, view.seats);
    winners.push(winner);
    const team = handWinner(winners, view.seats);
    if (team === 'nobody') return 0.5;
    if (team !== 'open') return team === teamOf(view.seats, view.seat) ? 1 : 0;
    if (winner !== null) order = seatsFrom(view.seats, winner);
    trick = [];
  }
}

/** Takes the trick if it can, as cheaply as is safe, and otherwise throws its weakest card away. */
function plainCard(view: TrucoView, trick: readonly PlayedCard[], seat: Seat, hand: readonly Held[]): Held | undefined {
  const isLast = trick.length === view.seats.length - 1;
  if (isLast && teamLeads(view, trick, seat)) return hand[0];
  const best = Math.max(...trick.map(({ card }) => strength(card, view)));
  const better = hand.filter(({ card }) => strength(card, view) > best);
  return better.at(isLast ? 0 : -1) ?? hand[0];
}
