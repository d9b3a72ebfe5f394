/** The one way from a config to nodes that run in this process. */

import { joined, type Texts } from '../core/language.js';
import type { PeerEvent } from '../core/peer/events.js';
import { explain } from '../core/reasons.js';
import { gameNamed } from '../games/catalog.js';
import { type Config, seatName, tableSettings } from '../node/config/index.js';
import { type NodeOptions, type NodeOutcome, type RunningNode, startNode } from '../node/index.js';
import { findTableDir } from '../node/journal/index.js';
import { whenAborted } from './process/interrupts.js';

export type StartNode = (options: NodeOptions) => Promise<RunningNode>;

/** A seat and its player. What is left out comes from the config. */
export type SeatOptions = Pick<NodeOptions, 'seat' | 'player'> & Partial<NodeOptions>;

export interface Ending {
  kind: NodeOutcome['kind'];
  /** If the node heard the game end. */
  result?: Extract<PeerEvent, { event: 'game_over' }>;
  /** Its player quit in mid-game with no ring to tell, so the seat can still resume. */
  seatKept?: true;
  /** Some node has played another history of the game. */
  forked?: true;
  /** After a disagreement: each setting that another seat has otherwise, by its English so that none repeats. */
  differences: Map<string, Texts>;
}

export interface RunningSeat {
  readonly seat: number;
  readonly node: RunningNode;
  /** Settles as the node's outcome does. */
  readonly ending: Promise<Ending>;
}

interface Control {
  /** The seats leave the game. */
  quit?: AbortSignal | undefined;
  /** The nodes stop, and their seats can be resumed. */
  stop?: AbortSignal | undefined;
  /** In place of `startNode`, as when the lab adds its probe. */
  start?: StartNode | undefined;
}

/** Starts a node for each seat, in order. If one cannot start, the others are stopped before this rejects. */
export async function startSeats(
  config: Config,
  seats: readonly SeatOptions[],
  control: Control = {},
): Promise<RunningSeat[]> {
  const running: RunningSeat[] = [];
  try {
    for (const options of seats) running.push(await startSeat(config, options, control));
    return running;
  } catch (error) {
    await stopSeats(running);
    throw error;
  }
}

/** Resolves once every port, journal and player is let go. */
export async function stopSeats(running: readonly RunningSeat[]): Promise<void> {
  for (const { node } of running) node.stop();
  await Promise.allSettled(running.map(({ ending }) => ending));
}

export async function startSeat(config: Config, options: SeatOptions, control: Control): Promise<RunningSeat> {
  const { seat, observers = [] } = options;
  const { quit, stop, start = startNode } = control;
  const heard: Omit<Ending, 'kind'> = { differences: new Map() };
  const report = ({ event }: { event: PeerEvent }): void => {
    if (event.event === 'game_over') heard.result = event;
    if (event.event === 'withdrawn') heard.seatKept = true;
    if (event.event === 'forked') heard.forked = true;
    if (event.event !== 'disagreement') return;
    for (const cause of event.causes) {
      const line = joined([seatName(config.players, event.seat), explain(cause)], ': ');
      heard.differences.set(line.en, line);
    }
  };
  const settings = tableSettings(config);
  const node = await start({
    settings,
    addresses: config.players,
    secret: config.secret,
    graceMs: config.graceSeconds * 1000,
    timings: config.timings,
    ...options,
    game: options.game ?? gameNamed(config.game),
    stateDir: options.stateDir ?? (await findTableDir(seat, config.players, settings)),
    observers: [{ report }, ...observers],
  });
  const listeners = [whenAborted(quit, () => node.controls.quit()), whenAborted(stop, () => node.stop())];
  const stopListening = (): void => {
    for (const remove of listeners) remove();
  };
  const ending = node.outcome.then(({ kind }) => ({ kind, ...heard }));
  ending.then(stopListening, stopListening);
  return { seat, node, ending };
}
