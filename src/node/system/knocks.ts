import { createSocket, type Socket } from 'node:dgram';
import type { Endpoint } from './addresses.js';
import { errorCode } from './errors.js';

/** How each system reports ICMP's "port unreachable". */
const REFUSALS: readonly unknown[] = ['ECONNREFUSED', 'ECONNRESET'];
const EMPTY = new Uint8Array();

interface Door {
  readonly at: Endpoint;
  readonly socket: Socket;
  connected: boolean;
}

/**
 * Sends seats the ring's knocks: empty datagrams, which a machine refuses once the seat's process has died. Only a
 * connected socket is told of a refusal, so each seat gets one of its own.
 */
export class Knocker {
  onRefused: ((seat: number) => void) | undefined;
  readonly #doors = new Map<number, Door>();
  #closed = false;

  knock(seat: number, at: Endpoint): void {
    if (this.#closed) return;
    const door = this.#doors.get(seat);
    if (door?.at.ip !== at.ip || door.at.port !== at.port) this.#open(seat, at);
    else if (door.connected) door.socket.send(EMPTY, (error) => this.#hear(seat, error));
  }

  close(): void {
    this.#closed = true;
    for (const seat of this.#doors.keys()) this.#shut(seat);
  }

  #open(seat: number, at: Endpoint): void {
    this.#shut(seat);
    const door = { at, socket: createSocket(at.family === 4 ? 'udp4' : 'udp6').unref(), connected: false };
    this.#doors.set(seat, door);
    door.socket.on('error', (error) => (door.connected ? this.#hear(seat, error) : this.#shut(seat)));
    door.socket.on('connect', () => {
      door.connected = true;
      this.knock(seat, at);
    });
    // On every interface it would make a firewall ask about a table that never leaves the machine.
    const own = at.loopback ? { 4: '127.0.0.1', 6: '::1' }[at.family] : undefined;
    door.socket.bind(0, own, () => door.socket.connect(at.port, at.ip));
  }

  #shut(seat: number): void {
    this.#doors.get(seat)?.socket.close();
    this.#doors.delete(seat);
  }

  #hear(seat: number, error: Error | null): void {
    if (!error || this.#closed) return;
    if (REFUSALS.includes(errorCode(error))) this.onRefused?.(seat);
    // The socket may be tied to an address that this machine no longer has.
    else this.#shut(seat);
  }
}
