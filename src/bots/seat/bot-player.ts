import type { TurnEvent } from '../../core/peer/events.js';
import type { MakePlayer } from '../../core/peer/player.js';
import type { Random } from '../../core/random.js';
import { explain } from '../../core/reasons.js';
import type { Act, Seat } from '../../core/table/game.js';
import type { Bot } from '../bot.js';
import { type SignalOf, Whispers } from '../whispers.js';

/** A `Bot`, or one that takes its time, such as another program. */
export type Decide = (...question: Parameters<Bot>) => Act | Promise<Act>;

export interface BotOptions {
  decide: Decide;
  random: Random;
  /** Given only to the seat's own bot, since one that steps in must not tell of a person's cards. */
  signalOf?: SignalOf | undefined;
  /** The pause before deciding. At 0, a move that is no promise catches the token in hand. */
  paceMs: number;
  /** The people for whom it pauses. Once all of them are out it does not, so that they need not wait for the result. */
  pausesFor?: readonly Seat[] | undefined;
  /** The bot threw or chose an illegal move. The first legal one was played, so that the table does not wait. */
  onFault(reason: string): void;
}

export function botPlayer({ decide, random, signalOf, paceMs, pausesFor = [], onFault }: BotOptions): MakePlayer {
  return (controls) => {
    const open = new Map<TurnEvent, NodeJS.Timeout | undefined>();
    const whispers = new Whispers(signalOf);
    const out = new Set<Seat>();

    function forget(which: (turn: TurnEvent) => boolean): void {
      for (const [turn, timer] of open) {
        if (!which(turn)) continue;
        clearTimeout(timer);
        open.delete(turn);
      }
    }

    function fallBack(turn: TurnEvent, reason: unknown): void {
      // If that is refused too, the turn is gone and the bot is not to blame.
      if (controls.move(turn.turn, turn.moves[0]) !== undefined) return;
      onFault(reason instanceof Error ? reason.message : String(reason));
    }

    function play(turn: TurnEvent, move: Act): void {
      if (!open.delete(turn)) return;
      const refusal = controls.move(turn.turn, move);
      if (refusal !== undefined) fallBack(turn, explain(refusal).en);
    }

    function answer(turn: TurnEvent): void {
      const failed = (error: unknown): void => {
        if (open.delete(turn)) fallBack(turn, error);
      };
      try {
        const heard = whispers.heard.filter(({ view }) => view.seat === turn.seat);
        const move = decide(turn.view, turn.moves, random, heard);
        if (move instanceof Promise) move.then((chosen) => play(turn, chosen), failed);
        else play(turn, move);
      } catch (error) {
        failed(error);
      }
    }

    return {
      hear(report) {
        const { event } = report;
        if (event.event === 'chat' && event.private) {
          const view = report.view();
          if (view && event.to === view.seat) whispers.hear({ seat: event.seat, text: event.text, view });
        }
        whispers.signal(
          () => report.view(),
          (text, to) => controls.whisper(text, to),
        );
        if (event.event === 'start') forget(() => true);
        if (event.event === 'turn_over') forget(({ turn }) => turn === event.turn);
        if (event.event === 'eliminated' && event.reason === 'lives') out.add(event.seat);
        if (event.event !== 'turn') return;
        const pauseMs = pausesFor.length > 0 && pausesFor.every((seat) => out.has(seat)) ? 0 : paceMs;
        open.set(event, pauseMs > 0 ? setTimeout(answer, pauseMs, event) : undefined);
        if (pauseMs === 0) answer(event);
      },
      async close() {
        forget(() => true);
      },
    };
  };
}
