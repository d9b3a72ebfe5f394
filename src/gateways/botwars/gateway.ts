/** A TrucoBotWars bot as a player, for a series or for one seat of `anel node`. */

import { type MoveOptions, randomFor } from '../../hosting/bots.js';
import { UsageError } from '../../hosting/process/failure.js';
import { warn } from '../../hosting/process/messages.js';
import type { Gateway } from '../../hosting/seating.js';
import type { Config } from '../../node/config/index.js';
import { BotLink } from './link.js';
import { BOTWARS_GAME, BOTWARS_PATIENCE_S } from './messages.js';
import { type BotFault, botwarsPlayer } from './player.js';

export function describeFault(name: string, { reason, loses }: BotFault): string {
  return `${name} ${reason}. It loses the ${loses}.`;
}

/** Its `player` may sit in one game after another, over one connection. */
export function botwarsGateway(url: string, options: MoveOptions, onFault: (fault: BotFault) => void): Gateway {
  const link = new BotLink(url, (options.turnTimeout ?? BOTWARS_PATIENCE_S) * 1000);
  const random = randomFor(options.seed, 'botwars');
  return {
    player: botwarsPlayer({ link, random, paceMs: options.pace ?? 0, onFault }),
    release: async () => link.hangUp(),
  };
}

/** The player of `anel node --botwars`. */
export function botwarsSeat({ game, players }: Config, url: string, options: MoveOptions): Gateway {
  if (game !== BOTWARS_GAME) {
    throw new UsageError(`A TrucoBotWars bot cannot play ${game}. Give every node --game ${BOTWARS_GAME}.`);
  }
  if (players.length !== 2) {
    throw new UsageError(
      `A TrucoBotWars bot plays head to head, and the config has ${players.length} seats. Keep two.`,
    );
  }
  return botwarsGateway(url, options, (fault) => warn(describeFault(`The bot at ${url}`, fault)));
}
