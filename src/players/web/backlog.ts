import type { PeerEvent, Report } from '../../peer/events.js';
import { RingHealth } from '../screen/health.js';
import { NODE_NEWS } from '../screen/pacing.js';

const MOST_REPORTS = 150;
/** The latest of each of these holds however old it is. */
const LASTING: readonly PeerEvent['event'][] = ['start', 'ring', 'watching', 'turn'];

/** Enough of a game's past to show it afresh: the latest events, the open turn, and what is wrong with the ring. */
export class Backlog {
  #reports: Report[] = [];
  readonly #health = new RingHealth();

  hear(report: Report, now: number): void {
    const { event } = report;
    this.#health.hear(event, now);
    if (event.event === 'start') this.#reports = [];
    if (event.event === 'turn_over') {
      this.#reports = this.#reports.filter(({ event: old }) => old.event !== 'turn' || old.turn !== event.turn);
    } else if (!NODE_NEWS.includes(event.event)) this.#reports.push(report);
    if (this.#reports.length > MOST_REPORTS) {
      const lasting = LASTING.map((name) => this.#reports.findLast((old) => old.event.event === name));
      this.#reports.splice(
        this.#reports.findIndex((old) => !lasting.includes(old)),
        1,
      );
    }
  }

  /** Countdowns are told with the time that is left by `now`. */
  replay(now: number): Report[] {
    return [...this.#reports, ...this.#health.troubles(now).map((event) => ({ event, view: () => undefined }))];
  }
}
