/**
 * config.json and flags -> validated settings.
 *
 * Bytes become text (encoding.ts), then items that remember their place (syntax.ts). Flags are laid over those
 * (overrides.ts), and the result is read loosely against the strict zod schemas (read.ts, schema.ts).
 * Whatever has one meaning is accepted; anything else is a ConfigError, and nothing is skipped.
 * `anel init` goes the other way, from answers to a file (create.ts).
 */

import { z } from 'zod';
import { listed, type Phrase } from '../../core/language.js';
import type { Timings } from '../../core/ring/time/timers.js';
import type { Game } from '../../core/table/game.js';
import type { TableSettings } from '../../core/table/index.js';
import { decodeFile } from './encoding.js';
import { refuse } from './error.js';
import { readBounded } from './file.js';
import { readGame } from './game.js';
import { childOf, field, type Group, group, isBlank, placeOf, type Scalar, scalar } from './item.js';
import { applyOverrides, type Overrides } from './overrides.js';
import { type NamedAddress, seatPlayers } from './players.js';
import { read } from './read.js';
import { fileSchema, type PlayerEntry } from './schema.js';
import { parseDocument } from './syntax.js';
import { settleTimings } from './timings.js';

export { ConfigError } from './error.js';
export { defaultSeatCount, readGame } from './game.js';
export { findSeat, type NamedAddress } from './players.js';

export interface Config {
  game: string;
  /** Every rule of the game, defaults included. */
  rules: Record<string, Scalar>;
  dealing: 'dealer' | 'fair';
  /** The id of the seat that deals first. */
  dealer: number;
  /** In ring order. */
  players: NamedAddress[];
  secret?: string;
  graceSeconds: number;
  /** One that is left out has the ring's default. */
  timings: Partial<Timings>;
}

/** `games` are those that the file may name, and the first is the default. */
export function loadConfig(games: readonly Game[], path: string, overrides: Overrides = {}): Config {
  return parseConfig(games, readBounded(path), path, overrides);
}

export function parseConfig(
  games: readonly Game[],
  bytes: Uint8Array,
  fileName: string,
  overrides: Overrides = {},
): Config {
  return settle(games, parseDocument(decodeFile(bytes, fileName), fileName), overrides);
}

/** Settings with no file, checked just as a file's are. */
export function makeConfig(games: readonly Game[], players: readonly PlayerEntry[], overrides: Overrides = {}): Config {
  const items = players.map((player, position) => {
    const place = { en: `player ${position + 1}`, pt: `jogador ${position + 1}` };
    const fields = Object.entries(player).map(([key, value]) => field(key, scalar(place, value ?? null)));
    return group(place, fields);
  });
  const place = { en: 'the table', pt: 'a mesa' };
  return settle(games, group(place, [field('players', { kind: 'list', place, items })]), overrides);
}

/** The part of a config on which all nodes must agree: no address, timing or password. */
export function tableSettings({ game, rules, dealing, players, dealer }: Config): TableSettings {
  return { game, rules, dealing, seats: players.map(({ id, name }) => ({ id, name })), dealer };
}

export function seatName(seats: readonly { id: number; name: string }[], seat: number): string {
  return seats.find(({ id }) => id === seat)?.name ?? `seat ${seat}`;
}

function settle(games: readonly Game[], written: Group, overrides: Overrides): Config {
  const root = applyOverrides(written, overrides);
  const file = read(root, fileSchema(games), { en: 'the config', pt: 'a configuração' });
  const game = readGame(games, file.game);
  const { players, dealer } = seatPlayers(file.players, root);
  checkSeatCount(games, game, players.length, placeOf(root, childOf(root, 'game') ? 'game' : 'players'));
  return {
    game: game.name,
    rules: readRules(game, root, overrides.game !== undefined && childOf(written, 'rules') !== undefined),
    dealing: file.dealing,
    dealer,
    players,
    ...(file.secret === undefined ? {} : { secret: file.secret }),
    graceSeconds: file.grace,
    timings: settleTimings(file.timings, root),
  };
}

function checkSeatCount(games: readonly Game[], game: Game, count: number, place: Phrase): void {
  if (game.seatCounts.includes(count)) return;
  const fitting = games.filter(({ seatCounts }) => seatCounts.includes(count)).map(({ name }) => name);
  const [counts, others] = [listed(game.seatCounts, 'or'), listed(fitting, 'or')];
  refuse(place, {
    en: `${game.name} is for ${counts.en} players, and there are ${count}. Add or remove a player, or play ${others.en}.`,
    pt: `${game.name} é para ${counts.pt} jogadores, e há ${count}. Acrescente ou tire um jogador, ou jogue ${others.pt}.`,
  });
}

const scalarsSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));

/** The file's rules bind whichever game is played: one that the game lacks is refused, never dropped. */
function readRules(game: Game, root: Group, gameFromFlag: boolean): Config['rules'] {
  const written = childOf(root, 'rules');
  const rules = written && !isBlank(written) ? written : group(root.place);
  const title = { en: `the rules of ${game.name}`, pt: `a seção de regras de ${game.name}` };
  const advice = {
    en: ' The file\'s "rules" apply under --game too: remove those meant for another game.',
    pt: ' As "rules" do arquivo valem também com --game: tire as que são de outro jogo.',
  };
  return scalarsSchema.parse(read(rules, game.rules, title, gameFromFlag ? advice : ''));
}
