import type { Seat } from '../games/game.js';
import { seededRandom } from '../games/random.js';
import type { Effects, Outcome, PeerEvent, Trace } from '../peer/index.js';
import { Agenda } from './agenda.js';
import { Host } from './host.js';
import { Network } from './network.js';
import { Safety } from './safety.js';
import type { Disk, Fault, Scenario } from './scenario.js';

/** One line of a simulated game's story. */
export type Moment = { atMs: number } & (
  | { kind: 'event'; node: Seat; event: PeerEvent }
  | { kind: 'frame'; node: Seat; trace: Trace }
  | { kind: 'exit'; node: Seat; outcome: Outcome }
  | { kind: 'fault' | 'healed'; fault: Fault }
);

/** Real peers on a seeded network and clock, with the scenario's faults, checked after every step. */
export class World {
  readonly agenda = new Agenda();
  readonly safety = new Safety();
  readonly network: Network;
  readonly hosts: Host[];
  /** All but the frames. */
  readonly story: Moment[] = [];
  /** From here on nothing new goes wrong. */
  readonly calmAtMs: number;
  /** Nodes that crashed for good. */
  readonly dead = new Set<Seat>();

  constructor(
    readonly scenario: Scenario,
    private readonly listen?: (moment: Moment) => void,
  ) {
    const { agenda } = this;
    const { seed, settings, weather, faults, startMs } = scenario;
    const random = seededRandom('world', seed);
    this.network = new Network(agenda, random, weather, (to, bytes) => this.host(to).receive(bytes));
    this.hosts = settings.seats.map(
      ({ id }) =>
        new Host(id, scenario, agenda, {
          effects: (host, effects) => this.#carry(host, effects),
          event: (host, event) => {
            this.#tell({ atMs: agenda.now, kind: 'event', node: id, event });
            this.safety.event(host, event);
          },
          exit: (host, outcome) => this.#exit(host, outcome),
        }),
    );
    for (const host of this.hosts) agenda.after(startMs * random.fraction(), () => this.#revive(host));
    for (const fault of faults) agenda.at(fault.atMs, () => this.inflict(fault));
    const ends = faults.map((fault) => fault.atMs + ('forMs' in fault && fault.forMs < Infinity ? fault.forMs : 0));
    this.calmAtMs = Math.max(startMs, ...ends);
  }

  host(seat: Seat): Host {
    const host = this.hosts.find((candidate) => candidate.seat === seat);
    if (host === undefined) throw new Error(`there is no node ${seat}`);
    return host;
  }

  /** The nodes that the agreed log has not removed. */
  get voters(): Host[] {
    const { log } = this.safety;
    return this.hosts.filter(({ seat }) => !log.some(({ kind, body }) => kind === 'remove' && body === seat));
  }

  /** Runs until `done`, until nothing is left to happen, or for `forMs`. True if `done`. */
  run(forMs: number, done?: () => boolean): boolean {
    const until = this.agenda.now + forMs;
    while (!done?.()) if (!this.agenda.step(until)) return false;
    return true;
  }

  inflict(planned: Fault): void {
    const fault = planned.kind === 'crash' ? { ...planned, disk: this.#bearable(planned.node, planned.disk) } : planned;
    if ('node' in fault && this.host(fault.node).peer === undefined) return;
    this.#tell({ atMs: this.agenda.now, kind: 'fault', fault });
    const heal = this.#strike(fault);
    if (!('forMs' in fault) || fault.forMs === Infinity) return;
    this.agenda.after(fault.forMs, () => {
      this.#tell({ atMs: this.agenda.now, kind: 'healed', fault });
      heal?.();
    });
  }

  #strike(fault: Fault): (() => void) | undefined {
    if (fault.kind === 'cut') return this.network.cut(fault.links);
    const host = this.host(fault.node);
    switch (fault.kind) {
      case 'crash':
        host.crash(fault.disk);
        if (fault.forMs === Infinity && this.safety.log.length > 0) this.dead.add(fault.node);
        // No game begins without every node, so one that dies before it comes back.
        else if (fault.forMs === Infinity) this.agenda.at(this.calmAtMs, () => this.#revive(host));
        return () => this.#revive(host);
      case 'pause':
        host.pause();
        return () => host.resume();
      case 'quit':
        host.act((peer) => peer.quit());
        return undefined;
    }
  }

  /** The promises hold while every ring keeps one journal, so a fault that could take the last one spares the disk. */
  #bearable(node: Seat, disk: Disk): Disk {
    const { voters } = this;
    const forgetful = voters.filter((host) => host.seat === node || !host.remembers).length;
    return forgetful <= Math.max(1, (voters.length - 1) / 2) ? disk : 'intact';
  }

  #carry(host: Host, effects: Effects): void {
    const node = host.seat;
    if (this.listen)
      for (const trace of effects.traces) this.listen({ atMs: this.agenda.now, kind: 'frame', node, trace });
    this.safety.effects(host, effects);
    for (const { to, bytes } of effects.datagrams) this.network.send(node, to, bytes);
  }

  #exit(host: Host, outcome: Outcome): void {
    this.#tell({ atMs: this.agenda.now, kind: 'exit', node: host.seat, outcome });
    // Whoever gave up while things were going wrong tries again once they have stopped.
    const mayResume = outcome.kind === 'abandoned' || outcome.kind === 'withdrawn';
    if (mayResume && host.startedAt <= this.calmAtMs) this.agenda.at(this.calmAtMs + 1, () => this.#revive(host));
  }

  #revive(host: Host): void {
    if (!this.dead.has(host.seat)) host.start();
  }

  #tell(moment: Moment): void {
    this.story.push(moment);
    this.listen?.(moment);
  }
}
