/** A program in a seat, or beside it: events go out as JSON Lines, and each line that comes in answers one turn. */

import type { Readable, Writable } from 'node:stream';
import { parseJson } from '../../core/attempt.js';
import type { SeatControls, TurnEvent } from '../../core/peer/events.js';
import type { MakePlayer } from '../../core/peer/player.js';
import { explain, type Reason } from '../../core/reasons.js';
import type { Seat } from '../../core/table/game.js';
import { MAX_LINE_LENGTH, PacedLineReader, TOO_LONG } from '../../node/line-reader.js';

interface Question {
  readonly turn: TurnEvent;
  readonly controls: SeatControls;
  readonly write: (event: object) => void;
  over: boolean;
}

/** One pair of streams, which several seats of a process may share. Without `input` it only tells. */
export class JsonLines {
  readonly #output: Writable;
  readonly #input: Readable | undefined;
  #lines: PacedLineReader | undefined;
  readonly #seated = new Set<SeatControls>();
  /** Turns as they were printed. One that is over keeps its place, because its answer is still to come. */
  readonly #questions: Question[] = [];
  #answering = false;

  /** If `lasting`, it reads on from one game to the next, until it is closed. */
  constructor(
    output: Writable,
    input?: Readable,
    private readonly lasting = false,
  ) {
    this.#output = output;
    this.#input = input;
  }

  write(event: object): void {
    this.#output.write(`${JSON.stringify(event)}\n`);
  }

  close(): void {
    this.#lines?.close();
  }

  /** `node` marks each event with its source, for when several share the output. */
  player(node?: Seat): MakePlayer {
    const write = (event: object): void => this.write(node === undefined ? event : { ...event, node });
    return (controls) => {
      // Not before a seat is taken: open input would keep alive a process whose node could not start.
      this.#lines ??= this.#input && new PacedLineReader(this.#input, this.#output, () => this.#answer());
      this.#seated.add(controls);
      const end = (turn?: number): void => {
        for (const question of this.#questions) {
          if (question.controls === controls && (turn ?? question.turn.turn) === question.turn.turn)
            question.over = true;
        }
      };
      return {
        hear: ({ event }) => {
          write(event);
          if (!this.#lines) return;
          if (event.event === 'start') end();
          if (event.event === 'turn_over') end(event.turn);
          if (event.event === 'turn') this.#questions.push({ turn: event, controls, write, over: false });
          this.#answer();
        },
        close: async () => {
          end();
          this.#seated.delete(controls);
          if (this.#seated.size === 0 && !this.lasting) this.close();
        },
      };
    };
  }

  #answer(): void {
    // A move may bring the next turn before it returns.
    if (!this.#lines || this.#answering) return;
    this.#answering = true;
    for (let question = this.#questions[0]; question; question = this.#questions[0]) {
      const line = this.#lines.take();
      if (line === undefined) break;
      this.#questions.shift();
      const refusal = question.over ? undefined : attempt(question, line);
      if (refusal === undefined) continue;
      question.write({ event: 'error', turn: question.turn.turn, message: explain(refusal).en, cause: refusal });
      question.write(question.turn);
      this.#questions.push(question);
    }
    this.#answering = false;
    if (!this.#lines.exhausted) return;
    for (const controls of this.#seated) {
      this.#seated.delete(controls);
      controls.quit();
    }
  }
}

function attempt({ turn, controls }: Question, line: string | typeof TOO_LONG): Reason | undefined {
  if (line === TOO_LONG) return { code: 'line_too_long', max: MAX_LINE_LENGTH };
  const move = parseJson(line);
  return move === undefined ? { code: 'line_not_json' } : controls.move(turn.turn, move);
}
