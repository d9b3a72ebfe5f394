import { z } from 'zod';
import { MAX_NODES } from '../../../core/ring/wire/entry.js';
import type { Game, Seat } from '../../../core/table/game.js';

const NAME = 'none';

/** No game at all: nobody is ever to move, so the ring carries only texts, for as long as it is left running. */
export const TEXTS_ONLY: Game<readonly Seat[]> = {
  name: NAME,
  summary: 'no game, only texts',
  seatCounts: Array.from({ length: MAX_NODES - 1 }, (_, at) => at + 2),
  rules: z.strictObject({}),
  start: ({ seats }) => seats,
  need: () => ({ kind: 'move', seats: [] }),
  dealer: (seats) => seats[0] ?? 0,
  playedBy: (seats, seat) => (seats.includes(seat) ? seat : null),
  moves: () => [],
  apply: (seats, input) => ({
    state: seats.filter((seat) => input.kind !== 'leave' || seat !== input.seat),
    events: [],
  }),
  view: (seats, seat) => ({ kind: NAME, game: NAME, seat, seats, dealer: seats[0] ?? 0 }),
};
