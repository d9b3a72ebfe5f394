/** A page at a chosen moment of a game, with a referee in place of a ring. */

import { onTestFinished, vi } from 'vitest';
import type { PeerEvent } from '../../src/core/peer/events.js';
import { seededRandom } from '../../src/core/random.js';
import type { Act, SeatView } from '../../src/core/table/game.js';
import { Referee } from '../../src/core/table/referee.js';
import { CATALOG, findGame } from '../../src/games/catalog.js';
import { openWebTable } from '../../src/ui/web/index.js';
import { NAMES } from '../e2e/harness.js';

/** Plays seeded games at random until seat 0 is to move in a position that `fits`. */
function find(name: string, ids: number[], fits: (view: SeatView, moves: readonly Act[]) => boolean) {
  const game = findGame(name);
  for (let seed = 0; game && seed < 500; seed++) {
    const random = seededRandom(seed);
    const referee = new Referee(game, { seats: ids, dealer: 0, rules: game.rules.parse({}) }, random);
    for (let need = referee.settle(); need.kind === 'move'; need = referee.settle()) {
      const [view, moves] = [referee.view(0), referee.moves(0)];
      if (need.seats.includes(0) && fits(view, moves)) return { view, moves };
      const seat = random.pick(need.seats);
      referee.move(seat, random.pick(referee.moves(seat)));
    }
  }
  throw new Error(`No game of ${name} reaches that position.`);
}

/** A table whose first seat the test speaks for. */
export async function openTable(count: number, names = NAMES) {
  const seats = names.slice(0, count).map((name, id) => ({ id, name }));
  const table = await openWebTable({ catalog: CATALOG, page: 'games/page', port: 0, seats });
  onTestFinished(() => table.close());
  const controls = { move: vi.fn(), say: vi.fn(), whisper: vi.fn(), quit: vi.fn() };
  return { table, controls, player: table.player()(controls), ids: seats.map(({ id }) => id) };
}

export async function stage(game: string, count: number, fits: Parameters<typeof find>[2] = () => true, names = NAMES) {
  const { table, controls, player, ids } = await openTable(count, names);
  const { view, moves } = find(game, ids, fits);
  const hear = (event: PeerEvent) => player.hear({ event, view: () => view });
  const ask = (turn: number) => hear({ event: 'turn', turn, seat: 0, view, moves });
  hear({ event: 'ring', members: ids, epoch: '1.0' });
  ask(1);
  return { table, controls, view, moves, hear, ask };
}
