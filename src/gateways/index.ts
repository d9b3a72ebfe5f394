/** Seats for outside programs: TrucoBotWars bots and miniTruco clients. Each is loaded only if it is asked for. */

import type { Seat } from '../core/table/game.js';
import type { MoveOptions } from '../hosting/bots.js';
import { UsageError } from '../hosting/process/failure.js';
import type { Gateway } from '../hosting/seating.js';
import type { Config } from '../node/config/index.js';
import type { Bind } from '../node/index.js';

export interface GatewayOptions extends MoveOptions {
  bot?: unknown;
  botwars?: string | undefined;
  minitruco?: Bind | undefined;
  keepalive?: boolean | undefined;
}

/** The outside program to which the flags of `anel node` give `seat`, if any. */
export async function openGateway(options: GatewayOptions, config: Config, seat: Seat): Promise<Gateway | undefined> {
  const [first, second] = (['bot', 'botwars', 'minitruco'] as const).filter((name) => options[name] !== undefined);
  if (second) throw new UsageError(`--${first} and --${second} would both play the seat. Leave one out.`);
  const { botwars, minitruco } = options;
  if (botwars) return (await import('./botwars/gateway.js')).botwarsSeat(config, botwars, options);
  if (!minitruco) return undefined;
  return (await import('./minitruco/gateway.js')).minitrucoSeat(config, seat, { ...options, ...minitruco });
}
