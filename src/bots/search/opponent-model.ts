import type { Seat } from '../../core/table/game.js';

/** People change their ways, so each hand gives this much of the belief back to the first guess. */
const FORGETTING = 0.03;

/** What a bot has come to believe of each seat, hand by hand: the chance that it plays in each style. */
export class OpponentModel {
  readonly #bySeat = new Map<Seat, readonly number[]>();

  constructor(private readonly firstGuess: readonly number[]) {}

  of(seats: readonly Seat[]): (readonly number[])[] {
    return seats.map((seat) => this.#bySeat.get(seat) ?? this.firstGuess);
  }

  learn(seats: readonly Seat[], beliefs: readonly (readonly number[])[]): void {
    for (const [place, seat] of seats.entries()) {
      const blend = (guess: number, style: number): number =>
        FORGETTING * guess + (1 - FORGETTING) * (beliefs[place]?.[style] ?? guess);
      this.#bySeat.set(seat, this.firstGuess.map(blend));
    }
  }
}

/** From 0 to 1 as `excess` passes zero: how a player with a rule of thumb acts near its edge. */
export function softStep(excess: number, softness: number): number {
  return 1 / (1 + Math.exp(-excess / softness));
}
