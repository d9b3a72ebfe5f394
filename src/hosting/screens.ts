/** What people look at: the terminal, JSON Lines or pages. Each kind is loaded only if it is asked for. */

import type { Texts } from '../core/language.js';
import type { MakePlayer, Player } from '../core/peer/player.js';
import type { Seat } from '../core/table/game.js';
import { CATALOG, findBot } from '../games/catalog.js';
import { type Config, seatName, tableSettings } from '../node/config/index.js';
import type { Memory } from '../node/table/index.js';
import type { JsonLines } from '../ui/json/index.js';
import type { TerminalOptions } from '../ui/terminal/index.js';
import type { SeatPages, WebTable } from '../ui/web/index.js';
import { warn } from './process/messages.js';

/** A page that is online has confirmed the result long before. */
const OFFLINE_MS = 2000;
const AWAITING_PAGE = {
  en: 'A page went offline before the result, and gets a moment to come back for it. Ctrl-C ends now.',
  pt: 'Uma página caiu antes do resultado, e tem um instante para voltar e vê-lo. Ctrl-C encerra agora.',
};

export interface ScreenOptions {
  json?: boolean | undefined;
  plain?: boolean | undefined;
  lang?: string | undefined;
  /** Tell nothing on standard output. */
  quiet?: boolean | undefined;
  /** The port of the first page; 0 for any. */
  web?: number | undefined;
  webHost?: string | undefined;
  /** The terminal offers no rematch. */
  oneGame?: boolean;
}

/** Who looks at one game. */
export interface Audience {
  config: Config;
  /** This process's seats. If there are no people, the screens follow the first. */
  seats: readonly Seat[];
  /** Those of them that are its user's to see, where it also runs the table's bots or friends' phones. Default: all. */
  own?: readonly Seat[] | undefined;
  people: readonly Seat[];
  /** Seats that are played from pages of their own. */
  phones?: ReadonlyMap<Seat, SeatPages> | undefined;
  /** A bot's seat that a second person may take, on the first page. */
  guest?: Seat | undefined;
  /** What to call a lone page. Default: its seat's name. */
  title?: Texts;
  /** Lines will go to standard error, which would be written over a full-screen table. */
  noisy?: boolean | undefined;
}

/** A seat's place on a page: see `SeatPages`. */
type PageSeat = Pick<SeatPages, 'player' | 'onlooker'>;

export interface SeatScreens {
  /** The standard streams, if they take the seat's moves. */
  keyboard?: MakePlayer | undefined;
  /** The standard streams, if they only tell its game. */
  narrator?: MakePlayer | undefined;
  page?: PageSeat | undefined;
}

/** They last from game to game, so a page keeps its link. Whoever makes them closes them, even if `open` fails. */
export class Screens {
  /** The person at the terminal asked for another game. */
  rematchAsked = false;
  /** Set if a lobby has the terminal between games. It is called when a game starts, and needs the terminal. */
  takeTerminal: (() => void) | undefined;
  readonly #pages: WebTable[] = [];
  #json: JsonLines | undefined;
  #toldOfGuest = false;

  /** Once `signal` is aborted, no screen waits for an answer. With a `memory`, the first page outlasts a restart. */
  constructor(
    private readonly options: ScreenOptions,
    private readonly signal: AbortSignal,
    private readonly memory?: Memory,
  ) {}

  /** For one game. */
  async open(audience: Audience): Promise<(seat: Seat) => SeatScreens> {
    const { json, quiet, web } = this.options;
    const { config, people, phones, seats, own = seats } = audience;
    const shown = people.length > 0 ? people : own.slice(0, 1);
    const interactive = people.length > 0 && web === undefined;
    // Where people play in a browser, the page's link stays in sight, and their cards off the terminal.
    const silent = quiet || own.length === 0 || (people.length > 0 && !interactive && !json && !this.options.plain);
    const streams = silent ? undefined : await this.#openStreams(audience, json ? own : shown, interactive);
    const pages = web === undefined || own.length === 0 ? undefined : await this.#seatPages(audience, shown);
    for (const phone of phones?.values() ?? []) phone.clear(config.players);
    return (seat) => ({
      [interactive ? 'keyboard' : 'narrator']: streams?.(seat),
      page: phones?.get(seat) ?? pages?.get(seat),
    });
  }

