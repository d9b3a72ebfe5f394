/** One person's pages, through any number of games: what they are sent, and what they may do. */

import type { Texts } from '../../core/language.js';
import type { Wish } from '../../core/lobby/view.js';
import type { MakePlayer, TimedReport } from '../../core/peer/player.js';
import { type Reason, stated } from '../../core/reasons.js';
import { ownChair, type TableView } from '../lobby/index.js';
import type { Wording } from '../words/game-words.js';
import type { NamedSeat } from '../words/voice.js';
import { Attendance } from './attendance.js';
import { Backlog } from './backlog.js';
import { guestSeat, isGuestTurn } from './guest.js';
import { type FromPage, fromPage, type Holders, type PageSettings, type SentReport, type ToPage } from './messages.js';
import { RematchOffer } from './rematch.js';
import { WebSeat } from './seat.js';
import type { Visitor, Welcome } from './server/index.js';

interface Page extends Visitor {
  send(message: ToPage): void;
}

/** Which of the pages' two seats people have, though a bot could play them. */
interface Held {
  held: boolean;
  shared: boolean;
}

export interface SeatPagesOptions extends PageSettings {
  catalog: readonly Wording[];
  /** As it was before a restart. */
  held?: Held | undefined;
  onHeld?(held: Held): void;
}

/** Its functions need no `this`. */
export interface SeatPages {
  welcome: Welcome;
  /** Before each game: its seats are yet to be given. */
  clear(seats: readonly NamedSeat[]): void;
  /** Lets the pages play a seat. Given a bot, that plays whenever they do not. */
  player(bot?: MakePlayer): MakePlayer;
  /** Beside `player`, in a game with no secrets: a second seat for the same pages. Given a bot, that plays until they ask. */
  guest(bot?: MakePlayer): MakePlayer;
  /** In place of `player`: shows one seat's game to spectators, who see its cards and can do nothing. */
  readonly onlooker: MakePlayer;
  /** After a game: true if a page asks for another, false once all are closed or `signal` is aborted. */
  offerRematch(signal: AbortSignal): Promise<boolean>;
  /** Settles once a page has had the last game's result, or none is expected to come for it. */
  resultSeen(signal: AbortSignal): Promise<void>;
  /** How long no page has been open. */
  absentMs(): number;
  /** At a table that outlives its games. `grant` returns why a wish is refused. */
  showLobby(lobby: TableView, grant: (wish: Wish) => Texts | undefined): void;
  /** The last word, also for any page that comes before the server closes. */
  farewell(why: Texts, final: boolean): void;
}

