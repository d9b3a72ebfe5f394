import type { PeerEvent, Report, SeatControls } from '../../core/peer/events.js';
import type { MakePlayer, Player } from '../../core/peer/player.js';
import type { Seat } from '../../core/table/game.js';
import type { LobbyDriver } from '../../node/table/index.js';
import { sayInLobby } from './talk.js';

/** More than any screen keeps. */
const MOST_HISTORY = 300;

interface Surroundings {
  driver: LobbyDriver;
  /** Sees each event before the player does, and after. */
  before(event: PeerEvent): void;
  after(event: PeerEvent): void;
  /** The player has chosen to leave. */
  left(): void;
}

/** What the table adds to one seat's game: its history after a restart, and a voice once the seat is out. */
export class Sitting {
  /** It is on a ring that works. */
  linked = false;
  #history: Report[] = [];
  #player: Player | undefined;
  #out = false;
  #view: Report['view'] = () => undefined;

  constructor(
    readonly seat: Seat,
    readonly name: string,
    private readonly around: Surroundings,
  ) {}

  /** The node itself tells again how the game began and how it ended. */
  recall(reports: readonly Report[]): void {
    const retold = ({ event }: Report): boolean =>
      ['start', 'game_over', 'cheating'].includes(event.event) ||
      (event.event === 'eliminated' && event.seat === this.seat);
    this.#history = reports.filter((report) => !retold(report)).slice(-MOST_HISTORY);
  }

  /** An event that did not come from the node. */
  tell(event: PeerEvent): void {
    this.#player?.hear({ event, view: this.#view });
  }

  wrap(player: MakePlayer): MakePlayer {
    return (controls) => {
      const seated = player(this.#controls(controls));
      this.#player = seated;
      return {
        hear: (report) => this.#hear(report, seated),
        close: () => {
          this.#player = undefined;
          return seated.close();
        },
      };
    };
  }

  #hear(report: Report, player: Player): void {
    const { event } = report;
    this.#view = () => report.view();
    if (event.event === 'ring') this.linked = event.members.includes(this.seat);
    if (['relinking', 'stalled', 'sitting_out', 'watching'].includes(event.event)) this.linked = false;
    if (event.event === 'start') this.#out = false;
    if (event.event === 'watching' || (event.event === 'eliminated' && event.seat === this.seat)) this.#out = true;
    this.around.before(event);
    player.hear(report);
    if (event.event === 'start') {
      for (const old of this.#history.splice(0))
        if (event.resumed) player.hear({ event: old.event, view: () => old.view(), past: true });
    }
    this.around.after(event);
  }

  #controls(controls: SeatControls): SeatControls {
    const { driver, left } = this.around;
    return {
      ...controls,
      say: (text, to) => {
        const refusal = this.#out ? { code: 'not_seated' as const } : controls.say(text, to);
        if (refusal?.code === 'not_seated' || refusal?.code === 'node_stopped')
          return sayInLobby(driver, this.name, text);
        // The lobby keeps the evening's talk, which outlasts this game's log.
        if (!refusal) driver.lobby.say(this.name, text, true);
        return refusal;
      },
      quit() {
        controls.quit();
        left();
      },
    };
  }
}
