/**
 * Hosting is what happens around a game: which table, who sits where, where the nodes run, and whether to play again.
 *
 *   which table      table-config.ts    a config from a file, or made up for this machine
 *   who sits where   seating.ts         people, bots (bots.ts) and gateways, with what they look at (screens.ts)
 *   where nodes run  local-nodes.ts     some seats in this process; local-ring.ts for all of them
 *                    node-processes.ts  a process for each seat, so that one can be killed alone
 *   again?           this file, on one machine; table/ among several, with a lobby and a score
 *
 * commands/ puts these together for `anel play`, `node`, `ring`, `host` and `join`; read play.ts first. process/ is what
 * any command needs of its own process: messages, exit statuses, signals and temporary directories.
 */

export interface Series<Result> {
  /** Plays one game to its end. Games count from 1, and each has the seed after the last one's. */
  play(game: { number: number; seed: number | undefined }): Promise<Result>;
  again(result: Result): boolean | Promise<boolean>;
  /** Once it is aborted, no other game starts. */
  signal: AbortSignal;
  seed?: number | undefined;
}

/** Plays one game after another, each on a new ring, and returns the result of the last. */
export async function playGames<Result>({ play, again, signal, seed }: Series<Result>): Promise<Result> {
  for (let number = 1; ; number++) {
    const result = await play({ number, seed: seed === undefined ? undefined : seed + number - 1 });
    if (!(await again(result)) || signal.aborted) return result;
  }
}
