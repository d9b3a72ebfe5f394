/** `anel join`: sits down at the table that has this code. */

import { randomBytes } from 'node:crypto';
import { createInterface } from 'node:readline/promises';
import { joined } from '../../core/language.js';
import { type Address, Joiner, LOBBY_VERSION, type Lobby, readCode, secretsFrom } from '../../core/lobby/index.js';
import { asSeen, isSameName } from '../../core/lobby/names.js';
import { hostAndPort, parseAddress } from '../../node/config/address.js';
import { endpointsOf, literalEndpoint } from '../../node/system/addresses.js';
import { NodeError } from '../../node/system/errors.js';
import { addressesInTime } from '../../node/system/resolver.js';
import type { Sighting } from '../../node/table/discovery.js';
import { addressAt, TABLE_PORT } from '../../node/table/index.js';
import { LOBBY } from '../../ui/lobby/index.js';
import { inert } from '../../ui/words/voice.js';
import { EXIT, UsageError } from '../process/failure.js';
import { type Interrupts, withInterrupts } from '../process/interrupts.js';
import { print, spoken, warn } from '../process/messages.js';
import { findTable, NO_TABLE, tablesInReach, WrongCode } from '../table/finding.js';
import { sitDown } from '../table/hosted.js';
import { type HostedOptions, nameOf, openDiscovery, withPremises } from '../table/premises.js';

export interface JoinOptions extends HostedOptions {
  code?: string | undefined;
  at?: string | undefined;
}

const NO_CODE = {
  en: "Give the code that the host's screen shows: anel join CODE",
  pt: 'Dê o código que a tela do anfitrião mostra: anel join CÓDIGO',
};

/** Returns the exit status. */
export async function join(given: JoinOptions): Promise<number> {
  const name = nameOf(given);
  const doors = given.at === undefined ? [] : await doorsAt(given.at);
  // Whoever is pointed at this very machine need not be announced from it a second time.
  const options = { ...given, unannounced: doors.length > 0 && doors.every(({ loopback }) => loopback) };
  const addresses = doors.map(({ ip, port }) => addressAt(ip, port));
  return withInterrupts(async (interrupts) => {
    const { signal } = interrupts;
    const joinBy = (typed: string): Promise<number> =>
      joinTable(options, { name, code: checkedCode(typed), doors: addresses }, interrupts);
    if (options.code !== undefined) return joinBy(options.code);
    if (doors.length === 0) await listTables(options, signal);
    for (let typed = await askForCode(signal); typed !== undefined; typed = await askForCode(signal)) {
      try {
        return await joinBy(typed);
      } catch (error) {
        // A person who misheard a digit is asked again.
        if (!(error instanceof WrongCode && process.stdin.isTTY)) throw error;
        warn(error.texts);
      }
    }
    return EXIT.ok;
  });
}

interface Visit {
  name: string;
  code: string;
  /** The addresses of `--at`. */
  doors: readonly Address[];
}

function joinTable(options: JoinOptions, { name, code, doors }: Visit, interrupts: Interrupts): Promise<number> {
  const greeting =
    (addresses: readonly Address[]) =>
    (lobby: Lobby): void => {
      if (lobby.missesSomeone) for (const address of addresses) lobby.greet(address);
    };
  return withPremises(options, ['join', code, asSeen(name)], async (premises) => {
    const { pass, lobby: saved } = premises.memory.evening;
    if (pass && saved) {
      // The seat keeps its name as it was first spelt.
      const own = saved.items.flatMap(({ type, value }) =>
        type === 'machine' && value.id === pass.machine ? value.people : [],
      );
      const seated = own.find((person) => isSameName(person.name, name))?.name ?? name;
      return sitDown(options, premises, { name: seated, pass, enter() {}, chore: greeting(doors) }, interrupts);
    }

    const machine = randomBytes(4).toString('hex');
    const kind = options.bot || options.json ? 'script' : 'person';
    const joiner = new Joiner(code, { machine, name, kind }, secretsFrom(randomBytes(32)));
    const found = await findTable(joiner, doors, premises, interrupts.signal);
    if (!found) return EXIT.ok;
    const { table, key, door, arrived } = found;
    const enter = (lobby: Lobby): void => {
      lobby.enter(name, kind, 'ready', arrived);
      lobby.greet(door);
    };
    const arrival = { name, pass: { code, table, key, machine }, enter, chore: greeting([door]) };
    return sitDown(options, premises, arrival, interrupts);
  });
}

function checkedCode(typed: string): string {
  const code = readCode(typed);
  if (code !== undefined) return code;
  const shown = JSON.stringify(typed.slice(0, 40));
  throw new WrongCode({
    en: `Wrong code: ${shown} is not one. A table's code has eight digits, such as 4829-1736.`,
    pt: `Código errado: ${shown} não é um código. O de uma mesa tem oito algarismos, como 4829-1736.`,
  });
}

async function doorsAt(at: string): Promise<ReturnType<typeof endpointsOf>> {
  const { addr, port = TABLE_PORT } = parseAddress(at.trim(), '--at');
  const doors = endpointsOf(literalEndpoint(addr, port) ? [addr] : ((await addressesInTime(addr)) ?? []), port);
  if (doors.length > 0) return doors;
  throw new NodeError({
    en: `--at: "${addr}" does not resolve. Check its spelling, or give the IP address that the host's screen shows.`,
    pt: `--at: "${addr}" não foi encontrado na rede. Confira a grafia ou dê o endereço IP que a tela do anfitrião mostra.`,
  });
}

async function listTables(options: JoinOptions, signal: AbortSignal): Promise<void> {
  const discovery = openDiscovery(options);
  const tables = discovery && (await tablesInReach(discovery, signal).finally(() => discovery.close()));
  // Standard output may be a program's.
  const say = options.json ? warn : print;
  if (tables?.length === 0) warn(NO_TABLE);
  else if (tables) say(joined([{ en: 'Tables in reach:', pt: 'Mesas ao alcance:' }, ...tables.map(describe)], '\n  '));
}

/** Undefined if it was interrupted. */
async function askForCode(signal: AbortSignal): Promise<string | undefined> {
  if (signal.aborted) return undefined;
  // Left to the terminal's own line editing, Ctrl-C stays a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(`${spoken(LOBBY.code)}: `);
  const { value } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (value === undefined || !process.stdin.isTTY) process.stderr.write('\n');
  if (value === undefined && !signal.aborted) throw new UsageError(NO_CODE);
  return value;
}

function describe({ host, game, people, address, version }: Sighting): ReturnType<typeof joined> {
  const [ip = '', port] = address.split(' ');
  const at = hostAndPort(ip, Number(port));
  if (version !== LOBBY_VERSION) return { en: `${at}: another release of anel`, pt: `${at}: outra versão do anel` };
  return {
    en: inert(`${host}'s table: ${game}, ${people} ${people === 1 ? 'person' : 'people'} (${at})`),
    pt: inert(`Mesa de ${host}: ${game}, ${people} ${people === 1 ? 'pessoa' : 'pessoas'} (${at})`),
  };
}
