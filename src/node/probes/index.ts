/**
 * The part of `anel doctor` that every node carries. A probe lists the seats that it is to pass, and each passes it on
 * at the same length. It is no frame and uses no envelope session, so the ring never knows of it.
 */
import type { RemoteInfo } from 'node:dgram';
import { unwrap } from '../../core/lobby/wire.js';
import { PROTOCOL_VERSION, type TableSettings } from '../../core/peer/index.js';
import { decodeFrame, HEADER_BYTES, readDatagram } from '../../core/ring/wire/datagram.js';
import { decrypt, isPlainFrame, readHeader } from '../envelope/datagram.js';
import { type AddressBook, literalEndpoint } from '../system/addresses.js';
import type { Clock } from '../system/clock.js';
import type { Sockets } from '../system/sockets.js';
import { packageVersion } from '../system/version.js';
import { type Card, isProbe, type Mismatch, type Probe, probedBy, readProbe, writeProbe } from './datagram.js';

/** Three greetings long. */
const RECENT_MS = 750;
const MAX_VISITS = 16;

export const SENDS_MALFORMED = {
  en: 'sends malformed frames: they arrive, so no firewall is at fault. Check which program runs there; "anel node --trace" shows each frame that is dropped.',
  pt: 'envia quadros malformados: eles chegam, então a culpa não é de um firewall. Veja qual programa roda lá; "anel node --trace" mostra cada quadro descartado.',
};

type State = 'sound' | Mismatch;
type Return = (datagram: Buffer) => void;

export interface AnswererOptions {
  seat: number;
  seats: readonly number[];
  role: Card['role'];
  settings: TableSettings | undefined;
  /** From the table password. A probe without it gets no answer. */
  key: Uint8Array | undefined;
  clock: Clock;
  book: Pick<AddressBook, 'seatAt'>;
  sockets: Pick<Sockets, 'send'>;
  /** To a seat's configured address. */
  send(to: number, datagram: Uint8Array): void;
}

export class Answerer {
  /** When a probe last came over the network, other than one of this seat's own on its way back. */
  probedAt = Number.NEGATIVE_INFINITY;
  readonly key: Uint8Array | undefined;
  readonly #options: AnswererOptions;
  readonly #version = packageVersion();
  readonly #visits = new Map<string, Return>();
  readonly #heard = new Map<number, { state: State; at: number }>();
  #attentiveUntil = Number.NEGATIVE_INFINITY;

  constructor(options: AnswererOptions) {
    this.#options = options;
    this.key = options.key;
  }

  /** Sees every datagram first. True if it was a probe, which is nobody else's business. */
  take(datagram: Buffer, source: RemoteInfo): boolean {
    const { seat, clock, sockets } = this.#options;
    if (!isProbe(datagram)) {
      if (datagram.length > 0 && clock.now() < this.#attentiveUntil) this.#overhear(datagram, source);
      return false;
    }
    const probe = readProbe(datagram, this.key);
    if (probe === undefined) return true;
    if (typeof probe === 'string' || probe.at === 0 || probe.route[0] !== seat) this.probedAt = clock.now();
    if (typeof probe === 'string') {
      this.#note(probedBy(datagram), probe);
      return true;
    }
    if (probe.at > 0) this.#note(probedBy(datagram), 'sound');
    const asker = source.port > 0 ? literalEndpoint(source.address, source.port) : undefined;
    this.pass(probe, datagram.length, (reply) => asker && sockets.send(reply, asker));
    return true;
  }

  /** Sends at most one datagram, of `length` bytes. `back` leads to whoever handed the probe in. */
  pass(probe: Probe, length: number, back: Return): void {
    const { seat, seats, clock, send } = this.#options;
    const { visit, route, at } = probe;
    // A lone stop answers for whichever seat it was taken, so that the asker learns of the mistake.
    if (at >= route.length || (route[at] !== seat && route.length > 1)) return;
    if (at === 0) this.#attentiveUntil = clock.now() + 2 * RECENT_MS;
    if (at === 0 && route.length > 1) this.#admit(visit, back);
    const onward = this.#stamp(probe, length);
    const next = route[at + 1];
    if (!onward) return;
    if (next === undefined) (at === 0 ? back : this.#visits.get(visit))?.(onward);
    else if (next !== seat && seats.includes(next)) send(next, onward);
  }

  #admit(visit: string, back: Return): void {
    if (!this.#visits.has(visit)) this.#visits.set(visit, back);
    const [oldest] = this.#visits.keys();
    if (oldest !== undefined && this.#visits.size > MAX_VISITS) this.#visits.delete(oldest);
  }

  #stamp(probe: Probe, length: number): Buffer | undefined {
    const { seat, role, settings, clock } = this.#options;
    const write = (card: Card | undefined): Buffer | undefined =>
      writeProbe({ ...probe, at: probe.at + 1, card }, seat, length, this.key);
    if (probe.ask !== probe.at) return write(probe.card);
    const recent = [...this.#heard].filter(([, { at }]) => clock.now() - at <= RECENT_MS);
    const heard = recent.flatMap(([other, { state }]): Card['heard'] =>
      state === 'malformed' ? [] : [[other, state]],
    );
    const malformed = recent.flatMap(([other, { state }]) => (state === 'malformed' ? other : []));
    const card = { seat, role, version: this.#version, protocol: PROTOCOL_VERSION, heard, malformed };
    return write({ ...card, settings }) ?? write(card);
  }

  /** A seat that cannot hear us, or cannot read us, still gives itself away by what it sends. */
  #overhear(datagram: Buffer, source: RemoteInfo): void {
    const sender = this.#options.book.seatAt(source.address, source.port);
    if (isPlainFrame(datagram)) {
      this.#note(sender, this.key ? 'no-password' : stateOfFrame(datagram));
      return;
    }
    const header = readHeader(datagram);
    if (!header) {
      // A lobby's datagram says nothing of how its node's frames are.
      if (!unwrap(datagram)) this.#note(sender, 'malformed');
      return;
    }
    const payload = this.key && decrypt(datagram, this.key);
    const mismatch: Mismatch = this.key ? 'other-password' : 'has-password';
    if (!payload) this.#note(sender ?? header.from, mismatch);
    else if (header.kind === 'data') this.#note(sender ?? header.from, stateOfFrame(payload));
  }

  #note(sender: number | undefined, state: State | undefined): void {
    const { seat, seats, clock } = this.#options;
    if (state === undefined || sender === undefined || sender === seat || !seats.includes(sender)) return;
    // A noisy link damages some of a sound node's datagrams.
    const last = this.#heard.get(sender);
    if (state === 'malformed' && last && last.state !== state && clock.now() - last.at <= RECENT_MS) return;
    this.#heard.set(sender, { state, at: clock.now() });
  }
}

function stateOfFrame(frame: Uint8Array): State | undefined {
  const datagram = readDatagram(frame);
  if (typeof datagram === 'string') return datagram === 'version' ? 'other-version' : 'malformed';
  if (datagram.parts === 1) return decodeFrame([datagram]) ? 'sound' : 'malformed';
  // Of a frame in parts, only the first shows whether a JSON object begins.
  if (datagram.part > 0) return undefined;
  return datagram.bytes.toString('latin1', HEADER_BYTES).startsWith('{') ? 'sound' : 'malformed';
}
