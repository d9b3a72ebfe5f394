import type { PeerEvent, SeatControls, TurnEvent } from '../../core/peer/events.js';
import type { MakePlayer } from '../../core/peer/player.js';
import type { Act, Seat, SeatView } from '../../core/table/game.js';
import { adviceCode, isAdvice, RAISE, YOU_DECIDE } from '../../ui/words/signals.js';
import { wordOf } from './rules/teams.js';

/** A turn that the person was asked as well. `move` is the bot's answer, once it has one. */
interface SharedTurn {
  turn: TurnEvent;
  move?: unknown;
  /** The person will not answer it. */
  free: boolean;
}

interface TeamView extends SeatView {
  readonly waiting?: readonly Seat[];
  readonly playedBy?: Readonly<Record<Seat, Seat | null>>;
}

/**
 * Makes `bot` a good partner to `person`. Asked something together, such as a raise, it whispers what it would do and
 * leaves the answer to them. It runs when they run, answers itself when told "you decide", and raises when told to.
 */
export function withAdvice(bot: MakePlayer, person: Seat): MakePlayer {
  return (controls) => {
    /** By number. A bot that stands in for two seats has two at once. */
    const shared = new Map<number, SharedTurn>();
    const answer: SeatControls['move'] = (turn, move) => {
      shared.delete(turn);
      return controls.move(turn, move);
    };
    const inner = bot({
      ...controls,
      move(turn, move) {
        const open = shared.get(turn);
        const legal = open?.turn.moves.find((one) => JSON.stringify(one) === JSON.stringify(move));
        if (!open || !legal) return controls.move(turn, move);
        if (open.free) return answer(turn, move);
        open.move = legal;
        controls.whisper(adviceCode(wordOf(legal)), person);
        return undefined;
      },
    });
    return {
      hear(report) {
        const { event } = report;
        if (event.event === 'start') shared.clear();
        else if (event.event === 'turn_over') shared.delete(event.turn);
        else if (event.event === 'turn') {
          if (isAsked(person, event.view)) shared.set(event.turn, { turn: event, free: false });
        } else if ('seat' in event && event.seat === person) {
          for (const open of shared.values()) {
            const { turn, seat, moves } = open.turn;
            const echo = moves.find((move) => repeats(move, event)) ?? ordered(moves, event);
            open.free ||= leavesTheAnswer(event);
            if (echo) inner.hear({ ...report, event: { event: 'turn_over', turn, seat } });
            const chosen = echo ?? (open.free ? open.move : undefined);
            if (chosen) answer(turn, chosen);
          }
        }
        inner.hear(report);
      },
      close: () => inner.close(),
    };
  };
}

/** A seat whose person has gone is asked too, but a stand-in answers for it. */
function isAsked(person: Seat, { waiting, playedBy }: TeamView): boolean {
  return waiting?.includes(person) === true && playedBy?.[person] === person;
}

/** The person has gone, says "you decide", or is a bot that advises this one and so waits too. */
function leavesTheAnswer(event: PeerEvent): boolean {
  if (event.event !== 'chat') return event.event === 'eliminated';
  return event.private && (event.text === YOU_DECIDE || isAdvice(event.text));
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
