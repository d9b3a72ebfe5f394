import { findBot } from '../bots/index.js';
import { findSparringBot, SPARRING_NAMES, type SparringName } from '../bots/sparring.js';
import type { Seat } from '../games/game.js';
import type { AnyGame, View } from '../games/index.js';
import { type BotSource, inThisThread, openThinker, parseBotSource, type Thinker } from '../players/thinker/index.js';

/** 0 is A, whose wins are counted; 1 is B. */
export type Side = 0 | 1;
export type Entrant = BotSource | { readonly kind: 'sparring'; readonly name: SparringName };

/** Plain data, so that it can be posted to a thread. */
export interface Contest {
  readonly game: string;
  /** As the game's schema gave them. */
  readonly rules: unknown;
  readonly players: number;
  readonly entrants: readonly [Entrant, Entrant];
  readonly seed: number;
  /** A bot that takes longer over a move loses the game. */
  readonly patienceMs: number;
}

/** For each family of games: the usual table, and whether A fills a team or sits alone. */
const TABLES: Readonly<Record<View['kind'], { players: number; teams: boolean }>> = {
  fodinha: { players: 4, teams: false },
  truco: { players: 4, teams: true },
  argentino: { players: 2, teams: true },
  pandemic: { players: 2, teams: false },
};

export function usualTable(game: AnyGame): { players: number; teams: boolean } {
  const state = game.start({ seats: [0, 1], dealer: 0, rules: game.rules.parse({}) });
  return TABLES[game.view(state, 0, new Map()).kind];
}

/** Every way to seat A, as the side of each seat. One deal is played in each. */
export function lineups(game: AnyGame, players: number): Side[][] {
  const ways = usualTable(game).teams ? 2 : players;
  const lineup = (first: Seat): Side[] => Array.from({ length: players }, (_, seat) => (seat % ways === first ? 0 : 1));
  return Array.from({ length: ways }, (_, first) => lineup(first));
}

export function parseEntrant(text: string): Entrant | undefined {
  const name = SPARRING_NAMES.find((known) => known === text);
  return name ? { kind: 'sparring', name } : parseBotSource(text);
}

/** Our own bots need no thread of their own here: there is no ring to keep waiting. */
export async function openEntrant(entrant: Entrant, patienceMs: number): Promise<Thinker> {
  if (entrant.kind === 'sparring') return inThisThread(findSparringBot(entrant.name));
  return entrant.kind === 'built-in' ? inThisThread(findBot(entrant.name)) : openThinker(entrant, patienceMs);
}
