import { createSocket, type RemoteInfo, type Socket } from 'node:dgram';
import { type Endpoint, literalEndpoint, type NodeAddress } from './addresses.js';
import { errorCode, NodeError } from './errors.js';

/** Where to listen instead of the seat's own address, as behind a port mapping. */
export interface Bind {
  readonly addr?: string | undefined;
  readonly port?: number | undefined;
}

/** A node's UDP sockets: one, unless the table mixes IPv4 and IPv6 or the seat's address is a name. */
export class Sockets {
  /** Failed sends and reads. UDP loses datagrams anyway, so none is fatal. */
  errors = 0;
  onDatagram: ((datagram: Buffer, source: RemoteInfo) => void) | undefined;

  readonly #listening = new Map<4 | 6, { socket: Socket; loopback: boolean }>();
  readonly #sendOnly = new Map<4 | 6, Socket>();

  /** Listens on the seat's address, or on every interface where that is a name: others may resolve it otherwise. */
  static async open(own: NodeAddress, bind: Bind = {}): Promise<Sockets> {
    const port = bind.port ?? own.port;
    const exact = literalEndpoint(bind.addr ?? own.addr, port);
    const sockets = new Sockets();
    try {
      if (exact) await sockets.#listen(exact, false);
      else await sockets.#listenEverywhere(port);
    } catch (error) {
      await sockets.close();
      throw bindError(error, bind.addr ?? own.addr, port, own.id);
    }
    return sockets;
  }

  /** On any free port. */
  static async spare(): Promise<Sockets> {
    const sockets = new Sockets();
    await sockets.#listenEverywhere(0);
    return sockets;
  }

  send(bytes: Uint8Array, to: Endpoint): void {
    const own = this.#listening.get(to.family);
    const socket = own && (to.loopback || !own.loopback) ? own.socket : this.#sender(to.family);
    socket.send(bytes, to.port, to.ip, this.#count);
  }

  async close(): Promise<void> {
    this.onDatagram = undefined;
    // One turn of the loop lets the last sends leave.
    await new Promise((resolve) => setImmediate(resolve));
    const sockets = [...[...this.#listening.values()].map(({ socket }) => socket), ...this.#sendOnly.values()];
    await Promise.all(sockets.map((socket) => new Promise<void>((resolve) => socket.close(resolve))));
  }

  readonly #count = (error: Error | null): void => {
    if (error) this.errors++;
  };

  #create(family: 4 | 6, ipv6Only: boolean): Socket {
    return createSocket({
      type: family === 4 ? 'udp4' : 'udp6',
      ipv6Only,
      // Only addresses get here, and the default lookup would put off every send by a tick.
      lookup: (ip, _options, found) => found(null, ip, family),
    }).on('error', this.#count);
  }

  /** For a destination that no listening socket can reach. Answers go to configured addresses, so any port will do. */
  #sender(family: 4 | 6): Socket {
    const socket = this.#sendOnly.get(family) ?? this.#create(family, false);
    this.#sendOnly.set(family, socket);
    return socket;
  }

  async #listen({ ip, port, family, loopback }: Endpoint, ipv6Only: boolean): Promise<void> {
    const socket = this.#create(family, ipv6Only);
    socket.on('message', (datagram, source) => this.onDatagram?.(datagram, source));
    try {
      await new Promise<void>((resolve, reject) => socket.once('error', reject).bind(port, ip, resolve));
    } catch (error) {
      socket.close();
      throw error;
    }
    this.#listening.set(family, { socket, loopback });
  }

  async #listenEverywhere(port: number): Promise<void> {
    await this.#listen({ ip: '0.0.0.0', port, family: 4, loopback: false }, false);
    try {
      await this.#listen({ ip: '::', port, family: 6, loopback: false }, true);
    } catch (error) {
      // Any other failure means a machine without IPv6.
      if (errorCode(error) === 'EADDRINUSE') throw error;
      this.errors = 0;
    }
  }
}

function bindError(error: unknown, addr: string, port: number, seat: number): NodeError {
  const code = errorCode(error);
  switch (code) {
    case 'EADDRINUSE':
      return new NodeError(
        `UDP port ${port} on ${addr} is already in use. Is seat ${seat} already running? ` +
          'Stop whatever uses the port, or give the seat another port in the config.',
      );
    case 'EADDRNOTAVAIL':
    case 'EAFNOSUPPORT':
      return new NodeError(
        `Seat ${seat} is to listen on ${addr}, which is not an address of this machine. ` +
          'Check --seat and the config; behind a port mapping, add --bind 0.0.0.0.',
        'usage',
      );
    case 'EACCES':
      // Windows sets ranges of high ports aside, and refuses them in the same way.
      return new NodeError(
        port > 1023
          ? `The system keeps UDP port ${port} for itself. Give seat ${seat} another port in the config.`
          : `This user may not listen on UDP port ${port}. Give seat ${seat} a port above 1023.`,
      );
    default:
      return new NodeError(`Cannot listen on ${addr}, UDP port ${port} (${code}). Check the seat's address.`);
  }
}
