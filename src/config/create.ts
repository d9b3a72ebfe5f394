import { existsSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { draftConfig, formatConfig, parseEntry } from './draft.js';
import { refuse } from './error.js';
import { codeOf } from './file.js';
import type { Config } from './index.js';
import { confirm, converse, interview, type Terminal } from './interview.js';
import { ownAddresses } from './machine.js';

export interface CreateOptions {
  path: string;
  /** Each NAME=HOST:PORT. With none, the questions are asked. */
  players: readonly string[];
  game?: string;
  force: boolean;
}

/** `anel init`: shows this machine's addresses and writes a config, replacing one only when told to. */
export async function createConfig({ path, players, game, force }: CreateOptions, terminal: Terminal): Promise<void> {
  const say = (...lines: string[]): void => void terminal.output.write(`${lines.join('\n')}\n`);
  const given = players.length > 0 ? draftConfig(players.map(parseEntry), game) : undefined;
  // A link-local IPv6 address needs a zone that differs from machine to machine.
  const own = ownAddresses().filter(({ internal, address }) => !internal && !address.startsWith('fe80:'));
  const listed = own.map(({ address, device }) => `  ${address} (${device})`);
  say(`This machine is ${hostname()}, at:`, ...(own.length > 0 ? listed : ['  127.0.0.1 (no network was found)']), '');

  const mustAsk = !force && existsSync(path);
  if (mustAsk) {
    const agreed = terminal.input.isTTY && (await converse(terminal, (ask) => confirm(ask, `Replace ${path}?`)));
    if (!agreed) refuseToReplace(path);
  }
  const ownAddress = own.find(({ family }) => family === 'IPv4')?.address ?? '127.0.0.1';
  const config = given ?? (await converse(terminal, (ask) => interview(ask, game, ownAddress)));
  write(path, config, force || mustAsk);

  const flag = path === 'config.json' ? '' : ` --config ${/\s/.test(path) ? `"${path}"` : path}`;
  say(
    `Wrote ${path}, for ${config.game}:`,
    ...config.players.map(({ id, name, addr, port }) => `  seat ${id}: ${name}, at ${addr}, UDP port ${port}`),
    '',
    `Copy it unchanged to every machine, and run on each: anel node${flag}`,
    'Where players share a machine, each adds --seat NAME.',
    `If they do not find each other: anel doctor${flag}`,
  );
}

function refuseToReplace(path: string): never {
  refuse(path, 'it exists already, and was left alone', 'Replace it with --force, or name another with --config.');
}

function write(path: string, config: Config, replace: boolean): void {
  try {
    writeFileSync(path, formatConfig(config), { flag: replace ? 'w' : 'wx' });
  } catch (error) {
    if (codeOf(error) === 'EEXIST') refuseToReplace(path);
    refuse(path, `the file cannot be written (${codeOf(error)})`, 'Check that its folder exists and is yours.');
  }
}
