import type { Socket } from 'node:net';
import { LineReader, TOO_LONG } from '../../node/line-reader.js';
import { cleanName, ERROR, type Mode, noticeLine, parseCommand, type Request } from './protocol.js';

/** A whole game is a few kilobytes, so a client this far behind has stopped reading. */
const MAX_UNSENT_BYTES = 64 * 1024;
/** How long the last words have to leave before the socket is cut. */
const FAREWELL_MS = 1000;

export interface Client {
  name: string;
  send(line: string): void;
  close(): void;
}

/** What a server's clients talk to. */
export interface Host {
  hear(client: Client, request: Request): void;
  /** The client is gone. Told once, and never from inside a `send`. */
  drop(client: Client): void;
  /** The modes in which a seat is free for anyone. */
  waitingModes(): Mode[];
}

export interface Keepalive {
  firstMs: number;
  everyMs: number;
}

/** Sends `text` and hangs up. What still arrives is discarded, since unread bytes would reset the connection. */
export function hangUp(socket: Socket, text = ''): void {
  const cut = setTimeout(() => socket.destroy(), FAREWELL_MS).unref();
  socket.once('close', () => clearTimeout(cut));
  socket.end(text).resume();
}

/** One client's socket: its lines, its keepalive, and the commands that need no room. */
export class Connection implements Client {
  name = cleanName('');
  readonly #reader: LineReader;
  #nextLine: NodeJS.Immediate | undefined;
  #keepalive: NodeJS.Timeout | undefined;
  #owedEcho: string | undefined;
  #overdue = false;
  #closed = false;

  constructor(
    private readonly socket: Socket,
    private readonly host: Host,
    keepalive: Keepalive | undefined,
  ) {
    this.#reader = new LineReader(socket, () => this.#readSoon());
    socket.once('close', () => this.close());
    if (keepalive) this.#keepalive = setTimeout(() => this.#probe(keepalive.everyMs), keepalive.firstMs);
  }

  send(line: string): void {
    if (!this.socket.writable) return;
    this.socket.write(`${line}\n`);
    if (this.socket.writableLength > MAX_UNSENT_BYTES) this.socket.destroy();
  }

  close(lastWords = ''): void {
    if (this.#closed) return;
    this.#closed = true;
    clearImmediate(this.#nextLine);
    clearTimeout(this.#keepalive);
    this.#reader.close();
    if (!this.socket.destroyed) hangUp(this.socket, lastWords);
    this.host.drop(this);
  }

  /** One line in each turn of the event loop, so that a flood of them cannot starve other clients. */
  #readSoon(): void {
    if (this.#closed) return;
    this.#nextLine ??= setImmediate(() => {
      this.#nextLine = undefined;
      const line = this.#reader.take();
      if (line === TOO_LONG) this.#dismiss('Linha longa demais.');
      else if (line !== undefined) {
        this.#obey(line);
        this.#readSoon();
      } else if (this.#reader.exhausted || this.#overdue) this.close();
    });
  }

  #obey(line: string): void {
    const command = parseCommand(line);
    if (!command) return;
    switch (command.kind) {
      case 'unknown':
        this.send(ERROR.command);
        break;
      case 'outdated':
        this.#dismiss('Esta versão do miniTruco é antiga demais. Atualize o aplicativo.');
        break;
      case 'echo':
        if (command.token === this.#owedEcho) [this.#owedEcho, this.#overdue] = [undefined, false];
        else this.send(ERROR.command);
        break;
      case 'http':
        this.close(
          command.status
            ? httpAnswer('200 OK', `OK\nAGUARDANDO ${this.host.waitingModes().join('')}\n`)
            : httpAnswer('404 Not Found', 'This is a miniTruco server. Its only page is /status.\n'),
        );
        break;
      default:
        this.host.hear(this, command);
    }
  }

  #dismiss(reason: string): void {
    this.close(`${noticeLine(reason)}\n`);
  }

  #probe(everyMs: number): void {
    this.#keepalive = setTimeout(() => this.#probe(everyMs), everyMs);
    if (this.#owedEcho === undefined) {
      this.#owedEcho = String(Date.now());
      this.send(`K ${this.#owedEcho}`);
      return;
    }
    // If it is this process that stalled, the echo lies unread: silence is believed only once no line waits.
    this.#overdue = true;
    this.#readSoon();
  }
}

function httpAnswer(status: string, body: string): string {
  const headers = ['Content-Type: text/plain', `Content-Length: ${Buffer.byteLength(body)}`, 'Connection: close'];
  return [`HTTP/1.1 ${status}`, ...headers, '', body].join('\r\n');
}
