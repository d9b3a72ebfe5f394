/** Times, each beside a bare baseline from the same run. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { multiply, pointOf, scalarOf } from '../dist/core/dealing/primitives.js';
import { freePorts } from '../test/e2e/ports.js';
import { median, nowMs } from './statistics.js';
import { cardDelays, type Plan, total, withTables } from './tables.js';

/** Between moves, and between bare laps. Long enough for the token to come to rest, as it does before a person's move. */
const PAUSE_MS = 10;
const WARM_CARDS = 1000;
/** Nobody is eliminated, so the ring keeps its size. */
export const ENDLESS = { game: 'fodinha-classic', rules: { lives: 99, penalty: 'one' } };
const ms = (value: number): string => `${value.toFixed(3)} ms`;

async function bareLap(count: number): Promise<{ paused: number; backToBack: number }> {
  const ports = await freePorts(count);
  const script = new URL('./bare-hop.ts', import.meta.url);
  const hops = ports.map((port, at) => fork(script, [`${port}`, `${ports[(at + 1) % count]}`]));
  const time = async (laps: number, pauseMs: number): Promise<number> => {
    hops[0].send({ laps, pauseMs });
    return median((await once(hops[0], 'message'))[0]);
  };
  try {
    await Promise.all(hops.map((hop) => once(hop, 'message')));
    await time(5000, 0);
    return { paused: await time(500, PAUSE_MS), backToBack: await time(5000, 0) };
  } finally {
    for (const hop of hops) hop.kill();
  }
}

export async function move(): Promise<void> {
  const { paused, backToBack } = await bareLap(4);
  console.log(`bare lap of four processes: ${ms(paused)} from rest, ${ms(backToBack)} back to back`);
  for (const dealing of ['dealer', 'fair'] as const) {
    const plan: Plan = { ...ENDLESS, dealing, paceMs: PAUSE_MS };
    const snapshots = await withTables(plan, (tables) => tables.until(({ play = 0 }) => play >= WARM_CARDS + 500));
    const delay = median(cardDelays(snapshots).slice(WARM_CARDS));
    const ratios = `${(delay / paused).toFixed(1)} laps from rest, ${(delay / backToBack).toFixed(1)} back to back`;
    console.log(`a card reaches all four, ${dealing}: ${ms(delay)} = ${ratios}`);
  }
}

export async function deal(): Promise<void> {
  const plan: Plan = { game: 'truco-paulista', rules: { target: 99 }, dealing: 'fair', paceMs: PAUSE_MS };
  const snapshots = await withTables(plan, (tables) => tables.until(({ hand = 0 }) => hand >= 50));
  const times = snapshots.map(({ nodes }) => nodes[0].times);
  // From the first node that hears one hand's score until the last has its next hand.
  const deals = times[0].hand.slice(1).map((_, at) => {
    return Math.max(...times.map(({ hand }) => hand[at + 1])) - Math.min(...times.map((t) => t.update_hp[at]));
  });
  const taken = median(deals.slice(20).filter(Number.isFinite));

  // Four passes over 40 cards, four over the 13 dealt, and one reading of each of the 12 in hand.
  const multiplications = 4 * 40 + 4 * 13 + 12;
  const [scalar, point] = [scalarOf(new Uint8Array(32), ['bench']), pointOf('bench')];
  const bare = median(
    Array.from({ length: 21 }, () => {
      const start = nowMs();
      for (let count = 0; count < multiplications; count++) multiply(scalar, point);
      return nowMs() - start;
    }),
  );
  console.log(
    `a fair truco deal: ${ms(taken)} = ${(taken / bare).toFixed(2)} x its ${multiplications} bare multiplications (${ms(bare)})`,
  );
}

/** From the last hand's score until the last of those still there has the result. */
export async function audit(): Promise<void> {
  for (const game of ['fodinha', 'truco-paulista']) {
    const taken: number[] = [];
    for (let count = 0; count < 5; count++) {
      const snapshots = await withTables({ game, dealing: 'fair', paceMs: 0 }, (tables) => tables.until());
      const last = (name: string): number[] => snapshots.flatMap(({ nodes }) => nodes[0].times[name]?.at(-1) ?? []);
      taken.push(Math.max(...last('game_over')) - Math.max(...last('update_hp')));
    }
    console.log(`the audit of five games of ${game}: median ${ms(median(taken))}, worst ${ms(Math.max(...taken))}`);
  }
}

export async function sizes(): Promise<void> {
  for (const seats of [2, 4, 8]) {
    const { paused } = await bareLap(seats);
    const plan: Plan = { ...ENDLESS, dealing: 'dealer', seats, paceMs: PAUSE_MS };
    const snapshots = await withTables(plan, (tables) => tables.until(({ play = 0 }) => play >= WARM_CARDS));
    const laps = snapshots.flatMap(({ nodes: [{ times }] }) =>
      times.ack_play.map((back, at) => back - times.moved[at]).slice(-times.ack_play.length >> 1),
    );
    const { play, bid } = snapshots[0].nodes[0].times;
    const datagrams = (total(snapshots, 'sent') / (play.length + bid.length)).toFixed(1);
    console.log(`${seats} nodes: a card's lap ${ms(median(laps))} (bare ${ms(paused)}), ${datagrams} datagrams a move`);
  }
}
