/**
 * `npm run bench:relink [-- KILLS]`: how long four nodes of anel, and four of corosync, take to form a new ring after
 * `kill -9`. The two run side by side in network namespaces and lose a node at the same moments. Needs root.
 */
import { availableParallelism, cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { temporaryDir } from '../src/hosting/process/temporary-dir.js';
import { Lan } from '../test/net/lan.js';
import { Cluster } from './relink/cluster.js';
import { anel, corosync } from './relink/contenders.js';
import { median } from './statistics.js';

const NODES = 4;
/** Lets a ring settle, and a game go on, before the next kill. */
const SETTLE_MS = 3000;
/** Kills are spread over this span, so that they meet every phase of either side's timers. */
const SPREAD_MS = 1500;
const TARGET = { worstMs: 2000, ratio: 25 };

const kills = Number(process.argv[2] ?? 20);
if (!Number.isInteger(kills) || kills < 1 || kills > 100) {
  console.error('The number of kills must be a whole number from 1 to 100.');
  process.exit(2);
}

const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;

async function measure(ours: Cluster, theirs: Cluster): Promise<void> {
  const times: [number, number][] = [];
  for (let round = 0; round < kills; round++) {
    await Promise.all([ours.fill(), theirs.fill()]);
    await sleep(SETTLE_MS + (SPREAD_MS * round) / kills);
    const victim = round % NODES;
    const pair = await Promise.all([ours.kill(victim), theirs.kill(victim)]);
    times.push(pair);
    console.log(`kill ${round + 1}, node ${victim}: anel ${seconds(pair[0])}, corosync ${seconds(pair[1])}`);
  }
  const summarise = ({ contender }: Cluster, all: number[]): { middle: number; worst: number } => {
    const [middle, worst] = [median(all), Math.max(...all)];
    console.log(`${contender.name}: median ${seconds(middle)}, worst ${seconds(worst)} of ${kills}`);
    return { middle, worst };
  };
  const own = summarise(
    ours,
    times.map(([ms]) => ms),
  );
  const other = summarise(
    theirs,
    times.map(([, ms]) => ms),
  );
  const ratio = other.middle / own.middle;
  console.log(
    `corosync / anel: ${ratio.toFixed(1)} by the medians, ${(other.worst / own.worst).toFixed(1)} by the worst`,
  );
  if (own.worst <= TARGET.worstMs && ratio >= TARGET.ratio) return;
  console.error(`Missed the target: within ${seconds(TARGET.worstMs)}, and ${TARGET.ratio} times faster.`);
  process.exitCode = 1;
}

const lan = new Lan();
const dir = temporaryDir('relink');
const clusters: Cluster[] = [];

async function clearAway(): Promise<void> {
  await Promise.all(clusters.map((cluster) => cluster.stop()));
  lan.remove();
}

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void clearAway().then(() => process.exit(1)));
try {
  console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
  const [ours, theirs] = [anel, corosync].map(
    (make) =>
      new Cluster(
        make(
          Array.from({ length: NODES }, () => lan.add()),
          dir,
        ),
      ),
  );
  clusters.push(ours, theirs);
  await measure(ours, theirs);
} finally {
  await clearAway();
}
