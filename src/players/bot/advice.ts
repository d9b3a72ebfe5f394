import type { Seat } from '../../games/game.js';
import type { Move } from '../../games/index.js';
import type { PeerEvent, TurnEvent } from '../../peer/events.js';
import type { MakePlayer } from '../player.js';
import { adviceCode, YOU_DECIDE } from '../words/signals.js';

/** A turn that the person was asked as well. `move` is the bot's answer, once it has one. */
interface SharedTurn {
  turn: TurnEvent;
  move?: unknown;
  /** The person said "you decide". */
  free: boolean;
}

/**
 * Makes `bot` a good partner to `person`. Asked something together, such as a raise, it whispers what it would do and
 * leaves the answer to them. It runs when they run, and answers itself when told "you decide".
 */
export function withAdvice(bot: MakePlayer, person: Seat): MakePlayer {
  return (controls) => {
    let shared: SharedTurn | undefined;
    const answer = (turn: TurnEvent, move: unknown): void => {
      shared = undefined;
      controls.move(turn.turn, move);
    };
    const inner = bot({
      move(turn, move) {
        if (shared?.turn.turn !== turn || shared.free) return controls.move(turn, move);
        const legal = shared.turn.moves.find((one) => JSON.stringify(one) === JSON.stringify(move));
        if (!legal) return controls.move(turn, move);
        shared.move = legal;
        controls.whisper(adviceCode(legal), person);
        return undefined;
      },
      say: (text, to) => controls.say(text, to),
      whisper: (text, to) => controls.whisper(text, to),
      quit: () => controls.quit(),
    });
    return {
      hear(report) {
        const { event } = report;
        if (event.event === 'turn') {
          const together = 'waiting' in event.view && event.view.waiting.includes(person);
          shared = together ? { turn: event, free: false } : undefined;
        } else if (shared && 'seat' in event && event.seat === person) {
          const echo = shared.turn.moves.find((move) => repeats(move, event));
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
function repeats(move: Move, event: PeerEvent): boolean {
  if (event.event === 'run') return move.type === 'run';
  return event.event === 'call' && event.call === 'no quiero' && move.type === 'call' && move.call === event.call;
}
