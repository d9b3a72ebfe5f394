import { isIP } from 'node:net';
import type { Game, Seat } from '../core/table/game.js';
import { GAMES } from '../games/catalog.js';
import { type Config, findSeat, loadConfig, makeConfig } from '../node/config/index.js';
import { isOwnAddress, ownAddresses } from '../node/config/machine.js';
import { addressesInTime } from '../node/system/resolver.js';
import { LOOPBACK } from './ports.js';
import { UsageError } from './process/failure.js';

export const BOT_SEAT_NAMES = ['Ana', 'Bia', 'Caio', 'Davi', 'Eva', 'Fábio', 'Gil', 'Hugo'];

/** A config file, and what the command line says over it. */
export interface TableOptions {
  config?: string | undefined;
  game?: string | undefined;
  rule?: string[] | undefined;
  dealing?: string | undefined;
  grace?: string | undefined;
  timing?: string[] | undefined;
}

/** The config file, with the flags and the environment laid over it. */
export function loadTable(options: TableOptions, games: readonly Game[] = GAMES): Config {
  const { config = 'config.json', game, rule, dealing, grace, timing } = options;
  return loadConfig(games, config, {
    game,
    rules: rule,
    dealing,
    grace,
    timings: timing,
    secret: process.env.ANEL_SECRET,
  });
}

/** A table on loopback with no file, checked as a file is. Its ports are stand-ins, until a ring is started on it. */
export function localConfig(
  names: readonly (string | undefined)[],
  { game, rule, dealing, grace, timing }: TableOptions,
  dealer: Seat = 0,
): Config {
  const players = names.map((name, id) => ({ id, name, addr: LOOPBACK, port: 20_001 + id, dealer: id === dealer }));
  return makeConfig(GAMES, players, { game, rules: rule, dealing, grace, timings: timing });
}

/** The seats that `--seat` names, or else the only one whose address is this machine's. */
export async function chooseSeats(config: Config, named: readonly string[] = []): Promise<Seat[]> {
  if (named.length > 0) return [...new Set(named.map((one) => findSeat(config, one)))];
  const { here, slow } = await seatsOfThisMachine(config);
  if (here.length === 1) return here.map(({ id }) => id);
  const list = (players: Config['players']): string => players.map(({ name, addr }) => `${name} (${addr})`).join(', ');
  if (here.length > 1) {
    throw new UsageError({
      en: `Several seats are at this machine: ${list(here)}. Choose yours with --seat NAME.`,
      pt: `Vários lugares ficam nesta máquina: ${list(here)}. Escolha o seu com --seat NOME.`,
    });
  }
  if (slow.length > 0) {
    throw new UsageError({
      en: `Cannot tell which seat is at this machine: the resolver is too slow to answer for ${list(slow)}. Choose yours with --seat NAME, or write IP addresses in the config.`,
      pt: `Não dá para saber qual lugar fica nesta máquina: a rede demora demais para encontrar ${list(slow)}. Escolha o seu com --seat NOME ou escreva endereços IP na configuração.`,
    });
  }
  const own = ownAddresses().map(({ address }) => address);
  throw new UsageError({
    en: `No seat is at this machine, whose addresses are ${own.join(', ')}. The seats are ${list(config.players)}. Correct your address in the config, or choose a seat with --seat NAME.`,
    pt: `Nenhum lugar fica nesta máquina, cujos endereços são ${own.join(', ')}. Os lugares são ${list(config.players)}. Corrija o seu endereço na configuração ou escolha um lugar com --seat NOME.`,
  });
}

/** The first seat whose address is not this machine's. */
export async function seatElsewhere(config: Config): Promise<Config['players'][number] | undefined> {
  const { here } = await seatsOfThisMachine(config);
  return config.players.find((player) => !here.includes(player));
}

/** `slow`: those whose names were not looked up in time. */
async function seatsOfThisMachine({ players }: Config): Promise<Record<'here' | 'slow', Config['players']>> {
  const found = await Promise.all(players.map(({ addr }) => (isIP(addr) ? [addr] : addressesInTime(addr))));
  return {
    here: players.filter((_player, position) => found[position]?.some(isOwnAddress)),
    slow: players.filter((_player, position) => found[position] === undefined),
  };
}