export function seatPages({ catalog, lang, onHeld, ...options }: SeatPagesOptions): SeatPages {
  const pages = new Set<Page>();
  const [backlog, attendance] = [new Backlog(), new Attendance()];
  let { seats = [], held = { held: false, shared: false } } = options;
  let seat: WebSeat | undefined;
  let guest: WebSeat | undefined;
  let table: { lobby: TableView; grant(wish: Wish): Texts | undefined } | undefined;
  let farewell: ToPage | undefined;

  const holders = (): Holders => ({ holder: seat?.holder ?? 'none', guest: guest?.holder ?? 'none' });
  const broadcast = (message: ToPage): void => {
    for (const page of pages) page.send(message);
  };
  const confirmResult = (page: Page): void => page.confirm(() => attendance.oweResult(false));
  const tellHolders = (): void => broadcast({ type: 'holder', ...holders() });
  const isOffered = (): boolean => rematch.open || (table !== undefined && isAsked(table.lobby));
  const rematch: RematchOffer = new RematchOffer(() => broadcast({ type: 'rematch', open: isOffered() }));
  const share = (on: boolean): Reason | undefined =>
    guest ? guest.obey({ type: 'autoplay', on: !on }) : { code: 'page_has_one_seat' };
  const holderChanged = (): void => {
    // Bots that are left alone must not wait for a guest who has gone too.
    if (seat?.holder === 'bot') share(false);
    held = { held: seat?.holder === 'borrowed', shared: guest ? guest.holder === 'borrowed' : held.shared };
    onHeld?.(held);
    tellHolders();
  };
  const guestChanged = (): void => {
    held = { ...held, shared: guest?.holder === 'borrowed' };
    onHeld?.(held);
    tellHolders();
  };
  const show = (report: TimedReport): void => {
    const { event } = report.event;
    if (event === 'turn' && !seat) return;
    backlog.hear(report, performance.now());
    if (pages.size > 0) broadcast({ type: 'report', ...toSend(report) });
    if (event === 'start') attendance.oweResult(false);
    if (event !== 'game_over' && event !== 'cheating') return;
    attendance.oweResult(true);
    for (const page of pages) confirmResult(page);
  };
  const obey = (message: FromPage): Reason | undefined => {
    if (!seat || message.type === 'wish') return { code: 'page_only_watches' };
    if (message.type === 'rematch') return void rematch.answer(true);
    if (message.type === 'share') return share(message.on);
    if (message.type === 'move' && isGuestTurn(message.turn)) return guest?.obey({ ...message, turn: -message.turn });
    return seat.obey(message);
  };
  const answer = (message: FromPage | undefined): ToPage | undefined => {
    const wish = message && table && wishOf(message, table.lobby);
    if (wish) {
      const why = table?.grant(wish);
      return why && { type: 'denied', why };
    }
    const reason: Reason | undefined = message ? obey(message) : { code: 'page_message_unknown' };
    return reason && { type: 'refused', ...stated(reason) };
  };
  const attended = (open: boolean): void => {
    for (const one of [seat, rematch]) one?.attended(open);
    attendance.note(open);
  };

  return {
    welcome(page: Page) {
      attended(true);
      pages.add(page);
      const past = backlog.replay(performance.now()).map(toSend);
      page.send({ type: 'hello', seats, lang, ...holders(), past, rematch: isOffered() });
      if (table) page.send({ type: 'lobby', lobby: table.lobby });
      if (farewell) page.send(farewell);
      if (attendance.resultOwed) confirmResult(page);
      return {
        message(message) {
          const reply = answer(fromPage.safeParse(message).data);
          if (reply) page.send(reply);
        },
        left() {
          pages.delete(page);
          attended(pages.size > 0);
        },
      };
    },
    clear(next) {
      [seats, seat, guest] = [next, undefined, undefined];
    },
    offerRematch: (signal) => rematch.make(signal),
    resultSeen: (signal) => attendance.resultSeen(signal),
    absentMs: () => attendance.absentMs,
    onlooker: () => ({ hear: show, async close() {} }),
    player: (bot) => (controls) => {
      seat = new WebSeat(controls, { show, holderChanged }, bot, held.held);
      seat.attended(pages.size > 0);
      tellHolders();
      return seat;
    },
    guest: (bot) => (controls) => {
      guest = guestSeat(catalog, controls, { show, holderChanged: guestChanged }, bot, held.shared);
      tellHolders();
      return guest;
    },
    showLobby(lobby, grant) {
      const offered = isOffered();
      table = { lobby, grant };
      broadcast({ type: 'lobby', lobby });
      if (offered !== isOffered()) broadcast({ type: 'rematch', open: !offered });
    },
    farewell(why, final) {
      farewell = { type: 'farewell', why, final };
      broadcast(farewell);
    },
  };
}

const isAsked = (lobby: TableView): boolean =>
  !lobby.inGame && lobby.results.length > 0 && ownChair(lobby)?.state !== 'ready';

/** Between games, what a page would say to its node is said to the table. */
function wishOf(message: FromPage, { inGame }: TableView): Wish | undefined {
  if (message.type === 'wish') return message.wish;
  if (inGame) return undefined;
  if (message.type === 'rematch') return { type: 'ready', on: true };
  if (message.type === 'say') return message;
  return message.type === 'quit' ? { type: 'leave' } : undefined;
}

function toSend(report: TimedReport): SentReport {
  const { event, dueAt, past } = report;
  if (event.event !== 'turn') return { event, view: report.view(), past };
  return { event, msLeft: dueAt === undefined ? undefined : dueAt - performance.now() };
}
