import { type BotSource, inThisThread, parseBotSource, type RunningBot, startBot } from '../../bots/outside/index.js';
import type { Game, Seat } from '../../core/table/game.js';
import { BUILT_IN_BOTS, findBot } from '../../games/catalog.js';
import { SPARRING_NAMES, type SparringName, sparringBot } from '../../games/shared/bots/sparring.js';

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
  /** By side, whether its bots whisper signals to their partners. Only our own can. Default: neither. */
  readonly signals?: readonly [boolean, boolean];
  readonly seed: number;
  /** A bot that takes longer over a move loses the game. */
  readonly patienceMs: number;
}

/** Every way to seat A, as the side of each seat. One deal is played in each. */
export function lineups(game: Game, players: number): Side[][] {
  const ways = game.teams ? 2 : players;
  const lineup = (first: Seat): Side[] => Array.from({ length: players }, (_, seat) => (seat % ways === first ? 0 : 1));
  return Array.from({ length: ways }, (_, first) => lineup(first));
}

export function parseEntrant(text: string): Entrant | undefined {
  const name = SPARRING_NAMES.find((known) => known === text);
  return name ? { kind: 'sparring', name } : parseBotSource(text);
}

/** Our own bots need no thread of their own here: there is no ring to keep waiting. */
export async function openEntrant(entrant: Entrant, patienceMs: number): Promise<RunningBot> {
  if (entrant.kind === 'sparring') return inThisThread(sparringBot(entrant.name, findBot('heuristic')));
  return entrant.kind === 'built-in'
    ? inThisThread(findBot(entrant.name))
    : startBot(entrant, patienceMs, BUILT_IN_BOTS);
}
