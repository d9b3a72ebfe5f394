// Every game is a folder with a manifest, and this lists them. The floors below know no game: they are handed one, or
// the whole list. Nothing here needs Node, so the browser's table uses it too.

import { type Bot, type BotName, searches } from '../bots/bot.js';
import { easyBot } from '../bots/easy.js';
import { randomBot } from '../bots/random.js';
import type { SignalOf } from '../bots/whispers.js';
import type { Game } from '../core/table/game.js';
import { entryFor } from '../ui/words/index.js';
import { argentino } from './argentino/manifest.js';
import { fodinha } from './fodinha/manifest.js';
import { pandemic } from './pandemic/manifest.js';
import type { Manifest } from './shared/manifest.js';
import { truco } from './truco/manifest.js';

export const CATALOG: readonly Manifest[] = [fodinha, truco, argentino, pandemic];

export const GAMES: readonly Game[] = CATALOG.flatMap(({ games }) => games);
/** The first, as it is for a config that names none. */
export const DEFAULT_GAME = GAMES[0]?.name;

export function findGame(name: string): Game | undefined {
  return GAMES.find((game) => game.name === name);
}

/** For a name that is known to be a game's, such as a config's. */
export function gameNamed(name: string): Game {
  const game = findGame(name);
  if (!game) throw new Error(`there is no game named ${name}`);
  return game;
}

/** A bot for any game of the catalog, which has seen none yet. */
export function findBot(name: BotName): Bot {
  if (name === 'random') return randomBot;
  // `search` remembers its earlier views, so each seat gets one of its own and learns no other's cards.
  const seated = new Map<string, Bot>();
  return (view, moves, random, whispers = []) => {
    const manifest = entryFor(CATALOG, view);
    const key = `${view.kind} ${view.seat}`;
    const bot = seated.get(key) ?? (searches(name) ? manifest.search?.() : undefined) ?? manifest.heuristic;
    seated.set(key, bot);
    const sensible = manifest.sensible?.(view, moves, whispers) ?? moves;
    return (name === 'easy' ? easyBot(bot) : bot)(view, sensible, random, whispers);
  };
}

/** How a bot of that name signals to its partners. `random` does not. */
export function findSignals(name: BotName): SignalOf | undefined {
  return name === 'random' ? undefined : (view) => entryFor(CATALOG, view).signal?.(view);
}

export const BUILT_IN_BOTS = { findBot, module: import.meta.url };
