/**
 * A seat's table in a browser. The node sends its pages that seat's events and views over a WebSocket, and they draw
 * the rest: see page/. The ring itself stays UDP. pages.ts is one person's side of that, and door.ts lets friends with
 * only a phone in, each to pages of their own.
 */

import { type SeatPages, type SeatPagesOptions, seatPages } from './pages.js';
import { type PageOptions, type PageServer, servePage } from './server/index.js';

export { type SeatPages, seatPages };

export interface WebTableOptions
  extends SeatPagesOptions,
    Pick<PageOptions, 'page' | 'host' | 'port' | 'key' | 'directory'> {}

/** It may show one game after another, and serves until it is closed. */
export interface WebTable extends PageServer, SeatPages {}

export async function openWebTable(options: WebTableOptions): Promise<WebTable> {
  const pages = seatPages(options);
  return { ...pages, ...(await servePage({ ...options, welcome: pages.welcome })) };
}
