/** Wires outside programs to rings: TrucoBotWars bots and miniTruco clients. Each is loaded only if asked for. */

import type { Config } from '../../config/index.js';
import type { Seat } from '../../games/game.js';
import { UsageError } from '../failure.js';
import type { NodeFlags } from '../flags.js';
import type { Gateway } from './gateway.js';

/** The outside program to which the flags of `anel node` give the first of its seats, if any. */
export async function openGateway(
  flags: NodeFlags,
  config: Config,
  [seat]: readonly Seat[],
): Promise<Gateway | undefined> {
  const [first, second] = (['bot', 'botwars', 'minitruco'] as const).filter((name) => flags[name] !== undefined);
  if (second) throw new UsageError(`--${first} and --${second} would both play the seat. Leave one out.`);
  const { botwars, minitruco, keepalive, pace, 'turn-timeout': turnTimeout } = flags;
  if (botwars) return (await import('./botwars.js')).botwarsSeat(config, botwars, flags);
  if (!minitruco || seat === undefined) return undefined;
  return (await import('./minitruco.js')).minitrucoSeat(config, seat, { ...minitruco, keepalive, pace, turnTimeout });
}
