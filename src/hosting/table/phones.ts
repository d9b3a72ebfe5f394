import type { Texts } from '../../core/language.js';
import type { Person } from '../../core/lobby/index.js';
import { isSameName, tidyName } from '../../core/lobby/names.js';
import { MAX_PEOPLE } from '../../core/lobby/records.js';
import { CATALOG } from '../../games/catalog.js';
import { type LobbyDriver, type Memory, TABLE_PORT } from '../../node/table/index.js';
import { REFUSALS } from '../../ui/lobby/index.js';
import { openDoor } from '../../ui/web/door.js';
import { seatPages } from '../../ui/web/index.js';
import { BOT_RETURNS_MS } from '../../ui/web/seat.js';
import { isKey, newKey, type PageServer, type Welcome } from '../../ui/web/server/index.js';
import { awaitOfflinePages } from '../screens.js';
import { atSamePort } from '../web.js';
import type { Phone } from './table.js';

/** A phone whose page has been closed for this long gives up its place. Its link still leads back, if there is room. */
const GONE_MS = 15 * 60_000;
const MAX_LINKS = 4 * MAX_PEOPLE;

interface Guest extends Phone {
  key: string;
  /** When it was last expected: a page that has never opened in this run has been away since then. */
  since: number;
}

interface Surroundings {
  owner: string;
  lang: string | undefined;
  host: string;
  driver: LobbyDriver;
  memory: Memory;
}

/** Friends with only a phone. Their nodes run in this process, and each has a link of their own to one page server. */
export class Phones {
  guests: Guest[];
  server: PageServer | undefined;
  #opening: Promise<void> | undefined;

  constructor(private readonly around: Surroundings) {
    this.guests = around.memory.evening.phones?.map(({ name, key }) => this.#guest(name, key)) ?? [];
  }

  /** Starts to serve the door, unless it does already. */
  open(): Promise<void> {
    this.#opening ??= this.#serve();
    return this.#opening;
  }

  async close(signal: AbortSignal): Promise<void> {
    await this.#opening?.catch(() => {});
    await awaitOfflinePages(
      this.guests.map(({ pages }) => pages),
      signal,
    );
    await this.server?.close();
  }

  async #serve(): Promise<void> {
    const { owner, lang, host, memory } = this.around;
    const { key, port: before = TABLE_PORT } = memory.kept.invitation ?? {};
    const door = { page: 'games/page', host, key, owner, lang };
    const answers = { seat: (name: string) => this.#seat(name), welcomeFor: (given: string) => this.#welcome(given) };
    this.server = await atSamePort(0, before, (port) => openDoor({ ...door, ...answers, port }));
    memory.keep({ invitation: { key: this.server.key, port: this.server.port } });
  }

  /** Tells the lobby whose pages are closed, so that the next game does not wait for them. */
  step(): void {
    const { lobby } = this.around.driver;
    for (const guest of this.guests) {
      const state = this.#stateOf(guest);
      const absentMs = Math.min(guest.pages.absentMs(), performance.now() - guest.since);
      if (state === 'left') continue;
      if (lobby.isOusted(guest.name)) guest.pages.farewell(REFUSALS.name_taken, true);
      if (absentMs > GONE_MS || lobby.isOusted(guest.name)) lobby.update(guest.name, { state: 'left' });
      else if (absentMs > BOT_RETURNS_MS !== (state === 'asleep'))
        lobby.update(guest.name, { state: state === 'asleep' ? 'thinking' : 'asleep' });
    }
  }

  #stateOf({ name }: Guest): Person['state'] {
    return this.around.driver.lobby.people.find((person) => person.name === name)?.state ?? 'left';
  }

  #guest(name: string, key: string): Guest {
    const pages = seatPages({ catalog: CATALOG, lang: this.around.lang, held: { held: true, shared: false } });
    return { name, key, pages, since: performance.now() };
  }

  #seat(typed: string): string | Texts {
    const { driver, memory } = this.around;
    const name = tidyName(typed);
    const old = this.guests.find((guest) => isSameName(guest.name, name));
    // A phone that has lost its link gets its name back, but never while there are cards to be seen under it.
    const isFree = old && ['asleep', 'left'].includes(this.#stateOf(old));
    if (old && (!isFree || driver.lobby.duty?.kind === 'play')) return REFUSALS.name_taken;
    const refusal = old && this.#stateOf(old) === 'asleep' ? undefined : driver.lobby.refusalOf(name);
    if (refusal) return REFUSALS[refusal];
    const guest = this.#guest(name, newKey());
    const others = this.guests.filter((other) => other !== old);
    this.guests = [
      ...(others.length < MAX_LINKS ? others : others.filter((other) => this.#stateOf(other) !== 'left')),
      guest,
    ];
    memory.note({ phones: this.guests.map(({ name, key }) => ({ name, key })) });
    driver.lobby.enter(name, 'phone', 'ready');
    driver.poke();
    return guest.key;
  }

  #welcome(key: string): Welcome | undefined {
    const { driver } = this.around;
    const guest = this.guests.find((one) => isKey(key, one.key));
    if (!guest || this.#stateOf(guest) !== 'left') return guest?.pages.welcome;
    if (driver.lobby.refusalOf(guest.name)) return undefined;
    // Its old pages have been told goodbye.
    const back = this.#guest(guest.name, guest.key);
    this.guests = this.guests.map((one) => (one === guest ? back : one));
    driver.lobby.enter(back.name, 'phone', 'ready');
    driver.poke();
    return back.pages.welcome;
  }
}
