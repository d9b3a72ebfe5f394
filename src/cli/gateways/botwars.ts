/** A TrucoBotWars bot as a player, for a series or for one seat of `anel node`. */

import { randomInt } from 'node:crypto';
import type { Config } from '../../config/index.js';
import { seededRandom } from '../../games/random.js';
import { BOTWARS_GAME, type BotFault, BotLink, botwarsPlayer } from '../../players/botwars/index.js';
import { UsageError } from '../failure.js';
import type { GameFlags } from '../flags.js';
import { warn } from '../messages.js';
import { BOTWARS_PATIENCE_S } from './flags.js';
import type { Gateway } from './gateway.js';

type BotwarsFlags = Pick<GameFlags, 'pace' | 'seed' | 'turn-timeout'>;

export function describeFault(name: string, { reason, loses }: BotFault): string {
  return `${name} ${reason}. It loses the ${loses}.`;
}

/** Its `player` may sit in one game after another, over one connection. */
export function botwarsGateway(url: string, flags: BotwarsFlags, onFault: (fault: BotFault) => void): Gateway {
  const link = new BotLink(url, (flags['turn-timeout'] ?? BOTWARS_PATIENCE_S) * 1000);
  const random = seededRandom(flags.seed ?? randomInt(2 ** 47), 'botwars');
  return {
    player: botwarsPlayer({ link, random, paceMs: flags.pace ?? 0, onFault }),
    release: async () => link.hangUp(),
  };
}

/** The player of `anel node --botwars`. */
export function botwarsSeat({ game, players }: Config, url: string, flags: BotwarsFlags): Gateway {
  if (game !== BOTWARS_GAME) {
    throw new UsageError(`A TrucoBotWars bot cannot play ${game}. Give every node --game ${BOTWARS_GAME}.`);
  }
  if (players.length !== 2) {
    throw new UsageError(
      `A TrucoBotWars bot plays head to head, and the config has ${players.length} seats. Keep two.`,
    );
  }
  return botwarsGateway(url, flags, (fault) => warn(describeFault(`The bot at ${url}`, fault)));
}
