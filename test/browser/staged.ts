/** A page at a chosen moment of a game, with a referee in place of a ring. */

import { onTestFinished, vi } from 'vitest';
import { findGame, type Move, type View } from '../../src/games/index.js';
import { seededRandom } from '../../src/games/random.js';
import { Referee } from '../../src/games/referee.js';
import type { PeerEvent } from '../../src/peer/events.js';
import { openWebTable } from '../../src/players/web/index.js';
import { NAMES } from '../e2e/harness.js';

/** Plays seeded games at random until seat 0 is to move in a position that `fits`. */
function find(name: string, ids: number[], fits: (view: View, moves: readonly Move[]) => boolean) {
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

export async function stage(game: string, count: number, fits: Parameters<typeof find>[2] = () => true, names = NAMES) {
  const seats = names.slice(0, count).map((name, id) => ({ id, name }));
  const ids = seats.map(({ id }) => id);
  const { view, moves } = find(game, ids, fits);
  const table = await openWebTable({ port: 0, seats });
  onTestFinished(() => table.close());
  const controls = { move: vi.fn(), say: vi.fn(), whisper: vi.fn(), quit: vi.fn() };
  const player = table.player()(controls);
  const hear = (event: PeerEvent) => player.hear({ event, view: () => view });
  const ask = (turn: number) => hear({ event: 'turn', turn, seat: 0, view, moves });
  hear({ event: 'ring', members: ids, epoch: '1.0' });
  ask(1);
  return { table, controls, view, moves, hear, ask };
}
