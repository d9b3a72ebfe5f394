/** Finding tables with no address: DNS-SD over multicast DNS, as the service `_anel._udp`. */

import type { RemoteInfo } from 'node:dgram';
import makeMdns from 'multicast-dns';
import { type Address, LOBBY_VERSION } from '../../core/lobby/wire.js';
import { ownAddresses, reachableAddresses } from '../config/machine.js';
import { addressAt } from './port.js';

const SERVICE = '_anel._udp.local';
const TTL_S = 10;
/** However many ask, a machine answers no more often than this. */
const ANSWER_GAP_MS = 100;
const INTERFACES_MS = 2000;

/** All that anyone on the network can learn of a table. None of it comes from the code. */
export interface Announcement {
  table: string;
  host: string;
  game: string;
  people: number;
}

export interface Sighting extends Announcement {
  address: Address;
  version: number;
}

export class Discovery {
  onSighting: ((sighting: Sighting) => void) | undefined;
  /** What to answer with, once this machine is at a table. */
  announce: (() => (Announcement & { machine: string; port: number }) | undefined) | undefined;
  /** A socket sends on one interface, and the system's own choice may well be a container's. So each has its own. */
  readonly #sockets = new Map<string, makeMdns.MulticastDNS>();
  readonly #watch = setInterval(() => this.#followInterfaces(), INTERFACES_MS).unref();
  #answer: NodeJS.Timeout | undefined;
  #answeredAt = -Infinity;

  /** `only`: the one address to use. */
  constructor(private readonly only: string | undefined) {
    this.#followInterfaces();
  }

  ask(): void {
    for (const mdns of this.#sockets.values()) mdns.query(SERVICE, 'PTR');
  }

  close(): void {
    clearInterval(this.#watch);
    clearTimeout(this.#answer);
    for (const mdns of this.#sockets.values()) mdns.destroy();
  }

  #followInterfaces(): void {
    const found = this.only ? [this.only] : reachableAddresses(ownAddresses());
    // With no network at all, two terminals on one machine still find each other.
    const addresses = found.length > 0 ? found : ['127.0.0.1'];
    for (const [address, mdns] of this.#sockets) {
      if (!addresses.includes(address) && this.#sockets.delete(address)) mdns.destroy();
    }
    for (const address of addresses.filter((one) => !this.#sockets.has(one))) {
      const mdns = makeMdns({ interface: address, bind: '0.0.0.0' });
      // Without multicast there is still --at, which both screens offer.
      mdns.on('error', () => {});
      mdns.on(
        'query',
        ({ questions }) => questions.some(({ name }) => name.toLowerCase() === SERVICE) && this.#answerSoon(),
      );
      mdns.on('response', (packet, source) => this.#read(packet, source));
      this.#sockets.set(address, mdns);
    }
  }

  #answerSoon(): void {
    const answer = (): void => {
      this.#answer = undefined;
      this.#answeredAt = performance.now();
      const own = this.announce?.();
      for (const [address, mdns] of this.#sockets) if (own) mdns.respond(recordsOf(own, address));
    };
    this.#answer ??= setTimeout(answer, Math.max(0, this.#answeredAt + ANSWER_GAP_MS - performance.now()));
  }

  #read({ answers, additionals }: makeMdns.ResponsePacket, source: RemoteInfo): void {
    const records = [...answers, ...additionals];
    for (const service of records) {
      if (service.type !== 'SRV' || !service.name.endsWith(`.${SERVICE}`)) continue;
      const texts = records.flatMap((record) =>
        record.type === 'TXT' && record.name === service.name ? record.data : [],
      );
      const field = (key: string): string =>
        texts
          .map(String)
          .find((text) => text.startsWith(`${key}=`))
          ?.slice(key.length + 1, 80) ?? '';
      this.onSighting?.({
        // The datagram's source is known to be in reach, which the address in a record need not be.
        address: addressAt(source.address, service.data.port),
        version: Number(field('v')),
        table: field('table'),
        host: field('host'),
        game: field('game'),
        people: Number(field('people')),
      });
    }
  }
}

function recordsOf(
  { machine, port, ...announcement }: Announcement & { machine: string; port: number },
  address: string,
): makeMdns.ResponseOutgoingPacket {
  const [name, target, ttl] = [`${machine}.${SERVICE}`, `anel-${machine}.local`, TTL_S];
  const data = Object.entries({ v: LOBBY_VERSION, ...announcement }).map(([key, value]) => `${key}=${value}`);
  return {
    answers: [{ type: 'PTR', name: SERVICE, ttl, data: name }],
    additionals: [
      { type: 'SRV', name, ttl, data: { port, target } },
      { type: 'TXT', name, ttl, data },
      { type: 'A', name: target, ttl, data: address },
    ],
  };
}
