import type { Config } from './index.js';

/** The part of a config on which all nodes must agree: no address, timing or password. */
export function tableSettings({ game, rules, dealing, players, dealer }: Config): Pick<
  Config,
  'game' | 'rules' | 'dealing' | 'dealer'
> & {
  seats: { id: number; name: string }[];
} {
  return { game, rules, dealing, seats: players.map(({ id, name }) => ({ id, name })), dealer };
}

export function seatName(seats: readonly { id: number; name: string }[], seat: number): string {
  return seats.find(({ id }) => id === seat)?.name ?? `seat ${seat}`;
}
