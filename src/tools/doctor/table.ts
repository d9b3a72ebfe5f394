import type { TableSettings } from '../../core/peer/index.js';
import type { NamedAddress } from '../../node/config/index.js';
import { isOwnAddress } from '../../node/config/machine.js';
import type { Bind } from '../../node/index.js';
import { type Endpoint, endpointsOf } from '../../node/system/addresses.js';
import { addressesInTime } from '../../node/system/resolver.js';

/** The table as this machine has it. */
export interface Table {
  /** In ring order. */
  players: readonly NamedAddress[];
  settings: TableSettings;
  bind: Bind | undefined;
}

/** A seat, and where this machine takes it to be: nowhere, if its name does not resolve. */
export interface Located extends NamedAddress {
  readonly endpoints: readonly Endpoint[];
}

export function literalSeats(players: readonly NamedAddress[]): Located[] {
  return players.map((player) => ({ ...player, endpoints: endpointsOf([player.addr], player.port) }));
}

export function locate(players: readonly NamedAddress[]): Promise<Located[]> {
  return Promise.all(
    literalSeats(players).map(async (seat) => {
      if (seat.endpoints.length > 0) return seat;
      return { ...seat, endpoints: endpointsOf((await addressesInTime(seat.addr)) ?? [], seat.port) };
    }),
  );
}

/** The first of the seat's addresses that is this machine's. */
export function endpointHere({ endpoints }: Located): Endpoint | undefined {
  return endpoints.find(({ ip, loopback }) => loopback || isOwnAddress(ip));
}

export const isHere = (seat: Located): boolean => endpointHere(seat) !== undefined;

export const isLoopback = ({ endpoints }: Located): boolean =>
  endpoints.length > 0 && endpoints.every(({ loopback }) => loopback);

export const ipsOf = ({ endpoints }: Located): string => endpoints.map(({ ip }) => ip).join(', ');
