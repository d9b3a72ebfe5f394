import { WebSocket } from 'ws';
import type { Mensaje } from './messages.js';

const MAX_FRAME_BYTES = 16 * 1024;
/** How long the last messages have to leave before the socket is cut. */
const FAREWELL_MS = 1000;

/** `down`: the bot could not be reached at all. */
type Failure = { fault: string; down?: boolean };
type Reply = { frame: string } | Failure;

/** The way to one bot: one connection for as long as that lasts, through any number of games. */
export class BotLink {
  #line: Line | undefined;

  /** `patienceMs` bounds the wait for the connection, and for each answer. */
  constructor(
    readonly url: string,
    private readonly patienceMs: number,
  ) {}

  /** Dials unless connected. Only a hand's first message may follow, since a bot may keep its state by connection. */
  dial(): void {
    if (!this.#line?.alive) this.#line = new Line(this.url, this.patienceMs);
  }

  send(message: Mensaje): void {
    this.#line?.send(message);
  }

  /** Never rejects. `wanted` is checked just before the question goes out. */
  async ask(message: Mensaje, wanted: () => boolean): Promise<Reply> {
    return this.#line?.ask(message, wanted) ?? { fault: 'is not connected' };
  }

  /** Why the last dialling failed, if it did. */
  async whyDown(): Promise<string | undefined> {
    return this.#line?.whyDown();
  }

  hangUp(): void {
    this.#line?.hangUp();
    this.#line = undefined;
  }
}

/** One connection. A frame that answers no question is dropped. */
class Line {
  readonly #socket: WebSocket;
  readonly #opened: Promise<void>;
  #unsent: Mensaje[] | undefined = [];
  #broken: Failure | undefined;
  #onReply: ((reply: Reply | undefined) => void) | undefined;
  /** Settles when no earlier question is awaited any more. */
  #settled: Promise<unknown> = Promise.resolve();

  constructor(
    url: string,
    private readonly patienceMs: number,
  ) {
    const socket = new WebSocket(url, { maxPayload: MAX_FRAME_BYTES, perMessageDeflate: false });
    this.#socket = socket;
    // Not ws's own time-out, which a server that trickles its greeting would put off for ever.
    const deadline = setTimeout(() => this.#break(`no answer in ${patienceMs / 1000} s`), patienceMs);
    this.#opened = new Promise<void>((resolve) => socket.once('open', resolve).once('close', () => resolve())).then(
      () => clearTimeout(deadline),
    );
    socket.on('open', () => {
      const unsent = this.#unsent ?? [];
      this.#unsent = undefined;
      for (const message of unsent) this.send(message);
    });
    socket.on('message', (data, binary) => {
      this.#onReply?.(binary ? { fault: 'sent a binary frame, where text is expected' } : { frame: String(data) });
    });
    socket.on('error', (error) => this.#break(describeError(error)));
    socket.on('close', () => this.#break('closed the connection'));
  }

  get alive(): boolean {
    return this.#broken === undefined;
  }

  send(message: Mensaje): void {
    if (this.#unsent) this.#unsent.push(message);
    else if (this.alive) this.#socket.send(JSON.stringify(message));
  }

  async ask(message: Mensaje, wanted: () => boolean): Promise<Reply> {
    await this.#opened;
    await this.#settled;
    if (!wanted()) return { fault: 'was not asked' };
    this.send(message);
    const reply = this.#nextReply();
    // Answers name no question, so a late one is given as long again to arrive, lest it pass for the next one's.
    this.#settled = reply.then((inTime) => inTime ?? this.#nextReply());
    return (await reply) ?? { fault: `did not answer in ${this.patienceMs / 1000} s` };
  }

  async whyDown(): Promise<string | undefined> {
    await this.#opened;
    return this.#broken?.down ? this.#broken.fault : undefined;
  }

  hangUp(): void {
    this.#broken ??= { fault: 'was hung up on' };
    this.#onReply?.(this.#broken);
    const cut = setTimeout(() => this.#socket.terminate(), FAREWELL_MS).unref();
    this.#socket.once('close', () => clearTimeout(cut)).close(1000);
  }

  /** Undefined once patience runs out. */
  #nextReply(): Promise<Reply | undefined> {
    if (this.#broken) return Promise.resolve(this.#broken);
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#onReply?.(undefined), this.patienceMs);
      this.#onReply = (reply) => {
        clearTimeout(timer);
        this.#onReply = undefined;
        resolve(reply);
      };
    });
  }

  #break(cause: string): void {
    this.#broken ??= this.#unsent
      ? { fault: `cannot be reached (${cause}): start it first, and check its address`, down: true }
      : { fault: cause };
    this.#onReply?.(this.#broken);
    this.#socket.terminate();
  }
}

function describeError(error: Error): string {
  const code = 'code' in error ? String(error.code) : '';
  if (code.startsWith('WS_ERR_UNSUPPORTED')) return `sent a frame of over ${MAX_FRAME_BYTES} bytes`;
  return code.startsWith('WS_') ? `broke the WebSocket protocol (${error.message})` : code || error.message;
}
