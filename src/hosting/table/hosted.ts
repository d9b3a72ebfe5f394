/** A table that `anel host` opened. Its machines know each other by its key, wherever they are. */

import { decode } from '../../core/dealing/primitives.js';
import type { Lobby } from '../../core/lobby/index.js';
import { GAMES } from '../../games/catalog.js';
import { LobbyDriver, type Pass } from '../../node/table/index.js';
import type { Interrupts } from '../process/interrupts.js';
import { SEED_WARNING, warn } from '../process/messages.js';
import { localConfig } from '../table-config.js';
import { spendEvening } from './evening.js';
import { Phones } from './phones.js';
import { boundTo, type HostedOptions, type Premises } from './premises.js';
import { Signs } from './signs.js';

const CHORES_MS = 500;

interface Arrival {
  name: string;
  pass: Omit<Pass, 'port'>;
  /** Seats the user. */
  enter(lobby: Lobby): void;
  /** Called twice a second, and once more at the end. */
  chore?(lobby: Lobby): void;
}

/** Returns the exit status. */
export async function sitDown(
  options: HostedOptions,
  premises: Premises,
  { name, pass, enter, chore }: Arrival,
  interrupts: Interrupts,
): Promise<number> {
  const { dir, memory, port } = premises;
  const { code, table, machine } = pass;
  const { grace, timing, lang, bind } = options;
  const { graceSeconds, timings } = localConfig([undefined, undefined], { grace, timing });
  if (options.seed !== undefined) warn(SEED_WARNING);
  memory.note({ pass: { ...pass, port: port.main.port } });
  const key = decode(pass.key);
  const driver = new LobbyDriver({ self: machine, key, table, code, games: GAMES }, port, memory);
  const { lobby } = driver;
  enter(lobby);
  const phones = new Phones({ owner: name, lang, host: boundTo(bind) ?? '0.0.0.0', driver, memory });
  const signs = new Signs(options, premises, pass, lobby);
  const chores = setInterval(() => {
    signs.step();
    phones.step();
    chore?.(lobby);
    // Whoever takes over from the host takes over the phones too.
    if (lobby.situation?.host?.machine === machine) phones.open().catch((error) => driver.onFailure?.(error));
  }, CHORES_MS);
  try {
    if (lobby.situation?.setup.opener === name || phones.guests.length > 0) await phones.open();
    return await spendEvening({
      options,
      interrupts,
      driver,
      port,
      memory,
      machine,
      key,
      names: [name],
      patience: { graceSeconds, timings },
      nodeOptions: () => ({ stateDir: dir }),
      phones: () => phones.guests,
      signs: () => signs.shown(phones.server),
    });
  } finally {
    clearInterval(chores);
    driver.close();
    chore?.(lobby);
    await phones.close(interrupts.signal);
  }
}
