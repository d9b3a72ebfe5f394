/** A table from config.json. Its machines are at the config's addresses, and know each other by its settings. */

import { join } from 'node:path';
import { derive } from '../../core/dealing/primitives.js';
import { canonicalJson } from '../../core/ring/wire/genesis.js';
import type { Seat } from '../../core/table/game.js';
import { GAMES } from '../../games/catalog.js';
import { type Config, findSeat, seatName, tableSettings } from '../../node/config/index.js';
import { stretch } from '../../node/envelope/key.js';
import { systemClock as clock, type NodeOptions } from '../../node/index.js';
import { findTableDir } from '../../node/journal/index.js';
import { AddressBook } from '../../node/system/addresses.js';
import { addressesOf } from '../../node/system/resolver.js';
import { Sockets } from '../../node/system/sockets.js';
import { LobbyDriver, Memory, TablePort } from '../../node/table/index.js';
import type { Interrupts } from '../process/interrupts.js';
import { warn } from '../process/messages.js';
import type { EveningOptions, Extensions, Table } from './table.js';

const GREET_MS = 1000;

const machineAt = (seat: Seat): string => `seat-${seat}`;

interface Sitting {
  config: Config;
  seats: readonly [Seat, ...Seat[]];
  options: EveningOptions & { advise?: string | undefined };
  faults: NodeOptions['faults'];
}

/** Calls `use` with the table, and lets go of its ports once that has settled. */
export async function openConfigured<Result>(
  { config, seats, options, faults }: Sitting,
  { start, openGateway, waitingHints }: Extensions,
  interrupts: Interrupts,
  use: (table: Table) => Promise<Result>,
): Promise<Result> {
  const { players, secret, graceSeconds, timings } = config;
  const [settings, [first]] = [tableSettings(config), seats];
  const advise = options.advise === undefined ? undefined : findSeat(config, options.advise);
  // Only by opening it is it known whether there is one. The first game takes it.
  let gateway = await openGateway(config, first);
  const sockets = new Map<Seat, Sockets>();
  let greeter: NodeJS.Timeout | undefined;
  try {
    const password = secret === undefined ? undefined : await stretch(secret);
    for (const own of players.filter(({ id }) => seats.includes(id)))
      sockets.set(own.id, await Sockets.open(own, options.bind));
    const [main, ...others] = seats.flatMap((seat) => sockets.get(seat) ?? []);
    if (!main) throw new Error('a seat of the config has no address');
    // The nodes tell of a name that does not resolve.
    const book = new AddressBook(players, { clock, resolve: addressesOf, onUnknown() {} });
    const port = new TablePort(main, others, (machine) => book.find(Number(machine.replace('seat-', ''))));
    const dir = options.stateDir ?? (await findTableDir(first, players, settings));
    const memory = new Memory(join(dir, `table-seat-${first}.json`));
    // Without a password, whoever knows the settings has the key, as whoever knows them can greet the ring.
    const key = derive(password ?? new Uint8Array(32), ['lobby', canonicalJson(settings)]);
    const command = Buffer.from(derive(key, ['seats', ...seats])).toString('hex');
    if (options.new || memory.kept.command !== command) memory.forgetEvening();
    memory.belongTo(command);
    const machine = machineAt(first);
    const driver = new LobbyDriver(
      { self: machine, key, table: 'config', games: GAMES, configured: settings },
      port,
      memory,
    );
    const nameOf = (seat: Seat): string => seatName(players, seat);
    for (const seat of seats)
      driver.lobby.enter(nameOf(seat), 'script', driver.lobby.duty?.kind === 'play' ? 'thinking' : 'ready');
    const greet = (): void => {
      const here = players.filter(({ name }) => driver.lobby.situation?.present.some((member) => member.name === name));
      book.setLinked(here.map(({ id }) => id));
      for (const player of players) if (!here.includes(player)) driver.lobby.greet(machineAt(player.id));
    };
    greet();
    greeter = setInterval(greet, GREET_MS).unref();
    const hintsFor = waitingHints({ players, settings, bind: options.bind }, warn);
    return await use({
      options,
      interrupts,
      driver,
      port,
      memory,
      machine,
      key,
      names: [nameOf(first), ...seats.slice(1).map(nameOf)],
      patience: { graceSeconds, timings },
      // The stand-in addresses of a match say nothing of where its journals belong.
      nodeOptions: (game) => ({ faults, bind: options.bind, stateDir: game === config ? options.stateDir : dir }),
      phones: () => [],
      signs: () => ({ notices: [] }),
      configured: {
        config,
        start,
        advise,
        ownGame: (seat) => ({ options: { sockets: sockets.get(seat), key: password }, hints: hintsFor(seat) }),
        hasGateway: gateway !== undefined,
        async openGateway(game, seat) {
          const opened = gateway;
          gateway = undefined;
          return opened ?? openGateway(game, seat);
        },
      },
    });
  } finally {
    clearInterval(greeter);
    await gateway?.release();
    await Promise.all([...sockets.values()].map((one) => one.close()));
  }
}