  /** The page at this place among this process's, which is opened if it is not yet. */
  async page(title: Texts, at = 0): Promise<WebTable> {
    const { atSamePort, openWeb } = await import('./web.js');
    const { webHost: host, lang, web = 0 } = this.options;
    const memory = at === 0 ? this.memory : undefined;
    const before = memory?.kept.page;
    const settings = { host, lang, key: before?.key, held: memory?.evening.seats };
    const open = (port: number): Promise<WebTable> =>
      openWeb(title, { ...settings, port, onHeld: (seats) => memory?.note({ seats }) });
    const page = this.#pages[at] ?? (await atSamePort(at === 0 ? web : 0, before?.port, open));
    if (!this.#pages[at]) memory?.keep({ page: { key: page.key, port: page.port } });
    this.#pages[at] = page;
    return page;
  }

  /** Standard output as JSON Lines, for every game and what lies between. `interactive`: standard input answers. */
  async jsonLines(interactive: boolean): Promise<JsonLines> {
    const { JsonLines } = await import('../ui/json/index.js');
    this.#json ??= new JsonLines(process.stdout, interactive ? process.stdin : undefined, true);
    return this.#json;
  }

  /** After a game. The terminal has asked by then; of two pages, the first to answer speaks for both. */
  async offerRematch(): Promise<boolean> {
    if (this.#pages.length === 0) return this.rematchAsked;
    const answered = new AbortController();
    const signal = AbortSignal.any([this.signal, answered.signal]);
    const wanted = await Promise.race(this.#pages.map((page) => page.offerRematch(signal)));
    answered.abort();
    return wanted;
  }

  async close(): Promise<void> {
    this.#json?.close();
    await awaitOfflinePages(this.#pages, this.signal);
    await Promise.all(this.#pages.map((page) => page.close()));
  }

  async #openStreams(
    { config, noisy }: Audience,
    seats: readonly Seat[],
    interactive: boolean,
  ): Promise<(seat: Seat) => MakePlayer | undefined> {
    const { json, lang, oneGame } = this.options;
    if (json) {
      const lines = await this.jsonLines(interactive);
      return (seat) => (seats.includes(seat) ? lines.player(seats.length > 1 ? seat : undefined) : undefined);
    }
    const plain = this.options.plain || (noisy && process.stderr.isTTY);
    const { takeTerminal, signal } = this;
    const noteRematch = (): void => {
      this.rematchAsked = true;
    };
    this.rematchAsked = false;
    const onward = takeTerminal !== undefined;
    const onRematch = oneGame || onward ? undefined : noteRematch;
    const terminal = { signal, onRematch, onward, interactive, seats: config.players, advise: findBot('heuristic') };
    const playerOf = await openStreams({ plain, lang }, seats, terminal);
    return (seat) => {
      const player = playerOf(seat);
      return player && takeTerminal ? fromStart(player, takeTerminal) : player;
    };
  }

  /** Two seats share a page if their game has no secrets, and otherwise get one each. */
  async #seatPages(audience: Audience, shown: readonly Seat[]): Promise<Map<Seat, PageSeat>> {
    const { canSharePage } = await import('./web.js');
    const { game, seats } = tableSettings(audience.config);
    const shared = canSharePage(game);
    const guests = shared && audience.guest !== undefined ? [audience.guest] : [];
    const title = shared || shown.length === 1 ? audience.title : undefined;
    const pageSeats = new Map<Seat, PageSeat>();
    for (const [at, seat] of [...shown, ...guests].entries()) {
      const pages = await this.page(title ?? tableOf(seatName(seats, seat)), shared ? 0 : at);
      if (shared && at > 0) pageSeats.set(seat, { onlooker: pages.onlooker, player: pages.guest });
      else pageSeats.set(seat, pages);
      if (at === 0 || !shared) pages.clear(seats);
    }
    for (const seat of this.#toldOfGuest ? [] : guests)
      warn({
        en: `A bot plays ${seatName(seats, seat)}, unless you choose "Two players" on the page.`,
        pt: `Um bot joga por ${seatName(seats, seat)}, a não ser que você escolha "Dois jogadores" na página.`,
      });
    this.#toldOfGuest ||= guests.length > 0;
    return pageSeats;
  }
}

/** Before a page server closes: a page that went offline just before the result gets a while to come back for it. */
export async function awaitOfflinePages(all: readonly SeatPages[], signal: AbortSignal): Promise<void> {
  const explain = setTimeout(() => warn(AWAITING_PAGE), OFFLINE_MS);
  await Promise.all(all.map((pages) => pages.resultSeen(signal)));
  clearTimeout(explain);
}

export const tableOf = (name: string): Texts => ({ en: `${name}'s table`, pt: `Mesa de ${name}` });

/** `player` is seated only when the game starts, just after `before`. Until then the lobby says whom it waits for. */
function fromStart(player: MakePlayer, before: () => void): MakePlayer {
  return (controls) => {
    let seated: Player | undefined;
    return {
      hear(report) {
        if (report.event.event === 'start' && !seated) {
          before();
          seated = player(controls);
        }
        seated?.hear(report);
      },
      close: async () => seated?.close(),
    };
  };
}

/** The standard streams, as the player of each of `seats`. If not `interactive`, they only tell the game. */
export async function openStreams(
  { json, plain = false, lang }: ScreenOptions,
  seats: readonly Seat[],
  options: Omit<TerminalOptions, 'catalog' | 'input' | 'output' | 'plain' | 'lang'>,
): Promise<(seat: Seat) => MakePlayer | undefined> {
  if (json) {
    const { JsonLines } = await import('../ui/json/index.js');
    const lines = new JsonLines(process.stdout, options.interactive ? process.stdin : undefined);
    return (seat) => lines.player(seats.length > 1 ? seat : undefined);
  }
  const { preloadTerminal, terminalPlayer } = await import('../ui/terminal/index.js');
  const all = { catalog: CATALOG, input: process.stdin, output: process.stdout, plain, lang, ...options };
  await preloadTerminal(all);
  const terminal = terminalPlayer(all);
  return (seat) => (seats.includes(seat) ? terminal : undefined);
}
