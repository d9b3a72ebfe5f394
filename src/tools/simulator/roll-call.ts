import { z } from 'zod';
import { MAX_NODES } from '../../core/ring/wire/entry.js';
import type { Game, Seat } from '../../core/table/game.js';

interface RollCall {
  seats: readonly Seat[];
  present: readonly Seat[];
  /** Who is still to answer, in order. */
  calls: readonly Seat[];
}

const ROUNDS = 2;

/** The least of games, for rings larger than any table: each seat answers in turn, twice, and all who stayed win. */
export const ROLL_CALL: Game<RollCall> = {
  name: 'roll-call',
  summary: 'each seat answers in turn',
  seatCounts: Array.from({ length: MAX_NODES - 1 }, (_, at) => at + 2),
  rules: z.strictObject({}),
  start: ({ seats }) => ({ seats, present: seats, calls: Array.from({ length: ROUNDS }, () => seats).flat() }),
  need: ({ present, calls }) =>
    calls.length > 0 && present.length > 1
      ? { kind: 'move', seats: calls.slice(0, 1) }
      : { kind: 'over', winners: present },
  dealer: ({ present }) => present[0] ?? 0,
  playedBy: ({ present }, seat) => (present.includes(seat) ? seat : null),
  moves: ({ calls }, seat) => (calls[0] === seat ? [{ type: 'here' }] : []),
  apply(state, input) {
    if (input.kind !== 'leave') return { state: { ...state, calls: state.calls.slice(1) }, events: [] };
    const { seat, reason } = input;
    const stay = (seats: readonly Seat[]): Seat[] => seats.filter((other) => other !== seat);
    const eliminated = { event: 'eliminated', seat, reason };
    return { state: { ...state, present: stay(state.present), calls: stay(state.calls) }, events: [eliminated] };
  },
  view: ({ seats, present }, seat) => ({ kind: 'roll-call', game: 'roll-call', seat, seats, dealer: present[0] ?? 0 }),
};
