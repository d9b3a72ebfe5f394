import type { PeerEvent, Report } from '../../core/peer/events.js';
import { RingHealth } from '../screen/health.js';

/** Enough for all the lines of a page's history, since not every event makes one. */
const MOST_REPORTS = 300;
const FLEETING: readonly PeerEvent['event'][] = ['ack_play', 'ack_chat'];
/** The latest of each of these holds however old it is. */
const LASTING: readonly PeerEvent['event'][] = ['start', 'weakened', 'ring', 'watching', 'turn'];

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
    } else if (!FLEETING.includes(event.event)) this.#reports.push(report);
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
    const troubles = this.#health.troubles(now);
    const told = troubles.map((trouble) => this.#reports.findLast(({ event }) => isSameTrouble(event, trouble)));
    return [
      ...this.#reports.filter((report) => !told.includes(report)),
      ...troubles.map((event) => ({ event, view: () => undefined })),
    ];
  }
}

function isSameTrouble(a: PeerEvent, b: PeerEvent): boolean {
  return a.event === b.event && (!('seat' in a && 'seat' in b) || a.seat === b.seat);
}
