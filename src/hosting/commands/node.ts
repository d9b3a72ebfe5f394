/** `anel node`: some seats of a table whose other seats run elsewhere. */

import { type Config, findSeat } from '../../node/config/index.js';
import type { NodeOptions } from '../../node/index.js';
import { UsageError } from '../process/failure.js';
import { withInterrupts } from '../process/interrupts.js';
import { SEED_WARNING, warn } from '../process/messages.js';
import { type EveningOptions, type Extensions, openConfigured, spendEvening } from '../table/index.js';
import { chooseSeats, loadTable, type TableOptions } from '../table-config.js';

interface FaultOptions {
  loss?: number | undefined;
  duplicate?: number | undefined;
  corrupt?: number | undefined;
  delay?: number | undefined;
  cut?: string[] | undefined;
  link?: string[] | undefined;
}

export interface RunOptions extends TableOptions, EveningOptions, FaultOptions {
  seat?: string[] | undefined;
  advise?: string | undefined;
}

/** Runs this process's seats for as many games as are wanted, and returns the exit status. */
export function runNode(options: RunOptions, extensions: Extensions): Promise<number> {
  return withInterrupts(async (interrupts) => {
    const config = loadTable(options);
    const [first = 0, ...others] = await chooseSeats(config, options.seat);
    if (options.bind?.port && others.length > 0) {
      throw new UsageError({
        en: 'Several seats cannot share the port in --bind. Bind only an address, or run one a process.',
        pt: 'Vários lugares não podem dividir a porta de --bind. Dê só um endereço ou rode um processo por lugar.',
      });
    }
    const faults = injectedFaults(options, config);
    if (options.seed !== undefined && !process.send) warn(SEED_WARNING);
    return openConfigured({ config, seats: [first, ...others], options, faults }, extensions, interrupts, spendEvening);
  });
}

function injectedFaults(
  { loss, duplicate, corrupt, delay, cut = [], link }: FaultOptions,
  config: Config,
): NodeOptions['faults'] {
  const cuts = cut.map((seat) => ({ cut: true, to: findSeat(config, seat) }));
  const links = link?.map((seat) => ({ to: findSeat(config, seat) })) ?? [{}];
  if (!(loss || duplicate || corrupt || delay)) return cuts;
  const weather = { loss: loss ?? 0, duplicate: duplicate ?? 0, corrupt: corrupt ?? 0, delayMs: delay ?? 0 };
  return [...links.map((where) => ({ ...weather, ...where })), ...cuts];
}
