/** What `anel host` and `anel join` need before there is a table: a name, a folder, a port and multicast. */

import { userInfo } from 'node:os';
import { attempt } from '../../core/attempt.js';
import { joined } from '../../core/language.js';
import type { Lobby } from '../../core/lobby/index.js';
import { isName, MAX_NAME_LENGTH, tidyName } from '../../core/lobby/names.js';
import { ownAddresses, reachableAddresses } from '../../node/config/machine.js';
import { defaultStateDir } from '../../node/journal/index.js';
import { literalEndpoint } from '../../node/system/addresses.js';
import { Discovery } from '../../node/table/discovery.js';
import { claimFolder, TABLE_PORT, type TableFolder, TablePort } from '../../node/table/index.js';
import { REFUSALS } from '../../ui/lobby/index.js';
import { LOOPBACK } from '../ports.js';
import { UsageError } from '../process/failure.js';
import type { TableOptions } from '../table-config.js';
import type { EveningOptions } from './table.js';

const ANYWHERE = ['0.0.0.0', '::'];

export interface HostedOptions extends EveningOptions, Pick<TableOptions, 'grace' | 'timing'> {
  name?: string | undefined;
  /** Send no multicast. */
  unannounced?: boolean;
}

export interface Premises extends Omit<TableFolder, 'release'> {
  port: TablePort;
  /** None on loopback, where nobody else could come. */
  discovery: Discovery | undefined;
}

/** `--name`, or else the user's login. */
export function nameOf({ name }: HostedOptions): string {
  const login = attempt(() => userInfo().username.slice(0, MAX_NAME_LENGTH)) ?? 'Player';
  const tidy = tidyName(name ?? login.replace(/^./, (first) => first.toUpperCase()));
  if (!isName(tidy)) throw new UsageError(joined(['--name: ', REFUSALS.bad_name]));
  return tidy;
}

/** `command` is what makes a later run the same command, which comes back to the same folder. */
export async function withPremises<Result>(
  options: HostedOptions,
  command: unknown[],
  use: (premises: Premises) => Promise<Result>,
): Promise<Result> {
  const { bind = {}, stateDir = defaultStateDir() } = options;
  const { release, dir, memory } = await claimFolder(stateDir, JSON.stringify(command));
  let port: TablePort | undefined;
  let discovery: Discovery | undefined;
  try {
    if (options.new) memory.forgetEvening();
    memory.belongTo(JSON.stringify(command));
    port = await TablePort.open(bind, [memory.evening.pass?.port, TABLE_PORT]);
    discovery = openDiscovery(options);
    return await use({ dir, memory, port, discovery });
  } finally {
    discovery?.close();
    await port?.close();
    await release();
  }
}

export function openDiscovery({ bind, unannounced }: HostedOptions): Discovery | undefined {
  const only = boundTo(bind);
  return unannounced || (only !== undefined && literalEndpoint(only, 1)?.loopback) ? undefined : new Discovery(only);
}

export const boundTo = (bind: HostedOptions['bind']): string | undefined =>
  ANYWHERE.includes(bind?.addr ?? '') ? undefined : bind?.addr;

/** The address at which others most likely reach this machine. */
export function ownAddress({ bind }: HostedOptions, lobby: Lobby): string {
  const peers = lobby.situation?.machines.flatMap(({ id }) => lobby.addressOf(id)?.split(' ')[0] ?? []);
  return boundTo(bind) ?? reachableAddresses(ownAddresses(), peers)[0] ?? LOOPBACK;
}
