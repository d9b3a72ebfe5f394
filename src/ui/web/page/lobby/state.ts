import { attempt } from '../../../../core/attempt.js';
import type { Texts } from '../../../../core/language.js';
import type { Wish } from '../../../../core/lobby/view.js';
import type { TableView } from '../../../lobby/view.js';
import type { FromDoor, FromPage, TableMessage } from '../../messages.js';
import { TABLE } from './words.js';

/** What a page knows of the table between its games, and of its door. */
export class TableState {
  lobby: TableView | undefined;
  /** Set while this page has no seat yet: whose machine would run it. */
  doorOf: string | undefined;
  /** Why the last wish was refused. */
  denied: Texts | undefined;
  farewell: { why: Texts; final: boolean } | undefined;

  constructor(
    private readonly send: (message: FromPage | FromDoor) => boolean,
    private readonly changed: () => void,
  ) {}

  wish(wish: Wish): void {
    this.#ask({ type: 'wish', wish });
  }

  sitDown(name: string): void {
    this.#ask({ type: 'name', name });
  }

  giveUp(): void {
    this.farewell ??= { why: TABLE.gaveUp, final: false };
  }

  receive(message: TableMessage): void {
    // Scanning the table's QR code again leads back to the seat that this browser has there. Its key is no
    // matter for a cookie, which would go to every port of that machine.
    const remembered = `anel.seat.${location.hash.slice(1)}`;
    switch (message.type) {
      case 'lobby':
        this.lobby = message.lobby;
        break;
      case 'denied':
        this.denied = message.why;
        break;
      case 'farewell':
        this.farewell = message;
        break;
      case 'door': {
        const key = attempt(() => localStorage.getItem(remembered));
        [this.doorOf, this.farewell] = [message.owner, undefined];
        if (key) this.send({ type: 'back', key });
        break;
      }
      case 'seat':
        attempt(() => localStorage.setItem(remembered, message.key));
        location.replace(`#${message.key}`);
    }
    this.changed();
  }

  #ask(message: FromPage | FromDoor): void {
    this.denied = this.send(message) ? undefined : TABLE.offline;
    this.changed();
  }
}
