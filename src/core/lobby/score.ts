import { asSeen } from './names.js';
import type { Result } from './records.js';

export interface Standing {
  name: string;
  wins: number;
  games: number;
}

/** Everyone who has finished a game at this table, most wins first. Each of a team's seats has its win. */
export function scoreOf(results: readonly Result[]): Standing[] {
  const standings = new Map<string, Standing>();
  for (const { seats, winners } of results) {
    for (const { id, name } of seats) {
      const { wins, games } = standings.get(asSeen(name)) ?? { wins: 0, games: 0 };
      standings.set(asSeen(name), { name, wins: wins + Number(winners.includes(id)), games: games + 1 });
    }
  }
  return [...standings.values()].sort((a, b) => b.wins - a.wins || a.games - b.games || (a.name < b.name ? -1 : 1));
}

export function winnersOf({ seats, winners }: Result): string[] {
  return seats.filter(({ id }) => winners.includes(id)).map(({ name }) => name);
}
