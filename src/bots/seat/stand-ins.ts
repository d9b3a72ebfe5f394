import type { Report } from '../../core/peer/events.js';
import type { MakePlayer } from '../../core/peer/player.js';
import type { Seat } from '../../core/table/game.js';

/** Gives `standIn` the turns of other seats that this node plays, so that `player` never sees their cards. */
export function withStandIns(player: MakePlayer, ownSeat: Seat, standIn: MakePlayer): MakePlayer {
  return (controls) => {
    const own = player(controls);
    let standingFor = ownSeat;
    let latest: Report | undefined;
    const other = standIn({
      ...controls,
      // The ring takes no message from a node to itself, so its advice goes straight to the player.
      whisper(text, to) {
        if (to !== ownSeat) return controls.whisper(text, to);
        own.hear({ event: { event: 'chat', seat: standingFor, to, text, private: true }, view: () => latest?.view() });
        return undefined;
      },
    });
    return {
      hear(report) {
        const { event } = report;
        const isTurn = event.event === 'turn' || event.event === 'turn_over';
        if (isTurn && event.seat !== ownSeat) standingFor = event.seat;
        if (!isTurn) latest = report;
        if (!isTurn || event.seat === ownSeat) own.hear(report);
        if (!isTurn || event.seat !== ownSeat) other.hear(report);
      },
      async close() {
        await Promise.all([own.close(), other.close()]);
      },
    };
  };
}
