/**
 * A seat's table in a browser. The node sends its pages that seat's events and views over a WebSocket, and they draw
 * the rest: see page/. The ring itself stays UDP.
 */

import type { Report } from '../../peer/events.js';
import type { MakePlayer } from '../player.js';
import type { NamedSeat } from '../words/voice.js';
import { Backlog } from './backlog.js';
import { fromPage, type Holder, type SentReport, type ToPage } from './messages.js';
import { WebSeat } from './seat.js';
import { type PageOptions, type PageServer, servePage } from './server/index.js';

export interface WebTableOptions extends Pick<PageOptions, 'host' | 'port' | 'directory'> {
  /** The names, for the time before the game tells them. */
  seats?: readonly NamedSeat[] | undefined;
  /** A tag such as `pt` or `en-GB`. Default: each browser's own. */
  lang?: string | undefined;
}

/** It may show one game after another, and serves until it is closed. */
export interface WebTable extends PageServer {
  /** Lets the pages play a seat. Given a bot, that plays whenever they do not. */
  player(bot?: MakePlayer): MakePlayer;
  /** In place of `player`: shows one seat's game to spectators, who see its cards and can do nothing. */
  readonly onlooker: MakePlayer;
}

export async function openWebTable({ seats = [], lang, ...where }: WebTableOptions): Promise<WebTable> {
  const pages = new Set<{ send(message: ToPage): void }>();
  const backlog = new Backlog();
  let seat: WebSeat | undefined;

  const holder = (): Holder => seat?.holder ?? 'none';
  const broadcast = (message: ToPage): void => {
    for (const page of pages) page.send(message);
  };
  const holderChanged = (): void => broadcast({ type: 'holder', holder: holder() });
  const show = (report: Report): void => {
    if (report.event.event === 'turn' && !seat) return;
    backlog.hear(report, performance.now());
    if (pages.size > 0) broadcast({ type: 'report', ...toSend(report) });
  };
  const obey = (message: unknown): string | undefined => {
    const { data } = fromPage.safeParse(message);
    if (!data) return 'That is not a message of this table.';
    return seat ? seat.obey(data) : 'This page only watches.';
  };

  const server = await servePage({
    ...where,
    page: 'players/web/page',
    welcome(page: { send(message: ToPage): void }) {
      seat?.attended(true);
      pages.add(page);
      page.send({ type: 'hello', seats, lang, holder: holder(), past: backlog.replay(performance.now()).map(toSend) });
      return {
        message(message) {
          const reason = obey(message);
          if (reason !== undefined) page.send({ type: 'refused', reason });
        },
        left() {
          pages.delete(page);
          seat?.attended(pages.size > 0);
        },
      };
    },
  });
  return {
    ...server,
    onlooker: () => ({ hear: show, async close() {} }),
    player: (bot) => (controls) => {
      seat = new WebSeat(controls, { show, holderChanged }, bot);
      seat.attended(pages.size > 0);
      holderChanged();
      return seat;
    },
  };
}

function toSend(report: Report): SentReport {
  const { event } = report;
  return { event, view: event.event === 'turn' ? undefined : report.view() };
}
