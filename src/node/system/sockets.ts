import { createSocket, type RemoteInfo, type Socket } from 'node:dgram';
import type { AddressInfo } from 'node:net';
import { attempt } from '../../core/attempt.js';
import { type Endpoint, literalEndpoint, type NodeAddress } from './addresses.js';
import { errorCode, NodeError } from './errors.js';
import { isRefusal } from './refusals.js';

/** Where to listen instead of the seat's own address, as behind a port mapping. */
export interface Bind {
  readonly addr?: string | undefined;
  readonly port?: number | undefined;
}

/** Is shown each datagram as it is on the wire. The local address may be a wildcard. */
export type Tap = (way: 'in' | 'out', bytes: Uint8Array, local: Place, remote: Place) => void;
type Place = Pick<AddressInfo, 'address' | 'port'>;

/** A node's UDP sockets: one, unless the table mixes IPv4 and IPv6 or the seat's address is a name. */
export class Sockets {
  /** Failed sends and reads. UDP loses datagrams anyway, so none is fatal. */
  errors = 0;
  onDatagram: ((datagram: Buffer, source: RemoteInfo) => void) | undefined;
  tap: Tap | undefined;
  /** Sees every datagram first, and returns true for one that is not the node's. */
  divert: ((datagram: Buffer, source: RemoteInfo) => boolean) | undefined;

  readonly #listening = new Map<4 | 6, { socket: Socket; loopback: boolean }>();
  readonly #sendOnly = new Map<4 | 6, Socket>();
  readonly #refusals = new Map<string, string>();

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

  /** The port that it listens on, which the system may have chosen. */
  get port(): number {
    const [first] = this.#listening.values();
    return first?.socket.address().port ?? 0;
  }

  send(bytes: Uint8Array, to: Endpoint): void {
    const own = this.#listening.get(to.family);
    const socket = own && (to.loopback || !own.loopback) ? own.socket : this.#sender(to.family);
    this.#tap('out', bytes, socket, { address: to.ip, port: to.port });
    socket.send(bytes, to.port, to.ip, (error) => {
      this.#count(error);
      const code = errorCode(error);
      if (code !== undefined && isRefusal(code)) this.#refusals.set(`${to.ip} ${to.port}`, code);
      else if (this.#refusals.size > 0) this.#refusals.delete(`${to.ip} ${to.port}`);
    });
  }

  /** The system's code, such as `EHOSTUNREACH`, if it refused the last send to each of these. */
  refusal(endpoints: readonly Endpoint[]): string | undefined {
    if (this.#refusals.size === 0) return undefined;
    const codes = endpoints.map(({ ip, port }) => this.#refusals.get(`${ip} ${port}`));
    return codes.includes(undefined) ? undefined : codes[0];
  }

  async close(): Promise<void> {
    this.onDatagram = this.divert = undefined;
    // One turn of the loop lets the last sends leave.
    await new Promise((resolve) => setImmediate(resolve));
    const sockets = [...[...this.#listening.values()].map(({ socket }) => socket), ...this.#sendOnly.values()];
    await Promise.all(sockets.map((socket) => new Promise<void>((resolve) => socket.close(resolve))));
  }

  readonly #count = (error: Error | null): void => {
    if (error) this.errors++;
  };

  #tap(way: 'in' | 'out', bytes: Uint8Array, socket: Socket, remote: Place): void {
    if (!this.tap) return;
    // A socket that only sends has no address until it has sent.
    const unbound = { address: remote.address.includes(':') ? '::' : '0.0.0.0', port: 0 };
    this.tap(way, bytes, attempt(() => socket.address()) ?? unbound, remote);
  }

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
    socket.on('message', (datagram, source) => {
      this.#tap('in', datagram, socket, source);
      if (!this.divert?.(datagram, source)) this.onDatagram?.(datagram, source);
    });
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
  if (code === 'EADDRNOTAVAIL' && addr.startsWith('127.') && addr !== '127.0.0.1') {
    const alias = `"sudo ifconfig lo0 alias ${addr} up"`;
    return new NodeError(
      {
        en: `Seat ${seat} is to listen on ${addr}, but this system, like macOS, has only 127.0.0.1 for loopback. Give the seats 127.0.0.1 and different ports or, on macOS, run ${alias}.`,
        pt: `O lugar ${seat} deveria escutar em ${addr}, mas este sistema, como o macOS, só tem 127.0.0.1 como loopback. Dê aos lugares 127.0.0.1 e portas diferentes ou, no macOS, rode ${alias}.`,
      },
      'usage',
    );
  }
  switch (code) {
    case 'EADDRINUSE':
      return new NodeError({
        en: `UDP port ${port} on ${addr} is already in use. Is seat ${seat} already running? Stop whatever uses the port, or give the seat another port in the config, and restart every node with it.`,
        pt: `A porta UDP ${port} em ${addr} já está em uso. O lugar ${seat} já está rodando? Encerre o que usa a porta ou dê outra ao lugar na configuração, e reinicie todos os nós com ela.`,
      });
    case 'EADDRNOTAVAIL':
    case 'EAFNOSUPPORT':
      return new NodeError(
        {
          en: `Seat ${seat} is to listen on ${addr}, which is not an address of this machine. Check --seat and the config; behind a port mapping, add --bind 0.0.0.0.`,
          pt: `O lugar ${seat} deveria escutar em ${addr}, que não é um endereço desta máquina. Confira --seat e a configuração; se há redirecionamento de porta, acrescente --bind 0.0.0.0.`,
        },
        'usage',
      );
    case 'EACCES':
      // Windows sets ranges of high ports aside, and refuses them in the same way.
      if (port > 1023) {
        return new NodeError({
          en: `The system keeps UDP port ${port} for itself. Give seat ${seat} another port in the config.`,
          pt: `O sistema reserva a porta UDP ${port}. Dê outra porta ao lugar ${seat} na configuração.`,
        });
      }
      return new NodeError({
        en: `This user may not listen on UDP port ${port}. Give seat ${seat} a port above 1023.`,
        pt: `Este usuário não pode escutar na porta UDP ${port}. Dê ao lugar ${seat} uma porta acima de 1023.`,
      });
    default:
      return new NodeError({
        en: `Cannot listen on ${addr}, UDP port ${port} (${code}). Check the seat's address.`,
        pt: `Não foi possível escutar em ${addr}, porta UDP ${port} (${code}). Confira o endereço do lugar.`,
      });
  }
}
