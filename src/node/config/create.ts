import { existsSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import type { Phrase } from '../../core/language.js';
import type { Game } from '../../core/table/game.js';
import { errorCode } from '../system/errors.js';
import { draftConfig, formatConfig, parseEntry } from './draft.js';
import { refuse } from './error.js';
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
export async function createConfig(
  games: readonly Game[],
  { path, players, game, force }: CreateOptions,
  terminal: Terminal,
): Promise<void> {
  const say = (...lines: Phrase[]): void => void terminal.output.write(`${lines.map(terminal.spoken).join('\n')}\n`);
  const given = players.length > 0 ? draftConfig(games, players.map(parseEntry), game) : undefined;
  // A link-local IPv6 address needs a zone that differs from machine to machine.
  const own = ownAddresses().filter(({ internal, address }) => !internal && !address.startsWith('fe80:'));
  const listed = own.map(({ address, device }) => `  ${address} (${device})`);
  const noNetwork = { en: '  127.0.0.1 (no network was found)', pt: '  127.0.0.1 (nenhuma rede foi encontrada)' };
  const heading = { en: `This machine is ${hostname()}, at:`, pt: `Esta máquina é ${hostname()}, em:` };
  say(heading, ...(own.length > 0 ? listed : [noNetwork]), '');

  const mustAsk = !force && existsSync(path);
  if (mustAsk) {
    const question = { en: `Replace ${path}?`, pt: `Substituir ${path}?` };
    const agreed = terminal.input.isTTY && (await converse(terminal, (ask) => confirm(ask, question)));
    if (!agreed) refuseToReplace(path);
  }
  const ownAddress = own.find(({ family }) => family === 'IPv4')?.address ?? '127.0.0.1';
  const config = given ?? (await converse(terminal, (ask) => interview(games, ask, game, ownAddress)));
  write(path, config, force || mustAsk);

  const flag = path === 'config.json' ? '' : ` --config ${/\s/.test(path) ? `"${path}"` : path}`;
  say(
    { en: `Wrote ${path}, for ${config.game}:`, pt: `${path} foi gravado, para ${config.game}:` },
    ...config.players.map(({ id, name, addr, port }) => ({
      en: `  seat ${id}: ${name}, at ${addr}, UDP port ${port}`,
      pt: `  lugar ${id}: ${name}, em ${addr}, porta UDP ${port}`,
    })),
    '',
    {
      en: `Copy it unchanged to every machine, and run on each: anel node${flag}`,
      pt: `Copie-o sem alterar para todas as máquinas e rode em cada uma: anel node${flag}`,
    },
    {
      en: 'Where players share a machine, each adds --seat NAME.',
      pt: 'Quem divide uma máquina acrescenta --seat NOME.',
    },
    { en: `If they do not find each other: anel doctor${flag}`, pt: `Se elas não se encontrarem: anel doctor${flag}` },
  );
}

function refuseToReplace(path: string): never {
  refuse(path, {
    en: 'it exists already, and was left alone. Replace it with --force, or name another with --config.',
    pt: 'o arquivo já existe e não foi alterado. Substitua-o com --force ou indique outro com --config.',
  });
}

function write(path: string, config: Config, replace: boolean): void {
  try {
    writeFileSync(path, formatConfig(config), { flag: replace ? 'w' : 'wx' });
  } catch (error) {
    if (errorCode(error) === 'EEXIST') refuseToReplace(path);
    refuse(path, {
      en: `the file cannot be written (${errorCode(error)}). Check that its folder exists and is yours.`,
      pt: `não foi possível gravar o arquivo (${errorCode(error)}). Veja se a pasta existe e é sua.`,
    });
  }
}
