import type { PeerEvent, TurnEvent } from '../../core/peer/events.js';
import type { MakePlayer } from '../../core/peer/player.js';
import type { Act, Seat } from '../../core/table/game.js';
import { adviceCode, RAISE, YOU_DECIDE } from '../../ui/words/signals.js';
import { wordOf } from './rules/teams.js';

/** A turn that the person was asked as well. `move` is the bot's answer, once it has one. */
interface SharedTurn {
  turn: TurnEvent;
  move?: unknown;
  /** The person said "you decide". */
  free: boolean;
}

/**
 * Makes `bot` a good partner to `person`. Asked something together, such as a raise, it whispers what it would do and
 * leaves the answer to them. It runs when they run, answers itself when told "you decide", and raises when told to.
 */
export function withAdvice(bot: MakePlayer, person: Seat): MakePlayer {
  return (controls) => {
    let shared: SharedTurn | undefined;
    const answer = (turn: TurnEvent, move: unknown): void => {
      shared = undefined;
      controls.move(turn.turn, move);
    };
    const inner = bot({
      ...controls,
      move(turn, move) {
        if (shared?.turn.turn !== turn || shared.free) return controls.move(turn, move);
        const legal = shared.turn.moves.find((one) => JSON.stringify(one) === JSON.stringify(move));
        if (!legal) return controls.move(turn, move);
        shared.move = legal;
        controls.whisper(adviceCode(wordOf(legal)), person);
        return undefined;
      },
    });
    return {
      hear(report) {
        const { event } = report;
        if (event.event === 'turn') {
          const together =
            'waiting' in event.view && Array.isArray(event.view.waiting) && event.view.waiting.includes(person);
          shared = together ? { turn: event, free: false } : undefined;
        } else if (shared && 'seat' in event && event.seat === person) {
          const echo = shared.turn.moves.find((move) => repeats(move, event)) ?? ordered(shared.turn.moves, event);
          shared.free ||= event.event === 'chat' && event.private && event.text === YOU_DECIDE;
          const { turn, move, free } = shared;
          if (echo) inner.hear({ ...report, event: { event: 'turn_over', turn: turn.turn, seat: turn.seat } });
          if (echo || (free && move)) answer(turn, echo ?? move);
        }
        inner.hear(report);
      },
      close: () => inner.close(),
    };
  };
}

/** One partner's yes binds both, but a refusal must be said by each. */
function repeats(move: Act, event: PeerEvent): boolean {
  return ['run', 'no quiero'].includes(wordOf(event)) && wordOf(move) === wordOf(event);
}

/** Told "Raise!" about an open question, the bot raises back, or stays in where it may not. */
function ordered(moves: readonly Act[], event: PeerEvent): Act | undefined {
  if (event.event !== 'chat' || !event.private || event.text !== RAISE) return undefined;
  const boldest = ['raise', 'retruco', 'vale 4', 'accept', 'quiero'];
  return boldest.flatMap((word) => moves.filter((move) => wordOf(move) === word))[0];
}
