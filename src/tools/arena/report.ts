import type { Conduct, Rate, Standings } from './statistics.js';

export interface Heading {
  readonly game: string;
  readonly players: number;
  readonly seed: number;
  /** A and B, as the user wrote them. */
  readonly names: readonly [string, string];
}

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
const meanMs = ({ totalMs, decisions }: Conduct): number => totalMs / Math.max(1, decisions);

export function describeRate({ winRate, interval: [low, high] }: Rate): string {
  return `${percent(winRate)} (95% interval ${percent(low)} to ${percent(high)})`;
}

export function reportLines({ game, players, seed, names }: Heading, standings: Standings): string[] {
  const overall = standings.overall();
  const conduct = standings.conduct.map((one, side) => {
    const faults = one.faults > 0 ? `; lost ${one.faults} by a fault` : '';
    return `${names[side]}: ${meanMs(one).toFixed(2)} ms a decision, ${one.longestMs.toFixed(0)} ms at most${faults}`;
  });
  return [
    `${game}, ${players} players, ${overall.games} games, seed ${seed}`,
    `${names[0]} won ${describeRate(overall)} against ${names[1]}`,
    ...standings.bySeat().map((rate, seat) => `  from seat ${seat}: ${describeRate(rate)}`),
    ...conduct,
  ];
}

/** What `--json` prints. */
export function reportObject({ game, players, seed, names }: Heading, standings: Standings): object {
  const fields = ({ games, winRate, interval }: Rate): object => ({ games, win_rate: winRate, interval });
  return {
    game,
    players,
    seed,
    ...fields(standings.overall()),
    by_seat: standings.bySeat().map(fields),
    bots: standings.conduct.map((one, side) => ({ name: names[side], decision_ms: meanMs(one), faults: one.faults })),
  };
}
