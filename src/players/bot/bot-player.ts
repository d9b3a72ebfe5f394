import type { Move, View } from '../../games/index.js';
import type { Random } from '../../games/random.js';
import type { TurnEvent } from '../../peer/events.js';
import type { MakePlayer } from '../player.js';

/** A `Bot`, or one that takes its time, such as another program. */
export type Decide = (view: View, moves: readonly Move[], random: Random) => Move | Promise<Move>;

export interface BotOptions {
  decide: Decide;
  random: Random;
  /** The pause before deciding. At 0, a move that is no promise catches the token in hand. */
  paceMs: number;
  /** The bot threw or chose an illegal move. The first legal one was played, so that the table does not wait. */
  onFault(reason: string): void;
}

export function botPlayer({ decide, random, paceMs, onFault }: BotOptions): MakePlayer {
  return (controls) => {
    const open = new Map<TurnEvent, NodeJS.Timeout | undefined>();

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

    function play(turn: TurnEvent, move: Move): void {
      if (!open.delete(turn)) return;
      const refusal = controls.move(turn.turn, move);
      if (refusal !== undefined) fallBack(turn, refusal);
    }

    function answer(turn: TurnEvent): void {
      const failed = (error: unknown): void => {
        if (open.delete(turn)) fallBack(turn, error);
      };
      try {
        const move = decide(turn.view, turn.moves, random);
        if (move instanceof Promise) move.then((chosen) => play(turn, chosen), failed);
        else play(turn, move);
      } catch (error) {
        failed(error);
      }
    }

    return {
      hear({ event }) {
        if (event.event === 'start') forget(() => true);
        if (event.event === 'turn_over') forget(({ turn }) => turn === event.turn);
        if (event.event !== 'turn') return;
        open.set(event, paceMs > 0 ? setTimeout(answer, paceMs, event) : undefined);
        if (paceMs === 0) answer(event);
      },
      async close() {
        forget(() => true);
      },
    };
  };
}
