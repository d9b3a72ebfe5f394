/**
 * The lab's side of a node. It gives the node a clock that can be stopped and a door at which tokens can be held or
 * struck, and tells a lab what the node sends and receives. A node that was not started for the lab has none of it.
 */

import type { SeatControls } from '../../peer/index.js';
import { type NodeOptions, type RunningNode, startNode } from '../../runtime/index.js';
import { LabClock } from '../clock.js';
import type { Bulletin, Order } from '../protocol.js';
import type { Tally } from '../scene.js';
import { Door, type Strike } from './door.js';
import { type Attendant, Hatch, type HatchOptions } from './hatch.js';
import { Witness } from './witness.js';

export type { Strike };

const BULLETIN_MS = 50;
/** A lab that joins this soon is told all that the node has done. A later one would take it for news. */
const FRESH_MS = 5000;

export interface ProbeOptions {
  /** Where a lab may join. Without it, only `strikes` happen. */
  hatch: HatchOptions | undefined;
  strikes: readonly Strike[];
  /** A bot plays the seat. Its pauses are real time, so its moves are kept while the clock is stopped. */
  bot: boolean;
}

/** Like `startNode`, with a probe. */
export async function startProbedNode(options: NodeOptions, probeOptions: ProbeOptions): Promise<RunningNode> {
  return new Probe(options, probeOptions).start();
}

class Probe implements Attendant {
  readonly #clock = new LabClock();
  readonly #startedAt = performance.now();
  readonly #witness: Witness;
  readonly #door: Door;
  readonly #hatch: Hatch | undefined;
  #node: RunningNode | undefined;
  #bulletins: NodeJS.Timeout | undefined;

  constructor(
    private readonly options: NodeOptions,
    private readonly probeOptions: ProbeOptions,
  ) {
    const witness = new Witness(options.settings.seats, () => this.#clock.now());
    this.#witness = witness;
    this.#door = new Door(options.seat, probeOptions.strikes, {
      drops: () => this.#counters(),
      arrived: (arrival) => witness.arrived(arrival),
    });
    this.#hatch = probeOptions.hatch && new Hatch(probeOptions.hatch, this);
  }

  async start(): Promise<RunningNode> {
    const { options } = this;
    const node = await startNode({
      ...options,
      clock: this.#clock,
      intercept: (datagram, handOn) => this.#door.knock(datagram, handOn),
      observers: [...(options.observers ?? []), this.#witness],
      player: (controls) => options.player(this.probeOptions.bot ? this.#onTheClock(controls) : controls),
    });
    this.#node = node;
    await this.#hatch?.open().catch(async (error) => {
      node.stop();
      await node.outcome;
      throw error;
    });
    const outcome = node.outcome.finally(() => {
      this.#tell();
      return this.#hatch?.close();
    });
    const { controls, faults, probes } = node;
    return { controls, faults, probes, outcome, counters: () => node.counters(), stop: () => node.stop() };
  }

  joined(): void {
    if (performance.now() - this.#startedAt > FRESH_MS) this.#witness.take();
    this.#tell();
    this.#bulletins = setInterval(() => this.#tell(), BULLETIN_MS);
  }

  /** A lab that goes away takes its faults with it, and leaves no node paused. */
  left(): void {
    clearInterval(this.#bulletins);
    this.obey({ order: 'links', links: [] });
    this.obey({ order: 'clock', running: true });
  }

  obey(order: Order): void {
    switch (order.order) {
      case 'join':
        break;
      case 'clock':
        this.#clock.run(order.running);
        this.#door.shut = !order.running;
        if (order.running) this.#door.admit();
        break;
      case 'advance':
        if (order.admit) this.#door.admit();
        this.#clock.advance(order.ms);
        // After the timers that have just come due.
        setImmediate(() => this.#tell({ done: order.id }));
        break;
      case 'strike':
        this.#door.arm(order.fault);
        break;
      case 'links':
        this.#node?.faults.heal();
        for (const { to, ...faults } of [...(this.options.faults ?? []), ...order.links]) {
          this.#node?.faults.set(faults, to);
        }
        break;
      case 'say':
        this.#tell({ refusal: this.#node?.controls.say(order.text, order.to ?? undefined) });
        break;
      case 'die':
        process.kill(process.pid, 'SIGKILL');
    }
  }

  #onTheClock(controls: SeatControls): SeatControls {
    const move: SeatControls['move'] = (turn, chosen) => {
      if (this.#clock.running) return controls.move(turn, chosen);
      this.#clock.after(1, () => controls.move(turn, chosen));
      return undefined;
    };
    return { ...controls, move };
  }

  #counters(): Tally {
    const { laps = 0, resends = 0, duplicates = 0, checksum = 0, relinks = 0 } = this.#node?.counters() ?? {};
    return { laps, resends, duplicates, checksum, relinks };
  }

  #tell(answer: Pick<Bulletin, 'done' | 'refusal'> = {}): void {
    this.#hatch?.send({
      ...answer,
      ...this.#witness.take(),
      now: this.#clock.now(),
      holding: this.#door.holding,
      standing: this.#witness.standing,
      counters: this.#counters(),
    });
  }
}
