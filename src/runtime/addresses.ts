import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import type { Clock } from './clock.js';

/** Where a node listens, as config.json gives it. */
export interface NodeAddress {
  readonly id: number;
  /** An IPv4 or IPv6 address, or a host name. */
  readonly addr: string;
  readonly port: number;
}

export interface Endpoint {
  readonly ip: string;
  readonly port: number;
  readonly family: 4 | 6;
  readonly loopback: boolean;
}

/** The endpoint of an address that needs no resolver. */
export function literalEndpoint(addr: string, port: number): Endpoint | undefined {
  const ip = addr.toLowerCase() === 'localhost' ? '127.0.0.1' : addr;
  const family = isIP(ip);
  if (family === 0) return undefined;
  return { ip, port, family: family === 6 ? 6 : 4, loopback: ip.startsWith('127.') || ip === '::1' };
}

/** Prefers IPv4, so that every node picks the same address for a name that has both kinds. */
export async function resolveName(name: string): Promise<string> {
  return (await lookup(name, { verbatim: false })).address;
}

const ASK_AGAIN_MS = 500;
/** Containers start a few seconds apart, and their names with them. */
const TELL_AFTER_FAILURES = 10;

interface Listing {
  readonly address: NodeAddress;
  readonly named: boolean;
  endpoint: Endpoint | undefined;
  askAfter: number;
  failures: number;
}

export interface AddressBookOptions {
  clock: Clock;
  resolve(name: string): Promise<string>;
  /** Called once for a name that has never resolved, after several tries. */
  onUnknown(address: NodeAddress): void;
}

/**
 * Seats' endpoints. Nobody waits for the resolver: a name is looked up beside the sends to its seat, for as long
 * as that seat is off the ring, since a restarted container may come back at another address.
 */
export class AddressBook {
  readonly #listings = new Map<number, Listing>();
  readonly #options: AddressBookOptions;
  #linked: readonly number[] = [];

  constructor(addresses: readonly NodeAddress[], options: AddressBookOptions) {
    this.#options = options;
    for (const address of addresses) {
      const endpoint = literalEndpoint(address.addr, address.port);
      const askAfter = Number.NEGATIVE_INFINITY;
      this.#listings.set(address.id, { address, named: !endpoint, endpoint, askAfter, failures: 0 });
    }
  }

  /** These seats answer where they are, so their names need no more looking up. */
  setLinked(seats: readonly number[]): void {
    this.#linked = seats;
  }

  find(seat: number): Endpoint | undefined {
    const listing = this.#listings.get(seat);
    if (listing?.named && !(listing.endpoint && this.#linked.includes(seat))) void this.#ask(listing);
    return listing?.endpoint;
  }

  /** Whose configured address this is. Only for messages: a datagram's source proves nothing. */
  seatAt(ip: string, port: number): number | undefined {
    return [...this.#listings.values()].find(({ endpoint }) => endpoint?.ip === ip && endpoint.port === port)?.address
      .id;
  }

  async #ask(listing: Listing): Promise<void> {
    const { clock, resolve, onUnknown } = this.#options;
    if (clock.now() < listing.askAfter) return;
    listing.askAfter = Number.POSITIVE_INFINITY;
    try {
      listing.endpoint = literalEndpoint(await resolve(listing.address.addr), listing.address.port);
    } catch {
      if (!listing.endpoint && ++listing.failures === TELL_AFTER_FAILURES) onUnknown(listing.address);
    }
    listing.askAfter = clock.now() + ASK_AGAIN_MS;
  }
}
