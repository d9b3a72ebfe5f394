// What the bots' benchmarks share: their flags, the released `search`, and a match by the arena's rules in this thread.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import type { Bot } from '../../src/bots/bot.js';
import { usualSeats } from '../../src/core/table/game.js';
import { gameNamed } from '../../src/games/catalog.js';
import { playGame, type Seated } from '../../src/tools/arena/batch.js';
import { describeRate } from '../../src/tools/arena/report.js';
import { type Rate, Standings } from '../../src/tools/arena/statistics.js';
import { RELEASE, setup } from '../../test/released/release.js';

export const { values: flags, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    game: { type: 'string', default: 'truco-paulista' },
    rules: { type: 'string', default: '{}' },
    players: { type: 'string' },
    games: { type: 'string', default: '1000' },
    seed: { type: 'string', default: '2027' },
    bot: { type: 'string', default: 'search' },
  },
});

const game = gameNamed(flags.game);
export const table = {
  game,
  rules: game.rules.parse(JSON.parse(flags.rules)),
  players: Number(flags.players ?? usualSeats(game)),
};

/** Makes the `search` of the first release, which is built from the history. */
export async function releasedSearch(): Promise<() => Bot> {
  setup();
  const { findBot } = await import(pathToFileURL(join(RELEASE, 'dist', 'bots', 'index.js')).href);
  return () => findBot('search');
}

/** How often `a` beats `b`. Every seat gets a new bot for every game, and every deal is played from each side. */
export async function match(a: () => Seated, b: () => Seated, games: number, seed: number): Promise<Rate> {
  const standings = new Standings();
  for (let number = 0; number < games; number++) {
    const outcome = await playGame(game, { ...table, seed }, number, (side) => (side === 0 ? a() : b()));
    if (outcome.fault) throw new Error(`game ${number}: ${outcome.fault.reason}`);
    standings.add(outcome);
    if ((number + 1) % 200 === 0) console.error(`  ${number + 1} games: ${describeRate(standings.overall())}`);
  }
  return standings.overall();
}
