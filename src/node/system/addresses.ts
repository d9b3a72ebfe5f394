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

export function endpointsOf(ips: readonly string[], port: number): Endpoint[] {
  return ips.flatMap((ip) => literalEndpoint(ip, port) ?? []);
}

const ASK_AGAIN_MS = 500;
/** Containers start a few seconds apart, and their names with them. */
const TELL_AFTER_FAILURES = 10;
/** The address that a seat sends from may be one that we cannot reach. So many broken rings later, we use them all. */
const MAX_DOUBTS = 2;

interface Listing {
  readonly address: NodeAddress;
  readonly named: boolean;
  endpoints: readonly Endpoint[];
  /** The one of them from which the seat was last heard, on its own. */
  heardAt: readonly Endpoint[] | undefined;
  doubts: number;
  askAfter: number;
  failures: number;
}

export interface AddressBookOptions {
  clock: Clock;
  /** No addresses, if the name does not resolve. */
  resolve(name: string): Promise<readonly string[]>;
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
      const endpoints = endpointsOf([address.addr], address.port);
      const fresh = { heardAt: undefined, doubts: 0, askAfter: Number.NEGATIVE_INFINITY, failures: 0 };
      this.#listings.set(address.id, { address, named: endpoints.length === 0, endpoints, ...fresh });
    }
  }

  /** These seats answer where they are, so their names need no more looking up. */
  setLinked(seats: readonly number[]): void {
    for (const [seat, listing] of this.#listings) {
      if (this.#linked.includes(seat) && !seats.includes(seat)) listing.doubts++;
    }
    this.#linked = seats;
  }

  /** Where to send. A name with several addresses is tried at all of them, until its seat is on the ring. */
  find(seat: number): readonly Endpoint[] {
    const listing = this.#listings.get(seat);
    if (!listing?.named) return listing?.endpoints ?? [];
    const linked = listing.endpoints.length > 0 && this.#linked.includes(seat);
    if (!linked) void this.#ask(listing);
    return (linked && listing.doubts < MAX_DOUBTS && listing.heardAt) || listing.endpoints;
  }

  /** Where the seat most likely listens: its only address, or the one that it was heard from. */
  likeliest(seat: number): Endpoint | undefined {
    const listing = this.#listings.get(seat);
    return listing?.endpoints.length === 1 ? listing.endpoints[0] : listing?.heardAt?.[0];
  }

  /** Notes a datagram's source, and says whose configured address that is. Only a hint: a source proves nothing. */
  seatAt(ip: string, port: number): number | undefined {
    for (const [seat, listing] of this.#listings) {
      const endpoint = listing.address.port === port && listing.endpoints.find((one) => one.ip === ip);
      if (!endpoint) continue;
      if (listing.named) listing.heardAt = [endpoint];
      return seat;
    }
    return undefined;
  }

  async #ask(listing: Listing): Promise<void> {
    const { clock, resolve, onUnknown } = this.#options;
    if (clock.now() < listing.askAfter) return;
    listing.askAfter = Number.POSITIVE_INFINITY;
    const askedAt = clock.now();
    const found = await resolve(listing.address.addr);
    listing.askAfter = clock.now() + ASK_AGAIN_MS;
    if (found.length > 0) {
      listing.endpoints = endpointsOf(found, listing.address.port);
      listing.heardAt = listing.heardAt?.some(({ ip }) => found.includes(ip)) ? listing.heardAt : undefined;
    } else if (listing.endpoints.length === 0 && listing.failures < TELL_AFTER_FAILURES) {
      // A slow failure counts for as many quick ones as would have fitted in its time.
      listing.failures += 1 + Math.floor((clock.now() - askedAt) / ASK_AGAIN_MS);
      if (listing.failures >= TELL_AFTER_FAILURES) onUnknown(listing.address);
    }
  }
}
