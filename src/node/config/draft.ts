import type { Game } from '../../core/table/game.js';
import { machineOf, parseAddress } from './address.js';
import { quote, refuse } from './error.js';
import { type Config, makeConfig } from './index.js';
import { MAX_PLAYERS, MIN_PLAYERS, type PlayerEntry } from './schema.js';

const FIRST_PORT = 20001;

/** Reads `NAME=HOST:PORT`, where the name and the port may be left out. */
export function parseEntry(text: string): PlayerEntry {
  const equals = text.lastIndexOf('=');
  return { name: text.slice(0, Math.max(equals, 0)), ...parseAddress(text.slice(equals + 1).trim(), quote(text)) };
}

/** Every machine uses the same port where it can, so that one firewall rule serves them all. */
export function draftConfig(games: readonly Game[], entries: readonly PlayerEntry[], game?: string): Config {
  if (entries.length < MIN_PLAYERS || entries.length > MAX_PLAYERS) {
    refuse('init', {
      en: `a table has ${MIN_PLAYERS} to ${MAX_PLAYERS} players, not ${entries.length}. Give a NAME=HOST for each, with spaces between.`,
      pt: `uma mesa tem de ${MIN_PLAYERS} a ${MAX_PLAYERS} jogadores, e não ${entries.length}. Dê um NOME=MÁQUINA para cada um, separados por espaços.`,
    });
  }
  const players = entries.map((entry) => ({ ...entry }));
  const ports = Array.from({ length: MAX_PLAYERS }, (_, count) => FIRST_PORT + count);
  for (const player of players) {
    const neighbours = players.filter((other) => machineOf(other) === machineOf(player));
    player.port ??= ports.find((port) => neighbours.every((other) => other.port !== port));
  }
  return makeConfig(games, players, { game });
}

/** The text of a config.json, a player a line. Each of `more` gets a line too. */
export function formatConfig({ game, players, dealer }: Config, more: Partial<Config> = {}): string {
  const settings = Object.entries({ game, ...more }).map(([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`);
  const lines = players.map((player) => {
    const entry = JSON.stringify({ ...player, dealer: player.id === dealer ? 1 : 0 }, null, 1);
    return `    ${entry.replace(/\n ?/g, ' ')}`;
  });
  return `{\n${settings.join('')}  "players": [\n${lines.join(',\n')}\n  ]\n}\n`;
}
