import { isDeepStrictEqual } from 'node:util';
import type { Random } from '../random.js';
import type { Act, Card, Game, Happening, Input, Known, Need, Seat, SeatView, Setup, Slot } from './game.js';

/** Orders a deck by slot. It need only reach the last dealt slot. */
export type Shuffle = (deck: readonly Card[]) => readonly Card[];

/** Runs any game in one process, with no ring and no cryptography: it holds the deck and knows who reads what. */
export class Referee<State, Move extends Act, View extends SeatView, Event extends Happening, Rules> {
  state: State;
  /** Everything that has happened, in order. */
  readonly events: Event[] = [];
  #dealt: { card: Card; readers: Set<Seat> }[] = [];

  constructor(
    readonly game: Game<State, Move, View, Event, Rules>,
    private readonly setup: Setup<Rules>,
    private readonly random: Random,
    private readonly shuffle: Shuffle = (deck) => random.shuffled(deck),
  ) {
    this.state = game.start(setup);
  }

  need(): Need {
    return this.game.need(this.state);
  }

  known(seat: Seat): Known {
    const known = new Map<Slot, Card>();
    for (const [slot, { card, readers }] of this.#dealt.entries()) if (readers.has(seat)) known.set(slot, card);
    return known;
  }

  view(seat: Seat): View {
    return this.game.view(this.state, seat, this.known(seat));
  }

  moves(seat: Seat): readonly Move[] {
    return this.game.moves(this.state, seat, this.known(seat));
  }

  /** Answers one need that takes no player. False if a seat must move or the game has ended. */
  step(): boolean {
    const input = this.#answer(this.need());
    if (input) this.#apply(input);
    return input !== null;
  }

  /** Steps until a seat must move or the game has ended, and returns that need. */
  settle(): Need {
    while (this.step());
    return this.need();
  }

  /** Applies one move and nothing after it. Like a node, it checks the move without the seat's cards. */
  move(seat: Seat, move: Move): void {
    if (!this.game.moves(this.state, seat).some((legal) => isDeepStrictEqual(legal, move))) {
      throw new Error(`seat ${seat} may not make the move ${JSON.stringify(move)}`);
    }
    this.#apply({ kind: 'move', seat, move });
  }

  leave(seat: Seat, reason: 'left' | 'absent' = 'left'): void {
    this.#apply({ kind: 'leave', seat, reason });
  }

  /** Plays to the end and returns the winners. Where several seats may move, a random one does. */
  playOut(choose: (view: View, moves: readonly Move[], random: Random) => Move): readonly Seat[] {
    let need = this.settle();
    while (need.kind === 'move') {
      const seat = this.random.pick(need.seats);
      this.move(seat, choose(this.view(seat), this.moves(seat), this.random));
      need = this.settle();
    }
    if (need.kind !== 'over') throw new Error(`the game stopped at ${JSON.stringify(need)}`);
    return need.winners;
  }

  #answer(need: Need): Input<Move> | null {
    switch (need.kind) {
      case 'deal': {
        const cards = this.shuffle(need.deck).slice(0, need.readers.length);
        if (cards.length < need.readers.length) throw new Error(`the deal takes ${need.readers.length} cards`);
        this.#dealt = cards.map((card, slot) => ({ card, readers: new Set(need.readers[slot]) }));
        return { kind: 'dealt' };
      }
      case 'show':
        for (const { slot, to } of need.shows) this.#reveal(slot, to);
        return { kind: 'shown' };
      case 'open':
        return {
          kind: 'opened',
          cards: new Map(need.slots.map((slot) => [slot, this.#reveal(slot, this.setup.seats)])),
        };
      case 'draw':
        return { kind: 'drawn', values: need.bounds.map((bound) => this.random.below(bound)) };
      case 'announce':
        return { kind: 'announced' };
      case 'move':
      case 'cheat':
      case 'over':
        return null;
    }
  }

  #reveal(slot: Slot, to: readonly Seat[]): Card {
    const dealt = this.#dealt[slot];
    if (!dealt) throw new Error(`slot ${slot} was not dealt`);
    for (const seat of to) dealt.readers.add(seat);
    return dealt.card;
  }

  #apply(input: Input<Move>): void {
    const { state, events } = this.game.apply(this.state, input);
    this.state = state;
    this.events.push(...events);
  }
}
