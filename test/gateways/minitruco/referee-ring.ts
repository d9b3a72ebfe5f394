import type { PeerEvent } from '../../../src/core/peer/events.js';
import type { MakePlayer } from '../../../src/core/peer/player.js';
import { seededRandom } from '../../../src/core/random.js';
import type { Card, Game } from '../../../src/core/table/game.js';
import { Referee } from '../../../src/core/table/referee.js';
import { findGame } from '../../../src/games/catalog.js';

interface Table {
  game: string;
  rules: string[];
  players: readonly MakePlayer[];
  dealer: number;
  signal: AbortSignal;
}

/**
 * Plays a table with no ring, where a test must choose the cards, which nobody can on a real one.
 * `decks` are dealt first, seat by seat and then the vira, and shuffled ones after them.
 */
export function refereeRing(decks: Card[][] = []) {
  return async ({ game: name, rules, players: makers, dealer, signal }: Table) => {
    const game = findGame(name) as Game;
    const seats = [...makers.keys()];
    const given = Object.fromEntries(
      rules.map((rule) => rule.split('=')).map(([key, text]) => [key, JSON.parse(text)]),
    );
    const setup = { seats, dealer, rules: game.rules.parse(given) };
    const random = seededRandom(1);
    const referee = new Referee(game, setup, random, (deck) => decks.shift() ?? random.shuffled(deck));
    const open = new Map<number, number>();
    const answers = new Map<number, unknown>();
    let turns = 0;
    let wake = () => {};
    signal.addEventListener('abort', () => wake());
    const players = makers.map((make, seat) =>
      make({
        move(turn, move) {
          if (open.get(seat) !== turn || answers.has(seat)) return 'That turn is over.';
          answers.set(seat, move);
          wake();
          return undefined;
        },
        say: () => undefined,
        whisper: () => undefined,
        quit() {
          answers.set(seat, 'quit');
          wake();
        },
      }),
    );
    const tell = (seat: number, event: PeerEvent) => {
      const view = referee.view(seat);
      players[seat].hear({ event, view: () => view });
    };
    const tellEvents = () => {
      for (const event of referee.events.splice(0)) for (const seat of seats) tell(seat, event);
    };

    await Promise.resolve();
    const settings = { ...setup, game: name, dealing: 'dealer', seats: seats.map((id) => ({ id, name: `p${id}` })) };
    for (const seat of seats) tell(seat, { event: 'start', seat, gameId: 'test', settings, resumed: false });
    while (!signal.aborted) {
      const need = referee.need();
      if (need.kind === 'over') {
        for (const seat of seats) tell(seat, { event: 'game_over', winners: [...need.winners], digest: '' });
        break;
      }
      if (need.kind !== 'move') {
        referee.step();
        for (const seat of need.kind === 'deal' ? seats : []) {
          tell(seat, { event: 'hand', cards: referee.view(seat).hand.map(({ card }) => card) });
        }
        tellEvents();
        continue;
      }
      for (const seat of need.seats.filter((one) => !open.has(one))) {
        open.set(seat, ++turns);
        tell(seat, { event: 'turn', turn: turns, seat, view: referee.view(seat), moves: referee.moves(seat) });
      }
      if (answers.size === 0) await new Promise<void>((resolve) => (wake = resolve));
      const [[mover, move] = []] = answers;
      if (mover === undefined) continue;
      answers.delete(mover);
      open.delete(mover);
      if (move === 'quit') referee.leave(mover);
      else referee.move(mover, move);
      tellEvents();
      // Only a run leaves the partner with the same question.
      for (const [seat, turn] of move.type === 'run' ? [] : open) {
        open.delete(seat);
        answers.delete(seat);
        tell(seat, { event: 'turn_over', turn, seat });
      }
    }
    await Promise.all(players.map((player) => player.close()));
  };
}
