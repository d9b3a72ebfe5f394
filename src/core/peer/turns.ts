import { isDeepStrictEqual } from 'node:util';
import type { Reason } from '../reasons.js';
import type { Act, Seat } from '../table/game.js';
import type { Message, Table } from '../table/index.js';
import type { PeerEvent } from './events.js';

interface Turn {
  number: number;
  step: number;
  moves: readonly Act[];
  chosen?: Act;
}

/** The questions put to this node's player, and the answers that wait for the token. */
export class Turns {
  readonly #open = new Map<Seat, Turn>();
  #count = 0;

  constructor(
    private readonly self: Seat,
    private readonly table: Table,
    private readonly emit: (event: PeerEvent) => void,
  ) {}

  get pending(): boolean {
    return this.#open.size > 0;
  }

  get answered(): boolean {
    for (const { chosen } of this.#open.values()) if (chosen) return true;
    return false;
  }

  /** Asks for each seat of ours that is to move and has not been asked. */
  offer(): void {
    const { play } = this.table;
    for (const seat of this.#due()) {
      if (this.#open.has(seat)) continue;
      const turn = { number: ++this.#count, step: play.step, moves: play.moves(seat) };
      this.#open.set(seat, turn);
      this.emit({ event: 'turn', turn: turn.number, seat, view: play.snapshot(seat)(), moves: turn.moves });
    }
  }

  /** After every entry. A turn outlives a partner's answer only if it is still the same question. */
  review(counted: Message | undefined): void {
    const { play } = this.table;
    for (const [seat, turn] of this.#open) {
      const due = this.#due().includes(seat);
      if (due && turn.step === play.step) continue;
      const moved = counted?.type === 'move' && counted.seat === seat;
      if (due && !moved && isDeepStrictEqual(play.moves(seat), turn.moves)) turn.step = play.step;
      else {
        this.#open.delete(seat);
        if (!moved) this.emit({ event: 'turn_over', turn: turn.number, seat });
      }
    }
  }

  answer(number: number, move: unknown): Reason | undefined {
    const turn = [...this.#open.values()].find((open) => open.number === number);
    if (turn === undefined) return { code: 'turn_over' };
    if (turn.chosen) return { code: 'turn_answered' };
    turn.chosen = turn.moves.find((legal) => isDeepStrictEqual(legal, move));
    return turn.chosen ? undefined : { code: 'move_not_legal' };
  }

  message(): Message | undefined {
    for (const [seat, { chosen }] of this.#open) if (chosen) return this.table.play.moveMessage(seat, chosen);
    return undefined;
  }

  #due(): Seat[] {
    const { play, playing } = this.table;
    if (!playing || play.wait.kind !== 'move' || play.deal?.spoiled) return [];
    return play.wait.seats.filter((seat) => play.playedBy(seat) === this.self);
  }
}
