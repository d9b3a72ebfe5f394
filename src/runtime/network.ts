import type { RemoteInfo } from 'node:dgram';
import type { TableSettings } from '../peer/index.js';
import { AddressBook, type NodeAddress, resolveName } from './addresses.js';
import type { Clock } from './clock.js';
import { Envelope, type Opened, sealedBy } from './envelope/index.js';
import { stretch } from './envelope/key.js';
import { NodeError } from './errors.js';
import { Faults } from './faults.js';
import { Answerer } from './probes/index.js';
import { type Bind, Sockets } from './sockets.js';

export interface NetworkOptions {
  seat: number;
  /** Every node of the table, this one included. */
  addresses: readonly NodeAddress[];
  /** What the doctor is told. A bare ring has none. */
  settings?: TableSettings;
  bind?: Bind | undefined;
  /** The table password. */
  secret?: string | undefined;
  clock: Clock;
  onNotice(text: string): void;
}

const PLAIN_FIRST_BYTE = 'A'.charCodeAt(0);
const PASSWORD_CURE = 'Give every node the same "secret" in the config, or the same ANEL_SECRET.';

/** Datagrams to and from seats. Going out, each passes the envelope, the injected faults and the address book. */
export class Network {
  readonly faults: Faults;
  readonly book: AddressBook;
  readonly probes: Answerer;
  readonly #options: NetworkOptions;
  readonly #sockets: Sockets;
  readonly #envelope: Envelope | undefined;
  readonly #dropped = { password: 0, replay: 0, junk: 0 };
  readonly #told = new Set<number | 'a stranger'>();

  private constructor(options: NetworkOptions, sockets: Sockets, key: Uint8Array | undefined) {
    const { seat, addresses, settings, clock, onNotice } = options;
    const seats = addresses.map(({ id }) => id);
    this.#options = options;
    this.#sockets = sockets;
    this.#envelope = key && new Envelope(key, { seat, seats });
    this.book = new AddressBook(addresses, {
      clock,
      resolve: resolveName,
      onUnknown: ({ id, addr }) =>
        onNotice(`The name "${addr}" of seat ${id} does not resolve. Still trying; check its spelling in the config.`),
    });
    this.faults = new Faults(clock, (to, bytes) => {
      const endpoint = this.book.find(to);
      if (endpoint) sockets.send(bytes, endpoint);
    });
    const send = (to: number, probe: Uint8Array): void => this.faults.send(to, probe);
    this.probes = new Answerer({ seat, seats, role: 'node', settings, key, clock, book: this.book, sockets, send });
  }

  static async open(options: NetworkOptions): Promise<Network> {
    const { seat, addresses, secret: password } = options;
    const own = addresses.find(({ id }) => id === seat);
    if (!own) throw new NodeError(`Seat ${seat} has no address. Add it to the config.`, 'usage');
    const key = password === undefined ? undefined : await stretch(password);
    return new Network(options, await Sockets.open(own, options.bind), key);
  }

  /** What never reached the peer, or never left the machine. */
  get counters(): { password: number; replay: number; junk: number; socketErrors: number } {
    return { ...this.#dropped, socketErrors: this.#sockets.errors };
  }

  listen(receive: (frame: Uint8Array) => void): void {
    this.#sockets.onDatagram = (datagram, source) => {
      if (this.probes.take(datagram, source)) return;
      const frame = this.#envelope ? this.#unseal(this.#envelope, datagram, source) : this.#unlessSealed(datagram);
      if (frame) receive(frame);
    };
  }

  send(to: number, frame: Uint8Array): void {
    if (!this.#envelope) this.faults.send(to, frame);
    else for (const sealed of this.#envelope.seal(to, frame, this.#options.clock.now())) this.faults.send(to, sealed);
  }

  close(): Promise<void> {
    this.faults.release();
    return this.#sockets.close();
  }

  #unseal(envelope: Envelope, datagram: Uint8Array, source: RemoteInfo): Uint8Array | undefined {
    const { payload, replies, fault } = envelope.open(datagram, this.#options.clock.now());
    for (const { to, bytes } of replies) this.faults.send(to, bytes);
    if (fault) this.#drop(fault, source);
    return payload;
  }

  #drop({ kind, seat }: NonNullable<Opened['fault']>, source: RemoteInfo): void {
    if (kind === 'replay' || kind === 'junk') this.#dropped[kind]++;
    else if (kind === 'wrong-password') this.#otherPassword(seat, 'has a different table password from this node');
    else this.#otherPassword(this.book.seatAt(source.address, source.port), 'has no table password, and this node has');
  }

  #unlessSealed(datagram: Uint8Array): Uint8Array | undefined {
    const claimed = datagram[0] === PLAIN_FIRST_BYTE ? undefined : sealedBy(datagram);
    if (claimed === undefined) return datagram;
    const known = this.#options.addresses.some(({ id }) => id === claimed);
    this.#otherPassword(known ? claimed : undefined, 'has a table password, and this node has none');
    return undefined;
  }

  /** Only a notice: nothing proves who sent such a datagram, so it must not be able to stop a node. */
  #otherPassword(seat: number | undefined, fault: string): void {
    this.#dropped.password++;
    if (this.#told.has(seat ?? 'a stranger')) return;
    this.#told.add(seat ?? 'a stranger');
    this.#options.onNotice(`${seat === undefined ? 'Some node' : `Seat ${seat}`} ${fault}. ${PASSWORD_CURE}`);
  }
}
