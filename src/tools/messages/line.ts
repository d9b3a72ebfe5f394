/**
 * The message log: a game as the ring sees it. chronicle.ts turns the table's steps into lines, live.ts does so for a
 * running node, and tools/report for journals. docs/messages.md explains what they show.
 */

import type { Seat } from '../../core/table/game.js';
import { textWidth } from '../../ui/terminal/unicode.js';
import { inert, type NamedSeat, type Voice } from '../../ui/words/voice.js';

export interface Line {
  /**
   * `message`: an entry of the log. `step`: one that is folded away, such as a step of a fair deal. `remark`: what
   * follows from entries, and is not sent. `notice`: what one node noticed. `hop`: a message on one link.
   */
  kind: 'message' | 'step' | 'remark' | 'notice' | 'hop';
  /** Unix milliseconds. A journal of the first release has none. */
  at: number | undefined;
  /** The entry's index in the log. */
  number?: number;
  seat: Seat;
  /** Where each node tells only its own part, this one tells the line. */
  teller: Seat;
  type: string;
  text: string;
}

const TYPE_WIDTH = 'end_shuffle'.length;

/** The time of day, which is the same for all the processes of a machine. */
export function clockTime(at: number): string {
  const date = new Date(at);
  return `${date.toTimeString().slice(0, 8)}.${String(date.getMilliseconds()).padStart(3, '0')}`;
}

/** Lays lines out in columns. An entry is told once it is delivered, so its time may have to wait for a later line's. */
export function lineFormatter(seats: readonly NamedSeat[], { name }: Voice): (line: Line) => string {
  const width = Math.max(...seats.map(({ id }) => textWidth(name(id))));
  let latest = 0;
  return ({ at, number, seat, type, text }) => {
    latest = Math.max(latest, at ?? 0);
    const time = at === undefined ? '--:--:--.---' : clockTime(latest);
    const sender = name(seat) + ' '.repeat(Math.max(width - textWidth(name(seat)), 0));
    const index = number === undefined ? '' : `#${number}`;
    return inert(`${time} ${index.padStart(4)}  ${sender}  ${type.padEnd(TYPE_WIDTH)}  ${text}`.trimEnd());
  };
}

export const ringText = (members: readonly Seat[], { name }: Voice): string => members.map(name).join(' → ');
