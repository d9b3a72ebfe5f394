/** `--web`: opens a table for browsers, and tells how to reach it. */

import { joined, type Phrase, type Texts } from '../core/language.js';
import { CATALOG } from '../games/catalog.js';
import { ownAddresses, reachableAddresses } from '../node/config/machine.js';
import { openWebTable, type WebTable, type WebTableOptions } from '../ui/web/index.js';
import type { PageServer } from '../ui/web/server/index.js';
import { isInPlainSight } from '../ui/words/index.js';
import { warn } from './process/messages.js';
import { printQrCode } from './qr-code.js';

const OWN_CARDS = { en: "this seat's cards", pt: 'as cartas deste lugar' };

/** Whether two seats of this game may be played on one page. */
export const canSharePage = (game: string): boolean => isInPlainSight(CATALOG, game);

/** Opens a server at the port that it had before, unless another is asked for or that one has been taken. */
export function atSamePort<Server>(
  asked: number,
  before: number | undefined,
  open: (port: number) => Promise<Server>,
): Promise<Server> {
  return asked === 0 && before ? open(before).catch(() => open(0)) : open(asked);
}

/** `title` names the page in the message that gives its link. The caller closes the table. */
export async function openWeb(title: Phrase, options: Omit<WebTableOptions, 'catalog' | 'page'>): Promise<WebTable> {
  const table = await openWebTable({ ...options, catalog: CATALOG, page: 'games/page' });
  announce(title, table);
  return table;
}

export function announce(title: Phrase, server: PageServer, linkShows: Texts = OWN_CARDS): void {
  warn(joined([title, server.link()], ': '));
  const links = reachableAt(server.host, ownAddresses()).map((address) => server.link(address));
  // As a container's own command, this process has only an address that leads nowhere from a phone.
  if (links[0] === undefined || process.pid === 1) return;
  warn({
    en: `From another device: ${links.join(' or ')}\nWhoever has the link sees ${linkShows.en}.`,
    pt: `De outro aparelho: ${links.join(' ou ')}\nQuem tem o link vê ${linkShows.pt}.`,
  });
  printQrCode(links[0]);
}

/** Where other machines can reach a server that listens on `host`, the likeliest first. */
export function reachableAt(host: string, own: Parameters<typeof reachableAddresses>[0]): string[] {
  if (host === 'localhost' || host === '::1' || host.startsWith('127.')) return [];
  if (host !== '0.0.0.0' && host !== '::') return [host];
  return reachableAddresses(own);
}
