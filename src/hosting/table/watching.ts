/** People of this process who have no seat in the game that is on: they came late, or the game is for fewer. */

import { attempt } from '../../core/attempt.js';
import { isSameDuty, type Match } from '../../core/lobby/index.js';
import type { PeerEvent, Report, SeatControls } from '../../core/peer/events.js';
import type { MakePlayer, Player } from '../../core/peer/player.js';
import { Spectator } from '../../core/peer/spectator.js';
import { gameNamed } from '../../games/catalog.js';
import type { Config } from '../../node/config/index.js';
import type { SeatPages } from '../../ui/web/index.js';
import { whenAborted } from '../process/interrupts.js';
import type { Screens } from '../screens.js';
import { together } from '../seating.js';
import type { Company } from './company.js';
import { isNoisy, playsByHand } from './owner.js';
import type { Table } from './table.js';
import { overhear, sayInLobby } from './talk.js';

/** After the game, for its last entries to arrive. */
const LAST_ENTRIES_MS = 1500;
/** What comes within this of the first entry has happened already, and is not dwelt on. */
const CATCH_UP_MS = 1500;

interface Surroundings {
  table: Table;
  screens: Screens;
  company: Company;
}

/** Gives each of them a view of the game, as they come. */
export class Gallery {
  readonly #watchers = new Map<SeatPages | undefined, Promise<Watcher>>();
  /** The pages of those who have a seat. A phone that gives its seat up and comes back has new ones, and watches. */
  readonly #playing: readonly (SeatPages | undefined)[];
  readonly #stopListening: () => void;

  constructor(
    private readonly match: Match,
    private readonly config: Config,
    seated: readonly string[],
    private readonly around: Surroundings,
  ) {
    this.#playing = this.#people.flatMap(({ name, pages }) => (seated.includes(name) ? [pages] : []));
    this.#stopListening = around.company.listen(() => this.#step());
    this.#step();
  }

  /** `waits`: no node of this process tells when the game is over, so the lobby must. */
  async close(waits: boolean): Promise<void> {
    if (waits) await this.#untilOver();
    this.#stopListening();
    await Promise.all([...this.#watchers.values()].map(async (watcher) => (await watcher).close()));
  }

  #untilOver(): Promise<void> {
    const { table, company } = this.around;
    const duty = { kind: 'watch', match: this.match } as const;
    let overSince: number | undefined;
    return new Promise((resolve) => {
      const look = async (): Promise<void> => {
        const { lobby } = table.driver;
        const on = isSameDuty(lobby.duty, duty);
        overSince = on ? undefined : (overSince ?? performance.now());
        if (!on)
          lobby.relay.follow(
            this.match.id,
            [...new Set(this.match.seats.map(({ machine }) => machine))],
            performance.now(),
          );
        const seen = (await Promise.all(this.#watchers.values())).every((watcher) => watcher.over);
        const over = !on && (seen || performance.now() - (overSince ?? 0) > LAST_ENTRIES_MS);
        if (!over && !company.leaving && !table.interrupts.signal.aborted) return;
        for (const stop of stops) stop();
        resolve();
      };
      const stops = [company.listen(look), whenAborted(table.interrupts.signal, look)];
    });
  }

  /** This process's user has its own screens, and so no pages here. */
  get #people(): { name: string; pages: SeatPages | undefined }[] {
    const { names, phones, driver } = this.around.table;
    const here = driver.lobby.people.flatMap(({ name, state }) => (state === 'left' ? [] : name));
    return [{ name: names[0], pages: undefined }, ...phones().filter(({ name }) => here.includes(name))];
  }

  #step(): void {
    for (const { name, pages } of this.#people) {
      if (this.#playing.includes(pages) || this.#watchers.has(pages)) continue;
      pages?.clear(this.config.players);
      const screen = pages ? Promise.resolve(pages.player()) : this.#ownScreens();
      this.#watchers.set(
        pages,
        screen.then((player) => new Watcher(name, player, this.match, this.config, this.around)),
      );
    }
    for (const watcher of this.#watchers.values()) void watcher.then((one) => one.advance());
  }

  async #ownScreens(): Promise<MakePlayer> {
    const { table, screens } = this.around;
    const seats = this.config.players.slice(0, 1).map(({ id }) => id);
    const audience = { config: this.config, seats, people: playsByHand(table) ? seats : [], noisy: isNoisy(table) };
    const { keyboard, narrator, page } = (await screens.open(audience))(seats[0] ?? 0);
    return together(narrator, keyboard ?? page?.player() ?? (() => ({ hear() {}, async close() {} })));
  }
}

class Watcher {
  readonly #player: Player;
  readonly #spectator: Spectator;
  readonly #overheard: () => PeerEvent[];
  #view: Report['view'] = () => undefined;
  #since: number | undefined;
  #closed = false;
  #wasReady = false;

  constructor(
    private readonly name: string,
    player: MakePlayer,
    private readonly match: Match,
    config: Config,
    private readonly around: Surroundings,
  ) {
    const { driver } = around.table;
    const controls: SeatControls = {
      move: () => ({ code: 'not_seated' }),
      whisper: () => ({ code: 'not_seated' }),
      say: (text) => sayInLobby(driver, name, text),
      quit: () => around.company.leave(name),
    };
    this.#player = player(controls);
    this.#overheard = overhear(driver, config);
    const logLine = (line: number): string | undefined => driver.lobby.relay.line(match.id, line);
    this.#spectator = new Spectator(gameNamed(match.game), logLine, (report) => this.#hear(report));
  }

  get over(): boolean {
    return this.#spectator.over;
  }

  advance(): void {
    if (this.#closed) return;
    // A log that makes no sense ends the view, and nothing else.
    if (attempt(() => this.#spectator.advance())) setImmediate(() => this.advance());
    if (this.#since !== undefined)
      for (const event of this.#overheard()) this.#player.hear({ event, view: this.#view });
  }

  async close(): Promise<void> {
    const { table, company } = this.around;
    while (!company.leaving && !table.interrupts.signal.aborted && attempt(() => this.#spectator.advance()));
    this.#closed = true;
    const result = table.driver.lobby.situation?.resultOf(this.match.id);
    if (result && this.#since !== undefined && !this.over) {
      this.#player.hear({
        event: { event: 'game_over', winners: result.winners, digest: result.digest },
        view: this.#view,
      });
    }
    if (this.name === table.names[0]) company.setInGame(false);
    await this.#player.close();
    if (this.#wasReady) table.driver.lobby.update(this.name, { state: 'ready' });
  }

  /** A terminal may be far behind the game, and cannot start the next one before it has shown this one's end. */
  #holdNextGame(): void {
    const { table, screens } = this.around;
    const { lobby } = table.driver;
    const own = lobby.people.find(({ name }) => name === this.name && name === table.names[0]);
    this.#wasReady = screens.takeTerminal !== undefined && own?.state === 'ready';
    if (this.#wasReady) lobby.update(this.name, { state: 'thinking' });
  }

  #hear(report: Report): void {
    const { event } = report;
    this.#view = () => report.view();
    if (event.event === 'start') {
      this.#since = performance.now();
      this.#holdNextGame();
      this.around.company.setInGame(true);
    }
    const past =
      performance.now() - (this.#since ?? 0) < CATCH_UP_MS && event.event !== 'game_over' && event.event !== 'start';
    // The seat that it sits behind has cards, but they are not the watcher's.
    if (event.event !== 'hand') this.#player.hear({ event, view: this.#view, ...(past && { past }) });
    if (event.event === 'start')
      this.#player.hear({ event: { event: 'watching', reason: 'stranger' }, view: this.#view });
  }
}
