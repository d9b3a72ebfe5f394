import { joined, type Texts } from '../../core/language.js';
import type { JsonLines } from '../../ui/json/index.js';
import { lobbyEvents } from '../../ui/json/lobby.js';
import { LOBBY, lobbyNews, scoreText, type TableView } from '../../ui/lobby/index.js';
import type { Grant, LobbyScreen, OpenLobby } from '../../ui/terminal/lobby/index.js';
import type { WebTable } from '../../ui/web/index.js';
import { BOT_RETURNS_MS } from '../../ui/web/seat.js';
import { UsageError } from '../process/failure.js';
import { print, warn } from '../process/messages.js';
import { printQrCode } from '../qr-code.js';
import { type Screens, tableOf } from '../screens.js';
import type { Table } from './table.js';

/** Whether a person types the moves of this process's first seat, or a program does. */
export const playsByHand = ({ options, configured }: Table): boolean => !options.bot && !configured?.hasGateway;

/** Lines will go to standard error, over any full screen. */
export function isNoisy({ options, configured }: Table): boolean {
  return Boolean(options.noisy || options.trace || options.log === 'stderr' || configured?.hasGateway);
}

/** Whoever ran the command, between games: at a terminal, at a page, or as a script that reads events or lines. */
export class Owner {
  #page: WebTable | undefined;
  #json: JsonLines | undefined;
  #console: { open: OpenLobby; fullScreen: boolean } | undefined;
  #terminal: LobbyScreen | undefined;
  #shown: TableView | undefined;

  private constructor(
    private readonly table: Table,
    private readonly grant: Grant,
  ) {}

  static async open(table: Table, screens: Screens, grant: Grant): Promise<Owner> {
    const { json, web, quiet, plain, lang } = table.options;
    const byHand = playsByHand(table);
    if (quiet && byHand) throw new UsageError('--quiet would hide your cards. Add --bot, or leave it out.');
    const owner = new Owner(table, grant);
    if (json && !quiet) owner.#json = await screens.jsonLines(byHand && web === undefined);
    if (web !== undefined) owner.#page = await screens.page(tableOf(table.names[0]));
    owner.#page?.clear(table.configured?.config.players ?? []);
    if (web === undefined && byHand && !json && process.stdin.isTTY) {
      const { loadLobby } = await import('../../ui/terminal/lobby/index.js');
      const streams = { input: process.stdin, output: process.stdout };
      owner.#console = await loadLobby({
        ...streams,
        lang,
        plain: plain || (isNoisy(table) && process.stderr.isTTY),
      });
      screens.takeTerminal = () => owner.#closeTerminal();
    }
    return owner;
  }

  /** There is a person to ask. Beside a bot, that holds only while they have its page open. */
  get attended(): boolean {
    if (this.#console) return true;
    if (!this.#page || this.table.options.json || this.table.configured?.hasGateway) return false;
    return playsByHand(this.table) || this.#page.absentMs() < BOT_RETURNS_MS;
  }

  /** Someone may come to be asked. */
  get attendable(): boolean {
    return this.attended || (this.#page !== undefined && !this.table.options.json);
  }

  /** No game is on, so the lobby gets the terminal. */
  enterLobby(): void {
    this.#terminal ??= this.#console?.open(this.grant);
    if (this.#shown) this.#terminal?.show(this.#shown);
  }

  show(view: TableView): void {
    const { configured, options, interrupts } = this.table;
    const before = this.#shown;
    this.#shown = view;
    if (view.link !== before?.link && !this.#console?.fullScreen) invite(view);
    this.#terminal?.show(view);
    if (!configured?.hasGateway) this.#page?.showLobby(view, this.grant);
    // A script's one game at a config's table is told as it always was.
    if (configured && options.games === undefined && !this.attended) return;
    for (const event of lobbyEvents(before, view)) this.#json?.write(event);
    const told = this.#json ? view.notices.filter(({ en }) => !before?.notices.some((old) => old.en === en)) : [];
    if (this.#console || options.quiet || interrupts.quit.aborted) return;
    for (const line of this.#json && configured ? told : lobbyNews(before, view)) warn(line);
  }

  farewell(why: Texts, final: boolean): void {
    this.#page?.farewell(why, final);
  }

  close(): void {
    this.#closeTerminal();
    const score = this.#shown && scoreText(this.#shown);
    if (score && this.#console?.fullScreen) print(score);
    this.#shown = undefined;
  }

  #closeTerminal(): void {
    this.#terminal?.close();
    this.#terminal = undefined;
  }
}

/** On standard error, where it stays in sight. A full screen draws its own. */
function invite({ code, at, link }: TableView): void {
  if (!link) return;
  const byCode = joined([LOBBY.onLaptop, `: anel join ${code} (`, LOBBY.ifNotFound, ` --at ${at})`]);
  warn(joined([joined([LOBBY.code, `: ${code}`]), byCode, joined([LOBBY.onPhone, `: ${link}`])], '\n  '));
  printQrCode(link);
}
