/** Memory, long games, big tables and busy cores. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { temporaryDir } from '../src/hosting/process/temporary-dir.js';
import { freePorts } from '../test/e2e/ports.js';
import type { Snapshot } from './seat.js';
import { ENDLESS } from './speed.js';
import { median, nowMs } from './statistics.js';
import { cardDelays, withTables } from './tables.js';

const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const TELL_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
const mib = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MiB`;
const most = (snapshots: Snapshot[], count: (node: Snapshot['nodes'][number]) => number): number =>
  Math.max(...snapshots.map(({ nodes }) => count(nodes[0])));

/** The real command, since its start-up is part of the cost. */
export async function memory(): Promise<void> {
  for (const secret of ['', 'a table password']) {
    const directory = temporaryDir('bench');
    const players = (await freePorts(4)).map((port) => ({ addr: '127.0.0.1', port }));
    writeFileSync(join(directory, 'config.json'), JSON.stringify({ players }));
    const peaks = players.map(async (_, seat) => {
      const flags = ['--seat', `${seat}`, '--bot', '--pace', '0', '--state-dir', directory];
      const node = spawn(process.execPath, ['--import', TELL_PEAK, MAIN, 'node', ...flags], {
        cwd: directory,
        env: { ...process.env, ANEL_SECRET: secret },
        stdio: ['ignore', 'ignore', 'pipe'],
      });
      const [said, [status]] = await Promise.all([text(node.stderr), once(node, 'exit')]);
      if (status !== 0) throw new Error(said);
      return Number(said.trim().split('\n').at(-1)) * 1024;
    });
    console.log(
      `peak memory of a bot node${secret && ' with a password'}: ${mib(Math.max(...(await Promise.all(peaks))))}`,
    );
  }
}

export async function long(): Promise<void> {
  const usual = 300;
  await withTables({ ...ENDLESS, dealing: 'fair', paceMs: 3 }, async (tables) => {
    for (const games of [1, 5, 10]) {
      const snapshots = await tables.until(({ play = 0 }) => play >= games * usual);
      const delay = median(cardDelays(snapshots).slice(-usual)).toFixed(2);
      const [rss, heap] = (['rss', 'heap'] as const).map((key) => mib(Math.max(...snapshots.map((s) => s[key]))));
      console.log(
        `after ${most(snapshots, ({ times }) => times.play.length)} cards: ${delay} ms a card, heap ${heap}, resident ${rss}`,
      );
    }
  });
}

export async function eight(): Promise<void> {
  const plan = { ...ENDLESS, dealing: 'fair', seats: 8, paceMs: 0 } as const;
  const snapshots = await withTables(plan, (tables) => tables.until(({ hand = 0 }) => hand >= 30));
  const deals = most(snapshots, ({ times }) => times.hand.length);
  console.log(`eight processes, ${deals} fair deals: ${most(snapshots, ({ counters }) => counters.relinks)} relinks`);
}

export async function busy(): Promise<void> {
  const minutes = 10;
  const spin = `for (const end = Date.now() + ${(minutes + 1) * 60_000}; Date.now() < end; );`;
  const spinners = Array.from({ length: availableParallelism() }, () => spawn(process.execPath, ['-e', spin]));
  try {
    const end = nowMs() + minutes * 60_000;
    const snapshots = await withTables({ ...ENDLESS, dealing: 'fair', paceMs: 200 }, (tables) =>
      tables.until(() => nowMs() >= end),
    );
    if (nowMs() < end) throw new Error('the game ended early');
    const [played, relinks] = [
      most(snapshots, ({ times }) => times.play.length),
      most(snapshots, ({ counters }) => counters.relinks),
    ];
    console.log(
      `${minutes} minutes with every core busy: ${played} cards, ${relinks} relinks, ${most(snapshots, ({ forfeits }) => forfeits)} seats forfeited`,
    );
  } finally {
    for (const spinner of spinners) spinner.kill();
  }
}
