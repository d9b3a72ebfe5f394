import { EventEmitter, once } from 'node:events';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import type { Anel } from '../e2e/harness.js';

/** The `nth` link that a process prints. */
export const linkOf = (anel: Anel, nth = 0) =>
  anel.until('a link', () => `${anel.stdout}${anel.stderr}`.match(/http:\S+#\S+(?=\n)/g)?.[nth]);

/** A program at the far end of a page's WebSocket. */
export class Page {
  readonly messages = [];
  /** The close code. */
  readonly closed: Promise<number>;
  readonly #socket: WebSocket;
  readonly #changes = new EventEmitter();

  constructor(link: string) {
    const { host, origin, hash } = new URL(link);
    this.#socket = new WebSocket(`ws://${host}/socket?key=${hash.slice(1)}`, { origin }).on('error', () => {});
    this.#socket.on('message', (frame) => {
      this.messages.push(JSON.parse(String(frame)));
      this.#changes.emit('change');
    });
    this.closed = new Promise((resolve) => this.#socket.on('close', resolve));
    this.closed.then(() => this.#changes.emit('change'));
    onTestFinished(() => this.#socket.terminate());
  }

  /** The first such message, past or to come, from the `from`th on. */
  async got(type: string, fits = (_message) => true, from = 0) {
    for (;;) {
      const found = this.messages.slice(from).find((message) => message.type === type && fits(message));
      if (found) return found;
      if (this.#socket.readyState === WebSocket.CLOSED) throw new Error(`The page closed with no ${type}: ${fits}`);
      await once(this.#changes, 'change');
    }
  }

  /** Sends `message`, and returns the first such message after it. */
  ask(message: object, type: string, fits?: (answer) => boolean) {
    const from = this.messages.length;
    this.send(message);
    return this.got(type, fits, from);
  }

  send(message: object) {
    this.#socket.send(JSON.stringify(message));
  }

  /** The first such report of a table, whether it came with the greeting or later. */
  async report(name: string, fits = (_event) => true) {
    const isIt = ({ event }) => event.event === name && fits(event);
    return (await this.got('hello')).past.find(isIt) ?? this.got('report', isIt);
  }
}
