import type { RemoteInfo } from 'node:dgram';
import { crc32 } from 'node:zlib';
import { type Address, unwrap, wrap } from '../../core/lobby/wire.js';
import type { Tunnel } from '../network.js';
import { type Endpoint, literalEndpoint } from '../system/addresses.js';
import { NodeError } from '../system/errors.js';
import { type Bind, Sockets } from '../system/sockets.js';

/** Where a table listens if it can, and so where `--at HOST` looks for one. */
export const TABLE_PORT = 20_000;
/** After the table's own head: a checksum of the match's id, and the seat that the datagram is for. */
const LABEL_BYTES = 6;
const WITHIN: RemoteInfo = { address: '127.0.0.1', port: 0, family: 'IPv4', size: 0 };

export const addressAt = (ip: string, port: number): Address => `${ip} ${port}`;

function endpointsAt(address: Address): Endpoint[] {
  const [ip = '', digits] = address.split(' ');
  const port = Number(digits);
  const endpoint = Number.isInteger(port) && port > 0 && port < 2 ** 16 ? literalEndpoint(ip, port) : undefined;
  return endpoint ? [endpoint] : [];
}

/**
 * A process's UDP sockets for a whole evening. The lobby and every node of every game share them, so there is one port
 * to open in a firewall, and the links that the lobby has tested are those that the ring will use.
 */
export class TablePort {
  onLobby: ((datagram: Buffer, from: Address) => void) | undefined;
  /** Sees whatever is not a table's datagram, before the node of a config does. */
  onOther: ((datagram: Buffer, source: RemoteInfo) => void) | undefined;
  readonly #tunnels = new Map<string, Tunnel>();
  #match: string | undefined;

  /** It sends from `main`. `others` are the sockets of this process's other configured seats. */
  constructor(
    readonly main: Sockets,
    private readonly others: readonly Sockets[] = [],
    private readonly locate: (address: Address) => readonly Endpoint[] = endpointsAt,
  ) {
    for (const sockets of [main, ...others]) sockets.divert = (datagram, source) => this.#take(datagram, source);
  }

  /** At the first of these ports that is free, or else at any. A port in `bind` is the only one tried. */
  static async open(bind: Bind, preferred: readonly (number | undefined)[]): Promise<TablePort> {
    const ports = bind.port === undefined ? [...preferred.filter((port) => port !== undefined), 0] : [bind.port];
    for (const port of ports) {
      const sockets = await Sockets.open({ id: 0, addr: '*', port }, bind).catch(() => undefined);
      if (sockets) return new TablePort(sockets);
    }
    const place = [bind.addr, bind.port].filter((part) => part !== undefined).join(', UDP ');
    throw new NodeError({
      en: `Cannot listen on ${place}: it is in use, or is not this machine's. Give --bind another address or port.`,
      pt: `Não foi possível escutar em ${place}: está em uso ou não é desta máquina. Dê outro endereço ou outra porta a --bind.`,
    });
  }

  send(to: Address, bytes: Uint8Array): void {
    for (const endpoint of this.locate(to)) this.main.send(bytes, endpoint);
  }

  /** For the node of `seat` in `match`. `route` gives another seat's address, or `here` if it is in this process. */
  tunnel(match: string, seat: number, route: (seat: number) => Address | 'here' | undefined): Tunnel {
    const tunnel: Tunnel = {
      onDatagram: undefined,
      send: (to, bytes) => {
        const [address, datagram] = [route(to), wrap('game', labelOf(match, to), bytes)];
        if (address === 'here') setImmediate(() => this.#take(datagram, WITHIN));
        else if (address) this.send(address, datagram);
      },
      door: (to) => {
        const address = route(to);
        return address && address !== 'here' ? this.locate(address)[0] : undefined;
      },
    };
    if (match !== this.#match) this.#tunnels.clear();
    this.#match = match;
    this.#tunnels.set(labelOf(match, seat).toString('hex'), tunnel);
    return tunnel;
  }

  async close(): Promise<void> {
    await Promise.all([this.main, ...this.others].map((sockets) => sockets.close()));
  }

  #take(datagram: Buffer, source: RemoteInfo): boolean {
    const { kind, body } = unwrap(datagram) ?? {};
    if (!body) this.onOther?.(datagram, source);
    else if (kind !== 'game') this.onLobby?.(datagram, addressAt(source.address, source.port));
    else this.#tunnels.get(body.toString('hex', 0, LABEL_BYTES))?.onDatagram?.(body.subarray(LABEL_BYTES), source);
    return body !== undefined;
  }
}

function labelOf(match: string, seat: number): Buffer {
  const label = Buffer.alloc(LABEL_BYTES);
  label.writeUInt32BE(crc32(match));
  label.writeUInt16BE(seat, 4);
  return label;
}
