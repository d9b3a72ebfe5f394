/**
 * The lab's side of a node. It gives the node a clock that can be stopped and a gate at which tokens can be held or
 * struck, and tells a lab what the node sends and receives. A node that was not started for the lab has none of it.
 */

import type { SeatControls } from '../../../core/peer/index.js';
import { type NodeOptions, type RunningNode, startNode } from '../../../node/index.js';
import { LabClock } from '../common/clock.js';
import { FRESH_MS, type Order } from '../common/protocol.js';
import { type Tally, tallyOf } from '../common/scene.js';
import { type ControlListener, ControlPort, type ControlPortOptions } from './control-port.js';
import { Recorder, type Reply, replyToText } from './recorder.js';
import { type Strike, TokenGate } from './token-gate.js';

const KILLED = 137;
const REPORT_MS = 50;

export interface ProbeOptions {
  /** Where a lab may join. Without it, only `strikes` happen. */
  controlPort: ControlPortOptions | undefined;
  strikes: readonly Strike[];
  /** A bot plays the seat. Its pauses are real time, so its moves are kept while the clock is stopped. */
  bot: boolean;
  paceMs: number;
}

/** Like `startNode`, with a probe. */
export async function startProbedNode(options: NodeOptions, probeOptions: ProbeOptions): Promise<RunningNode> {
  return new Probe(options, probeOptions).start();
}

class Probe implements ControlListener {
  readonly #clock = new LabClock();
  readonly #startedAt = performance.now();
  readonly #recorder: Recorder;
  readonly #gate: TokenGate;
  readonly #controlPort: ControlPort | undefined;
  #node: RunningNode | undefined;
  #reports: NodeJS.Timeout | undefined;

  constructor(
    private readonly options: NodeOptions,
    private readonly probeOptions: ProbeOptions,
  ) {
    const recorder = new Recorder(options.settings.seats, () => this.#clock.now());
    this.#recorder = recorder;
    this.#gate = new TokenGate(options.seat, probeOptions.strikes, {
      drops: () => this.#counters(),
      arrived: (arrival) => recorder.arrived(arrival),
    });
    this.#controlPort = probeOptions.controlPort && new ControlPort(probeOptions.controlPort, this);
  }

  async start(): Promise<RunningNode> {
    const { options } = this;
    const node = await startNode({
      ...options,
      clock: this.#clock,
      intercept: (datagram, handOn) => this.#gate.receive(datagram, handOn),
      observers: [...(options.observers ?? []), this.#recorder],
      player: (controls) => options.player(this.probeOptions.bot ? this.#onTheClock(controls) : controls),
    });
    this.#node = node;
    await this.#controlPort?.open().catch(async (error) => {
      node.stop();
      await node.outcome;
      throw error;
    });
    const outcome = node.outcome.finally(() => {
      this.#tell();
      return this.#controlPort?.close();
    });
    const { controls, faults, probes } = node;
    const logLine = (line: number): string | undefined => node.logLine(line);
    return { controls, faults, probes, outcome, logLine, counters: () => node.counters(), stop: () => node.stop() };
  }

  joined(): void {
    if (performance.now() - this.#startedAt > FRESH_MS) this.#recorder.take();
    this.#tell();
    this.#reports = setInterval(() => this.#tell(), REPORT_MS);
  }

  /** A lab that goes away takes its faults with it, and leaves no node paused. */
  left(): void {
    clearInterval(this.#reports);
    this.#reports = undefined;
    this.obey({ order: 'links', links: [] });
    this.obey({ order: 'clock', running: true });
  }

  obey(order: Order): void {
    switch (order.order) {
      case 'join':
        break;
      case 'clock':
        this.#clock.run(order.running);
        this.#gate.shut = !order.running;
        if (order.running) this.#gate.admit();
        break;
      case 'advance':
        if (order.admit) this.#gate.admit();
        this.#clock.advance(order.ms);
        // After the timers that have just come due.
        setImmediate(() => this.#tell({ done: order.id }));
        break;
      case 'strike':
        this.#gate.arm(order.fault);
        break;
      case 'links':
        this.#node?.faults.heal();
        for (const { to, ...faults } of [...(this.options.faults ?? []), ...order.links]) {
          this.#node?.faults.set(faults, to);
        }
        break;
      case 'say':
        if (this.#node) this.#tell(replyToText(order, this.#node.controls.say(order.text, order.to ?? undefined)));
        break;
      case 'die':
        process.kill(process.pid, 'SIGKILL');
        // A container's first process survives even that, when it comes from inside.
        process.exit(KILLED);
    }
  }

  #onTheClock(controls: SeatControls): SeatControls {
    const move: SeatControls['move'] = (turn, chosen) => {
      const waitMs = !this.#clock.running
        ? 1
        : this.#reports
          ? this.#recorder.scorePauseMs(this.probeOptions.paceMs)
          : 0;
      if (waitMs === 0) return controls.move(turn, chosen);
      this.#clock.after(waitMs, () => controls.move(turn, chosen));
      return undefined;
    };
    return { ...controls, move };
  }

  #counters(): Tally {
    const counters = this.#node?.counters();
    return tallyOf((name) => counters?.[name] ?? 0);
  }

  #tell(reply: Reply = {}): void {
    this.#controlPort?.send({
      ...reply,
      ...this.#recorder.take(),
      now: this.#clock.now(),
      holding: this.#gate.holding,
      standing: this.#recorder.standing,
      counters: this.#counters(),
    });
  }
}
