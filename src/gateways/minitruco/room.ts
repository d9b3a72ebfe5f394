import type { Client } from './connection.js';
import { Match, type MatchOptions } from './match.js';
import { type Action, BOT_NAME, type Mode, roomLine, SEAT_COUNT } from './protocol.js';

/** Four seats and, at times, their game. Whoever is in the first seat runs the room. */
export class Room {
  readonly #clients: (Client | undefined)[] = Array.from({ length: SEAT_COUNT }, () => undefined);
  #match: Match | undefined;

  /** A public room has no `code`. */
  constructor(
    readonly mode: Mode,
    readonly code: string | undefined,
    private readonly options: MatchOptions,
  ) {}

  get empty(): boolean {
    return this.#clients.every((client) => !client);
  }

  get open(): boolean {
    return !this.#match && this.#clients.includes(undefined);
  }

  /** The room must be `open`. */
  join(client: Client): void {
    this.#clients[this.#clients.indexOf(undefined)] = client;
    this.#describe();
  }

  /** Aborts a running game. */
  leave(client: Client): void {
    this.#match?.abort(this.#clients.indexOf(client));
    this.#clients[this.#clients.indexOf(client)] = undefined;
    this.#moveDown();
    this.#describe();
  }

  /** Like `leave`, but a public game goes on for the others. */
  drop(client: Client): void {
    const othersStay = this.#clients.some((other) => other && other !== client);
    if (!this.#match || this.code !== undefined || !othersStay) {
      this.leave(client);
      return;
    }
    const at = this.#clients.indexOf(client);
    this.#clients[at] = undefined;
    this.#match.replaceWithBot(at, client.name);
  }

  quit(client: Client): void {
    if (!this.#match) this.#describe();
    else if (this.code === undefined) client.close();
    else this.#match.abort(this.#clients.indexOf(client));
  }

  start(client: Client): void {
    if (!this.#mayArrange(client)) return;
    this.#match = new Match(this.mode, this.#clients, this.options, () => {
      this.#match = undefined;
      this.#moveDown();
    });
  }

  rearrange(client: Client, how: 'rotate' | 'swap'): void {
    if (!this.#mayArrange(client)) return;
    const [, second, third, fourth] = this.#clients;
    this.#clients.splice(1, 3, ...(how === 'rotate' ? [third, fourth, second] : [fourth, third, second]));
    this.#describe();
  }

  act(client: Client, action: Action): void {
    this.#match?.act(this.#clients.indexOf(client), action);
  }

  #mayArrange(client: Client): boolean {
    return !this.#match && this.#clients[0] === client;
  }

  /** Keeps the first seat filled, and partners together. */
  #moveDown(): void {
    const first = this.#clients.findIndex((client) => client);
    if (first > 0) this.#clients.push(...this.#clients.splice(0, first));
  }

  #describe(): void {
    const names = this.#clients.map((client) => client?.name ?? BOT_NAME);
    const room = this.code === undefined ? 'PUB' : `PRI-${this.code}`;
    for (const [at, client] of this.#clients.entries()) client?.send(roomLine(names, this.mode, at + 1, room));
  }
}
