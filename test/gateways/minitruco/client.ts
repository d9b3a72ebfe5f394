/** A miniTruco client on a real socket, which knows the game only from the lines that it reads. */

import { EventEmitter, once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { createInterface } from 'node:readline';

export class Client {
  readonly socket: Socket;
  /** All but the keepalives. */
  readonly lines: string[] = [];
  readonly keepalives: string[] = [];
  readonly closed: Promise<void>;
  echoes = true;
  readonly #changes = new EventEmitter();
  #read = 0;
  #ended = false;

  constructor(port: number) {
    this.socket = connect({ port, host: '127.0.0.1', noDelay: true }).on('error', () => {});
    createInterface(this.socket)
      .on('error', () => {})
      .on('line', (line) => {
        if (line.startsWith('K ')) {
          this.keepalives.push(line);
          if (this.echoes) this.send(line);
        } else this.lines.push(line);
        this.#changes.emit('change');
      });
    this.closed = new Promise((resolve) => this.socket.once('close', () => resolve())).then(() => {
      this.#ended = true;
      this.#changes.emit('change');
    });
  }

  send(...lines: string[]) {
    this.socket.write(lines.map((line) => `${line}\n`).join(''));
    return this;
  }

  async waitFor(done: () => boolean) {
    while (!done()) {
      if (this.#ended) throw new Error(`The server hung up after: ${this.lines.slice(-8).join(' / ')}`);
      await once(this.#changes, 'change');
    }
  }

  async next() {
    await this.waitFor(() => this.#read < this.lines.length);
    return this.lines[this.#read++];
  }

  /** Skips to the next line that starts so. */
  async until(start: string) {
    for (;;) {
      const line = await this.next();
      if (line.startsWith(start)) return line;
    }
  }

  /** The unread lines up to now. The server answers in order, so an unknown command's answer marks the end. */
  async drain() {
    this.send('Z');
    const lines: string[] = [];
    for (let line = await this.next(); line !== 'X CI'; line = await this.next()) lines.push(line);
    return lines;
  }

  /** From a game's `P` on: plays its cards in order, accepts everything, and returns the first line that `stops`. */
  async play(stops = /^[GA] /) {
    const place = Number((await this.until('P ')).split(' ')[1]);
    let hand: string[] = [];
    for (;;) {
      const line = await this.next();
      if (stops.test(line)) return line;
      const [letter, seat, ...rest] = line.split(' ');
      if (letter === 'M') hand = rest.slice(0, 3);
      if (letter === 'J' && Number(seat) === place) hand = hand.filter((card) => card !== rest[0]);
      if (letter === 'V' && Number(seat) === place) this.send(`J ${hand[0]}`);
      if (letter === 'T' && Number(seat) % 2 !== place % 2) this.send('D');
      if (letter === 'F') this.send('H T');
    }
  }
}

/** A client that has entered a room, and the room's `I` line. */
export async function enter(port: number, name: string, door: string) {
  const client = new Client(port).send(`N ${name}`, `E ${door}`);
  return Object.assign(client, { room: (await client.until('I ')).split(' ').at(-1) });
}

/** Opens `count` rooms of one client and three bots, and plays them at once. Returns the clients and their last lines. */
export async function playRooms(port: number, count: number, whenAllDealt = () => {}) {
  const clients = await Promise.all(
    Array.from({ length: count }, (_, at) => enter(port, `c${at}`, `NPU ${'PMVL'[at % 4]}`)),
  );
  // Each client opens its game, so no game moves until every ring is up.
  await Promise.all(clients.map((client) => client.send('Q').waitFor(() => client.lines.includes('V 1 F'))));
  whenAllDealt();
  return { clients, endings: await Promise.all(clients.map((client) => client.play())) };
}
