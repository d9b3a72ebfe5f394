/** One process of a benchmark: a shipped node for each table, with a bot that notes when things happen. */
import { setFlagsFromString } from 'node:v8';
import type { Report, SeatControls } from '../dist/core/peer/events.js';
import { seededRandom } from '../dist/core/random.js';
import { findBot, gameNamed } from '../dist/games/catalog.js';
import { type NodeOptions, type RunningNode, startNode } from '../dist/node/index.js';
import { nowMs } from './statistics.js';

export interface Order extends Omit<NodeOptions, 'game' | 'player'> {
  /** Null: never move. */
  paceMs: number | null;
}

export interface Notes {
  /** When each event was heard, by name; `moved` is when this seat chose a card. */
  times: Record<string, number[]>;
  /** For each card that this seat played, how many had been played before. */
  own: number[];
  forfeits: number;
  digest?: string;
}

export interface Snapshot {
  nodes: (Notes & { counters: Record<string, number>; ended: boolean })[];
  rss: number;
  heap: number;
}

export type Request = Order[] | 'progress' | 'snapshot';

setFlagsFromString('--semi-space-growth-factor=1 --optimize-for-size');
const running: { node: RunningNode; notes: Notes; ended: boolean }[] = [];

function notingBot({ seat, paceMs }: Order, notes: Notes, controls: SeatControls): (report: Report) => void {
  const random = seededRandom('bench', seat, running.length);
  const note = (name: string): void => {
    notes.times[name] ??= [];
    notes.times[name].push(nowMs());
  };
  return ({ event }) => {
    note(event.event);
    if (event.event === 'game_over') notes.digest = event.digest;
    if (event.event === 'eliminated' && event.reason === 'absent') notes.forfeits++;
    if (event.event !== 'turn' || paceMs === null) return;
    const move = findBot('heuristic')(event.view, event.moves, random);
    const play = (): void => {
      if (move.type === 'play') {
        notes.own.push(notes.times.play?.length ?? 0);
        note('moved');
      }
      controls.move(event.turn, move);
    };
    if (paceMs === 0) play();
    else setTimeout(play, paceMs);
  };
}

async function start(order: Order): Promise<void> {
  const notes: Notes = { times: {}, own: [], forfeits: 0 };
  const node = await startNode({
    ...order,
    game: gameNamed(order.settings.game),
    player: (controls) => ({ hear: notingBot(order, notes, controls), close: async () => {} }),
  });
  const entry = { node, notes, ended: false };
  running.push(entry);
  void node.outcome.then(() => {
    entry.ended = true;
  });
}

function snapshot(): Snapshot {
  globalThis.gc?.();
  const { rss, heapUsed } = process.memoryUsage();
  return {
    nodes: running.map(({ node, notes, ended }) => ({ ...notes, counters: node.counters(), ended })),
    rss,
    heap: heapUsed,
  };
}

process.on('disconnect', () => process.exit());
process.on('message', async (request: Request) => {
  if (request === 'snapshot') process.send?.(snapshot());
  else if (request === 'progress') {
    const counts = Object.entries(running[0]?.notes.times ?? {}).map(([name, times]) => [name, times.length]);
    process.send?.({ ...Object.fromEntries(counts), running: running.filter(({ ended }) => !ended).length });
  } else {
    for (const order of request) await start(order);
    process.send?.('done');
  }
});
