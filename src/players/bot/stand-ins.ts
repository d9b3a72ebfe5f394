import type { Seat } from '../../games/game.js';
import type { MakePlayer } from '../player.js';

/** Gives `standIn` the turns of other seats that this node plays, so that `player` never sees their cards. */
export function withStandIns(player: MakePlayer, ownSeat: Seat, standIn: MakePlayer): MakePlayer {
  return (controls) => {
    const own = player(controls);
    const other = standIn(controls);
    return {
      hear(report) {
        const { event } = report;
        const isTurn = event.event === 'turn' || event.event === 'turn_over';
        if (!isTurn || event.seat === ownSeat) own.hear(report);
        if (!isTurn || event.seat !== ownSeat) other.hear(report);
      },
      async close() {
        await Promise.all([own.close(), other.close()]);
      },
    };
  };
}
