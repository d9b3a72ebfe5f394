import type { RemoteInfo } from 'node:dgram';
import { joined, type Texts } from '../core/language.js';
import type { DROP_CAUSES, TableSettings } from '../core/peer/index.js';
import { Envelope, sealedBy } from './envelope/index.js';
import { stretch } from './envelope/key.js';
import { Faults } from './faults.js';
import { Answerer } from './probes/index.js';
import { AddressBook, type Endpoint, type NodeAddress } from './system/addresses.js';
import type { Clock } from './system/clock.js';
import { NodeError } from './system/errors.js';
import { Knocker } from './system/knocks.js';
import { refusalTexts } from './system/refusals.js';
import { addressesOf } from './system/resolver.js';
import { type Bind, Sockets, type Tap } from './system/sockets.js';

/** How a node reaches the other seats when a table, and not a config, says where they are. */
export interface Tunnel {
  send(to: number, datagram: Uint8Array): void;
  /** Where that seat's process listens, if that is not this one. */
  door(to: number): Endpoint | undefined;
  onDatagram: ((datagram: Buffer, source: RemoteInfo) => void) | undefined;
}

export interface NetworkOptions {
  seat: number;
  /** Every node of the table, this one included. */
  addresses: readonly NodeAddress[];
  /** What the doctor is told. A bare ring has none. */
  settings?: TableSettings;
  bind?: Bind | undefined;
  /** The table password. */
  secret?: string | undefined;
  /** In place of `secret`: a key that needs no stretching. */
  key?: Uint8Array | undefined;
  /** A table's sockets, which outlive the node. Default: it opens its own. */
  sockets?: Sockets | undefined;
  /** With it, the seats' addresses are not used. */
  tunnel?: Tunnel | undefined;
  tap?: Tap | undefined;
  clock: Clock;
  onNotice(texts: Texts): void;
}

export interface Origin {
  /** The seat from whose address the datagram came, if any. */
  seat: number | undefined;
  source: RemoteInfo;
}

/** A datagram that reached the node, and was not used. */
export interface Drop extends Origin {
  cause: (typeof DROP_CAUSES)[number] | 'password' | 'replay';
}

interface Listener {
  receive(frame: Uint8Array, origin: Origin): void;
  /** That seat's machine has refused a knock. */
  refused(seat: number): void;
  dropped?(drop: Drop): void;
}

const PLAIN_FIRST_BYTE = 'A'.charCodeAt(0);
const PASSWORD_CURE = {
  en: 'Give every node the same "secret" in the config, or the same ANEL_SECRET.',
  pt: 'Dê a todos os nós o mesmo "secret" na configuração ou o mesmo ANEL_SECRET.',
};

/** Datagrams to and from seats. Going out, each passes the envelope, the injected faults and the address book. */
export class Network {
  readonly faults: Faults;
  readonly book: AddressBook;
  readonly probes: Answerer;
  readonly #options: NetworkOptions;
  readonly #sockets: Sockets;
  readonly #envelope: Envelope | undefined;
  readonly #dropped = { password: 0, replay: 0, junk: 0 };
  readonly #knocker = new Knocker();
  readonly #told = new Set<string>();
  #listener: Listener | undefined;

