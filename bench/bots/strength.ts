// `npm run bench:bots -- [OPPONENT...]`: a bot against the league and the released `search`, with no signals, and the
// CPU time of its decisions.

import { readFileSync } from 'node:fs';
import { BOT_NAMES, type Bot } from '../../src/bots/bot.js';
import { findBot } from '../../src/games/catalog.js';
import { describeRate } from '../../src/tools/arena/report.js';
import { HELD_OUT, TUNING } from './league.js';
import { flags, match, names, releasedSearch } from './match.js';

async function maker(name: string): Promise<() => Bot> {
  if (name === 'released') return releasedSearch();
  const builtIn = BOT_NAMES.find((known) => known === name);
  if (builtIn) return () => findBot(builtIn);
  const stranger = { ...TUNING, ...HELD_OUT }[name];
  if (!stranger) throw new Error(`There is no bot "${name}".`);
  return () => stranger;
}

/** Asking for the CPU time is slow, so only the first decisions are timed. They include the slowest, at the start. */
const TIMED_DECISIONS = 10_000;
const times: CpuTime[] = [];

/** In ms. The process's other threads compile and collect garbage, which delays nothing while a core is free. */
interface CpuTime {
  readonly process: number;
  /** Only Linux tells. */
  readonly thread: number;
}

function cpuTime(): CpuTime {
  const { user, system } = process.cpuUsage();
  const stat = process.platform === 'linux' ? readFileSync('/proc/thread-self/schedstat', 'utf8') : '';
  return { process: (user + system) / 1000, thread: Number.parseFloat(stat) / 1e6 };
}

function timed(bot: Bot): Bot {
  return (...question) => {
    if (times.length === TIMED_DECISIONS) return bot(...question);
    const before = cpuTime();
    const move = bot(...question);
    const after = cpuTime();
    times.push({ process: after.process - before.process, thread: after.thread - before.thread });
    return move;
  };
}

const ours = await maker(flags.bot);
for (const name of names.length > 0 ? names : [...Object.keys(HELD_OUT), 'released']) {
  const theirs = await maker(name);
  const [a, b] = [() => ({ decide: timed(ours()) }), () => ({ decide: theirs() })];
  const rate = await match(a, b, Number(flags.games), Number(flags.seed));
  console.log(`${flags.game}, ${rate.games} games: ${flags.bot} won ${describeRate(rate)} against ${name}`);
}
for (const whose of ['thread', 'process'] as const) {
  const all = times.map((time) => time[whose]);
  const mean = all.reduce((sum, ms) => sum + ms) / all.length;
  const longest = Math.max(...all);
  console.log(
    `${all.length} decisions, in CPU time of the ${whose}: ${mean.toFixed(2)} ms on average,`,
    `and ${longest.toFixed(0)} ms at most, in decision ${all.indexOf(longest) + 1}`,
  );
}
