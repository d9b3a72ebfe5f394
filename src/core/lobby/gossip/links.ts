import type { Address } from '../wire.js';
import type { BodyOf } from './messages.js';

/** A machine that has sent nothing for this long is not heard, and one that nobody has heard for twice that is away. */
const HEARD_MS = 2500;
export const AWAY_MS = 2 * HEARD_MS;
/** A link is blamed only once both of its ends have been here this long. */
export const TEST_MS = 3000;

type Beat = BodyOf<'beat'>;

interface Link {
  address: Address | undefined;
  serial: number;
  heardAt: number;
  /** By anyone, and since when without a break. */
  seenAt: number;
  hereSince: number;
  wide: boolean;
  beat: Beat | undefined;
}

/** `cut`: nothing from the one reaches the other. `narrow`: only small datagrams do. */
export interface Fault {
  from: string;
  to: string;
  kind: 'cut' | 'narrow';
}

/** Where the other machines are, which of them are here, and which links between them work. */
export class Links {
  readonly #links = new Map<string, Link>();

  constructor(private readonly self: string) {}

  get addresses(): Record<string, Address> {
    return Object.fromEntries([...this.#links].flatMap(([id, { address }]) => (address ? [[id, address]] : [])));
  }

  addressOf(id: string): Address | undefined {
    return this.#links.get(id)?.address;
  }

  /** Takes a machine to be here, until it has had the time to show it. */
  presume(id: string, now: number, address?: Address): void {
    const link = this.#see(id, now, now);
    link.hereSince = now;
    link.address = address ?? link.address;
  }

  /** False for a message that is no newer than the last. A recording must not be able to move a machine. */
  hear(id: string, serial: number, from: Address, wide: boolean, now: number): boolean {
    const known = this.#links.get(id);
    if (known && serial <= known.serial && now - known.heardAt < AWAY_MS) return false;
    const link = this.#see(id, now, now);
    Object.assign(link, { address: from, serial, heardAt: now, wide: link.wide || wide });
    return true;
  }

  /** `locate` turns an address as the sender has it into one that is good here. */
  noteBeat(id: string, beat: Beat, locate: (at: Address) => Address, now: number): void {
    this.#see(id, now, now).beat = beat;
    for (const { id: other, at } of beat.hears) {
      if (other === this.self) continue;
      const link = this.#see(other, now - HEARD_MS, now);
      if (!this.hears(other, now)) link.address = locate(at);
    }
  }

  isHere(id: string, now: number): boolean {
    return id === this.self || now - (this.#links.get(id)?.seenAt ?? -Infinity) < AWAY_MS;
  }

  hears(id: string, now: number): boolean {
    return now - (this.#links.get(id)?.heardAt ?? -Infinity) < HEARD_MS;
  }

  heard(now: number): Beat['hears'] {
    return [...this.#links].flatMap(([id, { address, wide }]) =>
      address && this.hears(id, now) ? { id, at: address, wide } : [],
    );
  }

  /** Its last beat, if that is recent. */
  beatOf(id: string, now: number): Beat | undefined {
    return this.hears(id, now) ? this.#links.get(id)?.beat : undefined;
  }

  /** Among these machines, the links that are not known to work. */
  unproven(ids: readonly string[], now: number): Fault[] {
    return ids.flatMap((to) => {
      const hears = to === this.self ? this.heard(now) : this.beatOf(to, now)?.hears;
      return ids.flatMap((from): Fault[] => {
        const link = hears?.find(({ id }) => id === from);
        return from === to || !hears || link?.wide ? [] : [{ from, to, kind: link ? 'narrow' : 'cut' }];
      });
    });
  }

  /** Those of them that have had their time. A machine that nobody hears has no bad link: it is going away. */
  faults(ids: readonly string[], now: number): Fault[] {
    const settled = ids.filter((id) => {
      const link = this.#links.get(id);
      return id === this.self || (link && now - link.hereSince >= TEST_MS && this.#isHeardBySome(id, now));
    });
    return this.unproven(settled, now);
  }

  #isHeardBySome(id: string, now: number): boolean {
    // For a while after a machine has died, the others still say that they hear it.
    const lately = (link: Link): boolean => link.heardAt > (this.#links.get(id)?.heardAt ?? -Infinity) + 1.5 * HEARD_MS;
    const vouches = ([other, link]: [string, Link]): boolean | undefined =>
      lately(link) && this.beatOf(other, now)?.hears.some((one) => one.id === id);
    return now - (this.#links.get(id)?.heardAt ?? -Infinity) < HEARD_MS / 2 || [...this.#links].some(vouches);
  }

  #see(id: string, at: number, now: number): Link {
    const fresh = {
      address: undefined,
      serial: 0,
      heardAt: -Infinity,
      seenAt: -Infinity,
      wide: false,
      beat: undefined,
    };
    const link = this.#links.get(id) ?? { ...fresh, hereSince: now };
    if (now - link.seenAt >= AWAY_MS) link.hereSince = now;
    link.seenAt = Math.max(link.seenAt, at);
    this.#links.set(id, link);
    return link;
  }
}