  private constructor(options: NetworkOptions, sockets: Sockets, key: Uint8Array | undefined) {
    const { seat, addresses, settings, clock, onNotice } = options;
    const seats = addresses.map(({ id }) => id);
    this.#options = options;
    this.#sockets = sockets;
    sockets.tap = options.tap;
    this.#envelope = key && new Envelope(key, { seat, seats });
    this.book = new AddressBook(addresses, {
      clock,
      resolve: addressesOf,
      onUnknown: ({ id, addr }) =>
        onNotice({
          en: `The name "${addr}" of seat ${id} does not resolve. Still trying; check its spelling in the config.`,
          pt: `O nome "${addr}" do lugar ${id} não foi encontrado na rede. Tentando de novo; confira a grafia na configuração.`,
        }),
    });
    this.faults = new Faults(clock, (to, bytes) => this.#transmit(to, bytes));
    const send = (to: number, probe: Uint8Array): void => this.faults.send(to, probe);
    this.probes = new Answerer({ seat, seats, role: 'node', settings, key, clock, book: this.book, sockets, send });
  }

  static async open(options: NetworkOptions): Promise<Network> {
    const { seat, addresses, secret: password } = options;
    const own = addresses.find(({ id }) => id === seat);
    if (!own)
      throw new NodeError(
        {
          en: `Seat ${seat} has no address. Add it to the config.`,
          pt: `O lugar ${seat} está sem endereço. Acrescente-o à configuração.`,
        },
        'usage',
      );
    const key = options.key ?? (password === undefined ? undefined : await stretch(password));
    return new Network(options, options.sockets ?? (await Sockets.open(own, options.bind)), key);
  }

  /** What never reached the peer, or never left the machine. */
  get counters(): { password: number; replay: number; junk: number; socketErrors: number } {
    return { ...this.#dropped, socketErrors: this.#sockets.errors };
  }

  listen(listener: Listener): void {
    this.#listener = listener;
    this.#knocker.onRefused = (seat) => listener.refused(seat);
    this.#inlet.onDatagram = (datagram, source) => {
      if (datagram.length === 0 || this.probes.take(datagram, source)) return;
      const origin = { seat: this.book.seatAt(source.address, source.port), source };
      const frame = this.#envelope
        ? this.#unseal(this.#envelope, datagram, origin)
        : this.#unlessSealed(datagram, origin);
      if (frame) listener.receive(frame, origin);
    };
  }

  /** An empty frame is a knock, which says nothing and so needs no envelope. A seat has no sealed link to itself. */
  send(to: number, frame: Uint8Array): void {
    if (!this.#envelope || frame.length === 0) this.faults.send(to, frame);
    else if (to !== this.#options.seat)
      for (const sealed of this.#envelope.seal(to, frame, this.#options.clock.now())) this.faults.send(to, sealed);
  }

  /** Tells the user, unless something was told under this `topic` before. */
  noticeOnce(topic: string, texts: () => Texts): void {
    if (this.#told.has(topic)) return;
    this.#told.add(topic);
    this.#options.onNotice(texts());
  }

  async close(): Promise<void> {
    this.#knocker.close();
    this.faults.release();
    this.#inlet.onDatagram = undefined;
    if (!this.#options.sockets) await this.#sockets.close();
  }

  get #inlet(): Pick<Tunnel, 'onDatagram'> {
    return this.#options.tunnel ?? this.#sockets;
  }

  #transmit(to: number, bytes: Uint8Array): void {
    const { tunnel } = this.#options;
    if (bytes.length === 0) {
      const door = tunnel ? tunnel.door(to) : this.book.likeliest(to);
      if (door) this.#knocker.knock(to, door);
      return;
    }
    if (tunnel) {
      tunnel.send(to, bytes);
      return;
    }
    const endpoints = this.book.find(to);
    const code = this.#sockets.refusal(endpoints);
    if (code !== undefined) {
      const ip = endpoints[0]?.ip;
      const whom = { en: `seat ${to} at ${ip}`, pt: `o lugar ${to}, em ${ip}` };
      this.noticeOnce(code, () => refusalTexts(code, whom));
    }
    for (const endpoint of endpoints) this.#sockets.send(bytes, endpoint);
  }

  #unseal(envelope: Envelope, datagram: Uint8Array, origin: Origin): Uint8Array | undefined {
    const { payload, replies, fault } = envelope.open(datagram, this.#options.clock.now());
    for (const { to, bytes } of replies) this.faults.send(to, bytes);
    if (fault?.kind === 'replay' || fault?.kind === 'junk') this.#drop(fault.kind, origin);
    else if (fault?.kind === 'wrong-password')
      this.#otherPassword(fault.seat, origin, {
        en: 'has a different table password from this node',
        pt: 'tem uma senha de mesa diferente da deste nó',
      });
    else if (fault)
      this.#otherPassword(origin.seat, origin, {
        en: 'has no table password, and this node has',
        pt: 'não tem senha de mesa, e este nó tem',
      });
    return payload;
  }

  #unlessSealed(datagram: Uint8Array, origin: Origin): Uint8Array | undefined {
    const claimed = datagram[0] === PLAIN_FIRST_BYTE ? undefined : sealedBy(datagram);
    if (claimed === undefined) return datagram;
    const known = this.#options.addresses.some(({ id }) => id === claimed);
    this.#otherPassword(known ? claimed : undefined, origin, {
      en: 'has a table password, and this node has none',
      pt: 'tem uma senha de mesa, e este nó não',
    });
    return undefined;
  }

  /** Only a notice: nothing proves who sent such a datagram, so it must not be able to stop a node. */
  #otherPassword(seat: number | undefined, origin: Origin, fault: Texts): void {
    this.#drop('password', origin);
    const who =
      seat === undefined ? { en: 'Some node', pt: 'Algum nó' } : { en: `Seat ${seat}`, pt: `O lugar ${seat}` };
    this.noticeOnce(`password ${seat}`, () => joined([who, ' ', fault, '. ', PASSWORD_CURE]));
  }

  #drop(cause: 'password' | 'replay' | 'junk', origin: Origin): void {
    this.#dropped[cause]++;
    this.#listener?.dropped?.({ cause, ...origin });
  }
}
