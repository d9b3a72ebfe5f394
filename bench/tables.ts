/** Rings of real processes on loopback, one process a seat. */
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { findGame } from '../dist/games/catalog.js';
import { removeTemporaryDir, temporaryDir } from '../src/hosting/process/temporary-dir.js';
import { freePorts } from '../test/e2e/ports.js';
import type { Order, Request, Snapshot } from './seat.js';

export interface Plan {
  game: string;
  rules?: Record<string, unknown>;
  dealing: 'dealer' | 'fair';
  seats?: number;
  /** Games played side by side in the same processes. */
  tables?: number;
  paceMs: number | null;
  loss?: number;
}

/** How often each event was heard at the first table, and how many nodes still run. */
export type Progress = Record<string, number | undefined>;

export class Tables {
  constructor(private readonly processes: ChildProcess[]) {}

  ask<Answer>(request: (seat: number) => Request): Promise<Answer[]> {
    return Promise.all(
      this.processes.map(async (child, seat) => {
        child.send(request(seat));
        return (await once(child, 'message'))[0];
      }),
    );
  }

  snapshot(): Promise<Snapshot[]> {
    return this.ask(() => 'snapshot');
  }

  /** Until every process has got so far, or has no node left. */
  async until(enough: (progress: Progress) => boolean = () => false): Promise<Snapshot[]> {
    const done = (progress: Progress): boolean => progress.running === 0 || enough(progress);
    while (!(await this.ask<Progress>(() => 'progress')).every(done)) await setTimeout(250);
    return this.snapshot();
  }
}

export async function withTables<Result>(plan: Plan, use: (tables: Tables) => Promise<Result>): Promise<Result> {
  const { game, dealing, paceMs, loss, seats: count = 4, tables: games = 1 } = plan;
  const directory = temporaryDir('bench');
  const seats = Array.from({ length: count }, (_, id) => ({ id, name: `P${id}` }));
  const settings = { game, rules: findGame(game)?.rules.parse(plan.rules ?? {}), dealing, seats, dealer: 0 };
  const ports = await freePorts(count * games);
  const orders = (seat: number): Order[] =>
    Array.from({ length: games }, (_, table) => ({
      seat,
      settings,
      paceMs,
      addresses: seats.map(({ id }) => ({ id, addr: '127.0.0.1', port: ports[table * count + id] })),
      stateDir: join(directory, `${table}`),
      graceMs: 60_000,
      faults: loss ? [{ loss }] : [],
    }));
  const execArgv = [...process.execArgv, '--expose-gc'];
  const processes = seats.map(() => fork(new URL('./seat.ts', import.meta.url), { execArgv }));
  try {
    const tables = new Tables(processes);
    await tables.ask(orders);
    return await use(tables);
  } finally {
    await Promise.all(processes.map((child) => child.kill('SIGKILL') && once(child, 'exit')));
    removeTemporaryDir(directory);
  }
}

/** A counter, summed over every node. */
export function total(snapshots: Snapshot[], counter: string): number {
  return snapshots.flatMap(({ nodes }) => nodes).reduce((sum, { counters }) => sum + counters[counter], 0);
}

/** For each card at the first table, in order: from its choice until the last process has applied it. */
export function cardDelays(snapshots: Snapshot[]): number[] {
  const nodes = snapshots.map(({ nodes }) => nodes[0]);
  const delays: number[] = [];
  for (const { own, times } of nodes) {
    for (const [at, card] of own.entries()) {
      delays[card] = Math.max(...nodes.map((node) => node.times.play?.[card] ?? Number.NaN)) - times.moved[at];
    }
  }
  return delays.filter(Number.isFinite);
}
