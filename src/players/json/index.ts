/** A program in a seat, or beside it: events go out as JSON Lines, and each line that comes in answers one turn. */

import type { Readable, Writable } from 'node:stream';
import type { Seat } from '../../games/game.js';
import type { SeatControls, TurnEvent } from '../../peer/events.js';
import type { MakePlayer } from '../player.js';
import { LineReader, MAX_LINE_LENGTH, TOO_LONG } from './line-reader.js';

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
  #lines: LineReader | undefined;
  readonly #seated = new Set<SeatControls>();
  /** Turns as they were printed. One that is over keeps its place, because its answer is still to come. */
  readonly #questions: Question[] = [];
  #answering = false;

  constructor(output: Writable, input?: Readable) {
    this.#output = output;
    this.#input = input;
  }

  /** `node` marks each event with its source, for when several share the output. */
  player(node?: Seat): MakePlayer {
    const write = (event: object): void => {
      this.#output.write(`${JSON.stringify(node === undefined ? event : { ...event, node })}\n`);
    };
    return (controls) => {
      // Not before a seat is taken: open input would keep alive a process whose node could not start.
      this.#lines ??= this.#input && new LineReader(this.#input, () => this.#answer());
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
          if (this.#seated.size === 0) this.#lines?.close();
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
      question.write({ event: 'error', turn: question.turn.turn, message: refusal });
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

function attempt({ turn, controls }: Question, line: string | typeof TOO_LONG): string | undefined {
  if (line === TOO_LONG) return `The line is longer than ${MAX_LINE_LENGTH} characters. Answer with one of "moves".`;
  let move: unknown;
  try {
    move = JSON.parse(line);
  } catch {
    return 'The line is not JSON. Answer with one of "moves", on one line.';
  }
  return controls.move(turn.turn, move);
}
