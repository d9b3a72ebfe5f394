import type { SeatControls } from '../../core/peer/events.js';
import type { MakePlayer, TimedReport } from '../../core/peer/player.js';
import type { Wording } from '../words/game-words.js';
import { isInPlainSight } from '../words/index.js';
import { type Pages, WebSeat } from './seat.js';

/** Every node counts its turns from 1, so a page knows the guest's by their negative numbers. */
export function isGuestTurn(turn: number): boolean {
  return turn < 0;
}

/** A second seat on another seat's pages. They hear the game from that one, and from this one only its turns. */
export function guestSeat(
  catalog: readonly Wording[],
  controls: SeatControls,
  pages: Pages,
  bot: MakePlayer | undefined,
  held: boolean,
): WebSeat {
  const show = (report: TimedReport): void => {
    const { event } = report;
    if (event.event === 'turn_over' || (event.event === 'turn' && isInPlainSight(catalog, event.view.game))) {
      pages.show({ event: { ...event, turn: -event.turn }, view: () => undefined, dueAt: report.dueAt });
    }
  };
  return new WebSeat(controls, { ...pages, show }, bot, held);
}
