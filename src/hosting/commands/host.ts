/** `anel host`: opens a table, which others join by its code. */

import { randomBytes } from 'node:crypto';
import { decode, derive, encode } from '../../core/dealing/primitives.js';
import { listed } from '../../core/language.js';
import { type Lobby, makeCode, type Setup } from '../../core/lobby/index.js';
import { usualSeats } from '../../core/table/game.js';
import { GAMES } from '../../games/catalog.js';
import { readGame } from '../../node/config/index.js';
import { UsageError } from '../process/failure.js';
import { withInterrupts } from '../process/interrupts.js';
import { warn } from '../process/messages.js';
import { sitDown } from '../table/hosted.js';
import { type HostedOptions, nameOf, ownAddress, withPremises } from '../table/premises.js';
import { ConfigSaver } from '../table/saving.js';
import { localConfig, type TableOptions } from '../table-config.js';

export interface HostOptions extends HostedOptions, TableOptions {
  players?: number | undefined;
  save?: string | undefined;
}

const BACK = {
  en: 'Back at the table that this command opened before. --new opens another.',
  pt: 'De volta à mesa que este comando abriu antes. --new abre outra.',
};

/** Returns the exit status. */
export function host(options: HostOptions): Promise<number> {
  const name = nameOf(options);
  const setup = setupOf(options, name);
  return withInterrupts((interrupts) =>
    withPremises(options, ['host', setup], (premises) => {
      const { memory } = premises;
      const before = memory.evening.lobby && memory.evening.pass;
      const id = (): string => randomBytes(4).toString('hex');
      const pass = before ?? {
        code: makeCode(randomBytes(32)),
        key: encode(randomBytes(32)),
        table: id(),
        machine: id(),
      };
      const secret = encode(derive(decode(pass.key), ['config'], 18));
      const saver =
        options.save === undefined ? undefined : new ConfigSaver(options.save, secret, before !== undefined);
      if (before) warn(BACK);
      // The link of an earlier table must not open this one.
      else if (memory.kept.invitation) memory.keep({ invitation: undefined });
      const enter = (lobby: Lobby): void => {
        if (before) return;
        lobby.open(setup);
        lobby.enter(name, 'person', setup.waitFor === undefined ? 'thinking' : 'ready');
      };
      const chore = (lobby: Lobby): void => saver?.step(lobby, ownAddress(options, lobby));
      return sitDown(options, premises, { name, pass, enter, chore }, interrupts);
    }),
  );
}

function setupOf(options: HostOptions, opener: string): Setup {
  const chosen = readGame(GAMES, options.game);
  const count = options.players ?? usualSeats(chosen);
  if (!chosen.seatCounts.includes(count)) {
    const { en, pt } = listed(chosen.seatCounts, 'or');
    throw new UsageError({
      en: `${chosen.name} is for ${en} players. Give one of those to --players.`,
      pt: `${chosen.name} é para ${pt} jogadores. Dê um desses números a --players.`,
    });
  }
  const { game, rules, dealing } = localConfig(Array.from({ length: count }), options);
  // With nobody to say when, a script waits for the game's usual table.
  const asked = options.web !== undefined ? !options.json : !options.bot && !options.json && process.stdin.isTTY;
  const waitFor = options.players ?? (asked && !options.bot ? undefined : count);
  return { game, rules, dealing, opener, order: [], bots: [], excused: [], waitFor };
}
