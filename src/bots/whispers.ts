import type { Seat, SeatView } from '../core/table/game.js';
import type { Signal, Whisper } from './bot.js';

/** Enough for every signal of a hand from two partners. */
const KEPT = 12;

/** The signal that a seat's cards call for, once it can read them. */
export type SignalOf = (view: SeatView) => Signal | undefined;

/** One bot's side of the talk between partners, on a ring or in the arena. */
export class Whispers {
  heard: readonly Whisper[] = [];
  #signalledHand: string | undefined;

  /** Without `signalOf` it only listens. */
  constructor(private readonly signalOf: SignalOf | undefined) {}

  hear(whisper: Whisper): void {
    this.heard = [...this.heard, whisper].slice(-KEPT);
  }

  /** Sends this hand's signal, unless it has been sent. */
  signal(viewOf: () => SeatView | undefined, send: (text: string, to: Seat) => void): void {
    const view = this.signalOf && viewOf();
    const signal = view && this.signalOf?.(view);
    if (!signal || signal.hand === this.#signalledHand) return;
    this.#signalledHand = signal.hand;
    for (const to of signal.to) send(signal.text, to);
  }
}
