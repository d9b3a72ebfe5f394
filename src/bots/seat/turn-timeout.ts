import type { Report, SeatControls } from '../../core/peer/events.js';
import type { MakePlayer } from '../../core/peer/player.js';

/**
 * Races `player` against `substitute`, a bot whose pace is `limitMs`. The player is told when each turn is due,
 * and whichever is beaten to one hears that it is over.
 */
export function withTurnTimeout(
  player: MakePlayer,
  limitMs: number,
  substitute: (paceMs: number) => MakePlayer,
): MakePlayer {
  return (controls) => {
    const asked = new Map<number, Report>();
    const racing = (tellLoser: (report: Report) => void): SeatControls => ({
      ...controls,
      move(turn, move) {
        const question = asked.get(turn);
        if (question?.event.event !== 'turn') return controls.move(turn, move);
        const { seat } = question.event;
        const refusal = controls.move(turn, move);
        if (refusal !== undefined) return refusal;
        asked.delete(turn);
        tellLoser({ event: { event: 'turn_over', turn, seat }, view: () => view() });
        return undefined;
      },
    });
    let view: Report['view'] = () => undefined;
    const bot = substitute(limitMs)(racing((report) => own.hear(report)));
    const own = player(racing((report) => bot.hear(report)));
    return {
      hear(report) {
        const { event } = report;
        view = () => report.view();
        if (event.event === 'turn') asked.set(event.turn, report);
        if (event.event === 'turn_over') asked.delete(event.turn);
        bot.hear(report);
        own.hear(event.event === 'turn' ? { ...report, dueAt: performance.now() + limitMs } : report);
      },
      async close() {
        await Promise.all([own.close(), bot.close()]);
      },
    };
  };
}
