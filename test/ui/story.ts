/** Games with no ring, told to a player as its node would tell them. */

import { vi } from 'vitest';
import type { PeerEvent, Report, TurnEvent } from '../../src/core/peer/events.js';
import { seededRandom } from '../../src/core/random.js';
import type { Act } from '../../src/core/table/game.js';
import { Referee } from '../../src/core/table/referee.js';
import { CATALOG, findGame } from '../../src/games/catalog.js';
import { entryFor } from '../../src/ui/words/index.js';

export const SEATS = ['Ana', 'Bia', 'Caio', 'Davi', 'Eva', 'Fábio', 'Gil', 'Hugo'].map((name, id) => ({ id, name }));

export interface Table {
  game: string;
  players: number;
  rules?: object;
  seed?: number;
  /** The viewer. */
  seat?: number;
}

/** One table of each family, at its most crowded, and the modes that add events. */
export const TABLES: Table[] = [
  { game: 'fodinha', players: 8, rules: { lives: 3 } },
  { game: 'fodinha-classic', players: 4, rules: { lives: 4 } },
  { game: 'fodinha-classic', players: 2, rules: { lives: 1, maxCards: 26 } },
  { game: 'truco-paulista', players: 4, rules: { target: 4 } },
  { game: 'truco-ufmg', players: 2 },
  { game: 'truco-argentino', players: 6, rules: { flor: true } },
  { game: 'pandemic-chess', players: 2 },
];

/** Random play, from `start` to `game_over`. */
export function* story({ game: name, players, rules = {}, seed = 1, seat = 0 }: Table): Generator<Report> {
  const game = findGame(name);
  if (!game) throw new Error(`no game ${name}`);
  const random = seededRandom(seed);
  const seats = SEATS.slice(0, players);
  const referee = new Referee(
    game,
    { seats: seats.map(({ id }) => id), dealer: 0, rules: game.rules.parse(rules) },
    random,
  );
  const report = (event: PeerEvent): Report => {
    const view = referee.view(seat);
    return { event, view: () => view };
  };
  const settings = { game: name, rules: {}, dealing: 'fair' as const, seats, dealer: 0 };
  yield report({ event: 'start', seat, gameId: '00', settings, resumed: false });
  yield report({ event: 'ring', members: seats.map(({ id }) => id), epoch: '1.0' });
  for (let turn = 1; ; ) {
    const need = referee.need();
    if (need.kind === 'over') return yield report({ event: 'game_over', winners: [...need.winners], digest: '00' });
    if (need.kind === 'deal') yield report({ event: 'shuffle', dealer: referee.view(seat).dealer });
    if (need.kind === 'move') {
      const mover = need.seats.includes(seat) ? seat : random.pick(need.seats);
      const moves = referee.moves(mover);
      if (mover === seat) yield report({ event: 'turn', turn: turn++, seat, view: referee.view(seat), moves });
      referee.move(mover, random.pick(moves));
    } else referee.step();
    if (need.kind === 'deal') yield report({ event: 'hand', cards: [] });
    for (const event of referee.events.splice(0)) yield report(event);
  }
}

/** The first story, of several seeds, that reaches a turn that `fits`: its start, and that turn. */
export function turnWhere(table: Table, fits: (turn: TurnEvent) => boolean = () => true) {
  for (let seed = 1; seed < 200; seed++) {
    let start: Report | undefined;
    for (const report of story({ ...table, seed })) {
      start ??= report;
      if (report.event.event === 'turn' && fits(report.event)) return { start, report, turn: report.event };
    }
  }
  throw new Error('no such turn came');
}

/** A story whose viewer is out long before the end. */
export function earlyExit() {
  for (let seed = 1; ; seed++) {
    const reports = [...story({ game: 'fodinha', players: 8, rules: { lives: 3 }, seed })];
    if (reports.slice(0, -40).some(({ event }) => event.event === 'eliminated' && event.seat === 0)) return reports;
  }
}

export const offers = (type: Act['type']) => (turn: TurnEvent) => turn.moves.some((move) => move.type === type);

export const news = (event: PeerEvent): Report => ({ event, view: () => undefined });

export function fakeControls() {
  return { move: vi.fn(), say: vi.fn(), whisper: vi.fn(), quit: vi.fn() };
}

export const gameWords = (view, voice) => entryFor(CATALOG, view).words(view, voice);
