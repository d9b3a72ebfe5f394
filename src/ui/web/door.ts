/** The link for friends with only a phone. It asks for a name, and leads on to a link that is that person's alone. */

import type { Texts } from '../../core/language.js';
import { fromDoor, type TableMessage } from './messages.js';
import { type PageOptions, type PageServer, servePage, type Welcome } from './server/index.js';

export interface DoorOptions extends Pick<PageOptions, 'page' | 'host' | 'port' | 'key' | 'directory'> {
  /** Whose machine this is. */
  owner: string;
  lang: string | undefined;
  /** The key of a seat under that name, or why there is none. */
  seat(name: string): string | Texts;
  welcomeFor(key: string): Welcome | undefined;
}

export function openDoor({ owner, lang, seat, ...where }: DoorOptions): Promise<PageServer> {
  return servePage({
    ...where,
    welcome(page: { send(message: TableMessage): void }) {
      page.send({ type: 'door', owner, lang });
      return {
        message(message) {
          const { data } = fromDoor.safeParse(message);
          const answer = data?.type === 'name' ? seat(data.name) : data && where.welcomeFor(data.key) && data.key;
          if (answer)
            page.send(typeof answer === 'string' ? { type: 'seat', key: answer } : { type: 'denied', why: answer });
        },
        left() {},
      };
    },
  });
}
