/** The game ring takes its table from the config.json of `anel node`, as far as a student's station can follow it. */

import { listed } from '../../../core/language.js';
import { loadTable } from '../../../hosting/table-config.js';
import { refuse } from '../../../node/config/error.js';
import type { Config } from '../../../node/config/index.js';
import { GAME_NAME, type GameSettings, openTable } from '../game/table.js';

export function loadGameConfig(path: string): { config: Config; settings: GameSettings } {
  const config = loadTable({ config: path, game: GAME_NAME });
  const { players, rules, dealer } = config;
  const misplaced = players.find(({ id }, position) => id !== position);
  if (misplaced) {
    refuse(path, {
      en: `${misplaced.name} has the id ${misplaced.id}. The game ring numbers its seats 0, 1, 2… in the order of "players".`,
      pt: `${misplaced.name} tem o id ${misplaced.id}. O anel do jogo numera os lugares 0, 1, 2… na ordem de "players".`,
    });
  }
  const settings = { seats: players.length, dealer, lives: Number(rules.lives), maxCards: Number(rules.maxCards) };
  const fixed = Object.entries(openTable(settings).game.rules).filter(
    ([key, value]) => (rules[key] ?? value) !== value,
  );
  if (fixed.length > 0) {
    const keys = listed(
      fixed.map(([key]) => `"${key}"`),
      'and',
    );
    refuse(path, {
      en: `the game ring has only the rules "lives" and "maxCards". Remove ${keys.en}.`,
      pt: `o anel do jogo só tem as regras "lives" e "maxCards". Tire ${keys.pt}.`,
    });
  }
  return { config, settings };
}

/** A config.json with every key written out and one player a line, so that it is easy to read from C. */
export function formatGameConfig(players: Config['players'], { dealer, lives, maxCards }: GameSettings): string {
  const lines = players.map(
    ({ id, name, addr, port }) =>
      `    { "id": ${id}, "name": "${name}", "addr": "${addr}", "port": ${port}, "dealer": ${Number(id === dealer)} }`,
  );
  const rules = `{ "lives": ${lives}, "maxCards": ${maxCards} }`;
  return `{\n  "game": "${GAME_NAME}",\n  "rules": ${rules},\n  "players": [\n${lines.join(',\n')}\n  ]\n}\n`;
}
