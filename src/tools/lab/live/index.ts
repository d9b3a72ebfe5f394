/** The lab among real processes: it reaches each node's probe, puts their clocks together, and sets their speed. */

import type { NamedAddress } from '../../../node/config/index.js';
import type { StatusReport } from '../common/protocol.js';
import type { Scene, Speed } from '../common/scene.js';
import type { Command } from '../hub/commands.js';
import { Hub, type OwnNodes } from '../hub/index.js';
import { cannotSlow } from '../hub/sentences.js';
import { Pacer } from './pacer.js';
import { ProbeConnection, type Refusal } from './probe-connection.js';

/** Nodes report apart, so in real time an arrival may be heard of this long before its frame, or after it. */
const LAG_MS = 400;

export interface LiveOptions {
  seats: readonly NamedAddress[];
  key: string;
  /** Left out when the lab attaches to nodes that others started. */
  ownNodes?: OwnNodes | undefined;
  joined(seat: NamedAddress): void;
  refused(seat: NamedAddress, why: Refusal): void;
}

export class LiveLab {
  readonly hub: Hub;
  readonly #probes: ProbeConnection[];
  readonly #pacer: Pacer;
  /** What to add to a node's time to get the ring's. The least seen has the least network delay in it. */
  readonly #offsets = new Map<ProbeConnection, number>();

  constructor(private readonly options: LiveOptions) {
    const { seats, key, ownNodes } = options;
    this.#probes = seats.map(
      (seat) =>
        new ProbeConnection(seat, key, {
          joined: (probe) => this.#joined(probe),
          heard: (probe, report) => this.#heard(probe, report),
          left: () => this.hub.left(seat.id),
          refused: (why) => options.refused(seat, why),
        }),
    );
    this.#pacer = new Pacer(this.#probes);
    this.hub = new Hub({
      seats,
      ownNodes,
      clock: this.#pacer.clock,
      realNow: () => performance.now(),
      lagMs: LAG_MS,
      order: (seat, order) => this.#probe(seat)?.order(order),
    });
  }

  scene(): Scene {
    return this.hub.scene(this.#pacer.speed);
  }

  command(command: Command): void {
    const pacer = this.#pacer;
    if (command.type === 'speed') this.#setSpeed(command.speed);
    else if (command.type === 'step') {
      if (this.#setSpeed('paused')) pacer.step();
    } else if (this.hub.act(command) && command.type === 'strike' && pacer.speed === 'paused') {
      // A paused ring is moved just far enough for the token to be struck.
      if (!this.#probes.some(({ holding }) => holding)) pacer.step();
      pacer.step();
    }
  }

  close(): void {
    this.hub.close();
    this.#pacer.close();
    for (const probe of this.#probes) probe.close();
  }

  #probe(seat: number): ProbeConnection | undefined {
    return this.#probes.find((probe) => probe.seat.id === seat);
  }

  #joined(probe: ProbeConnection): void {
    this.#offsets.delete(probe);
    this.#pacer.instruct(probe);
    this.options.joined(probe.seat);
  }

  #heard(probe: ProbeConnection, report: StatusReport): void {
    const { clock } = this.#pacer;
    const offset = Math.min(this.#offsets.get(probe) ?? Infinity, clock.now() - report.now);
    // Stopped clocks need no such care: no time passes while a report travels.
    if (clock.running) this.#offsets.set(probe, offset);
    this.hub.hear(probe.seat.id, report, offset);
  }

  #setSpeed(speed: Speed): boolean {
    if (speed === this.#pacer.speed) return true;
    if (speed === 'real' || this.#pacer.speed === 'real') {
      // A member that has never answered keeps real time, and would give the others up.
      const deaf = this.scene().members.filter((seat) => !this.#probe(seat)?.everAnswered);
      if (speed !== 'real' && deaf.length > 0 && !this.options.ownNodes) {
        this.hub.news.tell('trouble', cannotSlow(deaf));
        return false;
      }
      // The clocks start and stop at slightly different moments.
      this.#offsets.clear();
    }
    this.#pacer.setSpeed(speed);
    return true;
  }
}
