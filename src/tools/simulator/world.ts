import type { Effects, Outcome, PeerEvent, Trace } from '../../core/peer/index.js';
import { seededRandom } from '../../core/random.js';
import { readDatagram } from '../../core/ring/wire/datagram.js';
import type { Seat } from '../../core/table/game.js';
import { Agenda } from './agenda.js';
import { Candour } from './candour.js';
import { Cheat, type Plot } from './cheat/index.js';
import { type Disk, type Fault, partition, sickNode } from './faults.js';
import { Host } from './host.js';
import { Network } from './network.js';
import { Safety } from './safety.js';
import type { Scenario } from './scenario.js';

/** One line of a simulated game's story. */
export type Moment = { atMs: number } & (
  | { kind: 'event'; node: Seat; event: PeerEvent }
  | { kind: 'frame'; node: Seat; trace: Trace }
  | { kind: 'exit'; node: Seat; outcome: Outcome }
  | { kind: 'cheat'; node: Seat; what: string }
  | { kind: 'fault' | 'healed'; fault: Fault }
);

const REFUSAL = new Uint8Array();

function isToken(bytes: Uint8Array): boolean {
  const datagram = readDatagram(bytes);
  return typeof datagram !== 'string' && datagram.kind === 'token';
}

/** Real peers on a seeded network and clock, with the scenario's faults, checked after every step. */
export class World {
  readonly agenda = new Agenda();
  readonly safety: Safety;
  readonly cheat: Cheat | undefined;
  readonly network: Network;
  readonly hosts: Host[];
  /** All but the frames. */
  readonly story: Moment[] = [];
  /** From here on nothing new goes wrong. */
  readonly calmAtMs: number;
  /** Nodes that crashed for good. */
  readonly dead = new Set<Seat>();
  /** Nodes that an ailment may keep off every ring. */
  readonly sick = new Set<Seat>();
  /** When the game last moved on. */
  movedAtMs = 0;
  readonly #candour: Candour;

  constructor(
    readonly scenario: Scenario,
    private readonly listen?: (moment: Moment) => void,
  ) {
    const { agenda } = this;
    const { seed, settings, weather, faults, startMs, plot } = scenario;
    this.safety = new Safety(plot?.seat);
    this.#candour = new Candour(scenario);
    const random = seededRandom('world', seed);
    this.network = new Network(agenda, random, weather, (to, bytes, from) => this.#arrive(from, to, bytes));
    this.hosts = settings.seats.map(
      ({ id }) =>
        new Host(id, scenario, agenda, {
          effects: (host, effects) => this.#carry(host, effects),
          event: (host, event) => {
            this.#tell({ atMs: agenda.now, kind: 'event', node: id, event });
            this.#candour.event(host, event, agenda.now);
            if (id !== plot?.seat) this.safety.event(host, event);
            else if (event.event === 'turn') this.cheat?.noteTurn(event.seat, event.moves);
          },
          exit: (host, outcome) => this.#exit(host, outcome),
        }),
    );
    this.cheat = plot && this.#seatCheat(plot);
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

  /** The cheat starts again as an honest node with no journal, and so do all who had died or given up, with theirs. */
  reform(cheat: Cheat): void {
    cheat.reform();
    this.#tell({ atMs: this.agenda.now, kind: 'cheat', node: cheat.plot.seat, what: 'no longer' });
    const host = this.host(cheat.plot.seat);
    host.meddler = undefined;
    host.crash('lost');
    this.movedAtMs = this.agenda.now;
    this.dead.clear();
    for (const each of this.hosts) each.start();
  }

  inflict(planned: Fault): void {
    // No game begins without every node, so one that falls sick does so after the start.
    if (sickNode(planned) !== undefined && this.safety.log.length === 0) {
      this.agenda.after(100, () => this.inflict(planned));
      return;
    }
    const fault = planned.kind === 'crash' ? { ...planned, disk: this.#bearable(planned.node, planned.disk) } : planned;
    if ('node' in fault && sickNode(fault) === undefined && this.host(fault.node).peer === undefined) return;
    this.#tell({ atMs: this.agenda.now, kind: 'fault', fault });
    const heal = this.#strike(fault);
    if (!('forMs' in fault) || fault.forMs === Infinity) return;
    this.agenda.after(fault.forMs, () => {
      this.#tell({ atMs: this.agenda.now, kind: 'healed', fault });
      heal?.();
    });
  }

  #seatCheat(plot: Plot): Cheat {
    const { agenda, network, scenario } = this;
    const host = this.host(plot.seat);
    const cheat = new Cheat(plot, scenario.seed, {
      secrets: host.secrets,
      say: (text) => host.act((peer) => peer.say(text)),
      send: (to, bytes) => network.send(plot.seat, to, bytes),
      after: (ms, run) => agenda.after(ms, run),
      kill: (node) => this.inflict({ atMs: agenda.now, kind: 'crash', node, disk: 'intact', forMs: Infinity }),
      tell: (what) => this.#tell({ atMs: agenda.now, kind: 'cheat', node: plot.seat, what }),
    });
    host.meddler = cheat;
    return cheat;
  }

  #strike(fault: Fault): (() => void) | undefined {
    const { network } = this;
    if (fault.kind === 'cut') return network.cut(fault.links);
    if (fault.kind === 'slow') return network.trouble(fault.links, fault);
    if (fault.kind === 'mtu') return network.trouble(fault.links, { drops: ({ length }) => length > fault.bytes });
    const host = this.host(fault.node);
    const links = partition(
      [host.seat],
      this.hosts.map(({ seat }) => seat),
    );
    switch (fault.kind) {
      case 'crash':
        host.crash(fault.disk);
        if (fault.forMs === Infinity && this.safety.log.length > 0) this.dead.add(fault.node);
        // No game begins without every node, so one that dies before it comes back.
        else if (fault.forMs === Infinity) this.agenda.at(this.calmAtMs, () => this.#revive(host));
        return () => this.#revive(host);
      case 'pause':
        host.pause();
        return () => {
          this.#candour.excuse(host, this.agenda.now);
          host.resume();
        };
      case 'quit':
        host.act((peer) => peer.quit());
        return undefined;
      case 'flap': {
        const goDown = (): void => {
          this.agenda.after(fault.downMs, network.cut(links));
          if (this.hosts.some(({ peer }) => peer)) this.agenda.after(fault.downMs + fault.upMs, goDown);
        };
        this.sick.add(host.seat);
        goDown();
        return undefined;
      }
      case 'black-hole': {
        const troubled = links.filter(([from, to]) => (fault.way === 'in' ? to : from) === host.seat);
        this.sick.add(host.seat);
        return network.trouble(troubled, { drops: isToken });
      }
    }
  }

  /** A machine whose process is gone answers a knock with "connection refused", which may be lost like any datagram. */
  #arrive(from: Seat, to: Seat, bytes: Uint8Array): void {
    const host = this.host(to);
    if (bytes === REFUSAL) host.act((peer) => peer.refused(from, this.agenda.now));
    else if (host.peer) host.receive(bytes);
    else if (bytes.length === 0 && host.refuses) this.network.send(to, from, REFUSAL);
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
    if (node === this.cheat?.plot.seat) {
      this.cheat.carry(effects);
      return;
    }
    const { log } = this.safety;
    const before = log.length;
    this.safety.effects(host, effects);
    this.#candour.effects(host, effects, log.at(-1), this.agenda.now);
    if (log.slice(before).some(({ kind }) => kind !== 'ring')) this.movedAtMs = this.agenda.now;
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
