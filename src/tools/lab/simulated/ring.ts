import { tableSettingsSchema } from '../../../core/peer/index.js';
import { seededRandom } from '../../../core/random.js';
import type { Clock } from '../../../node/system/clock.js';
import { Agenda } from '../../simulator/agenda.js';
import { CLEAR, Network } from '../../simulator/network.js';
import { seatsFor } from '../../simulator/scenario.js';
import { HOP_COST_MS } from '../common/scene.js';
import { Hub, type OwnNodes } from '../hub/index.js';
import { FEW_NODES } from '../hub/sentences.js';
import { gameOf, type Scenario } from './scenario.js';
import { Station } from './station.js';

/** How long a process takes to start. */
const START_MS = 100;
/** Even a frame that takes a detour has arrived by then. */
const LAG_MS = 2 * HOP_COST_MS + 1;
/** What a machine answers to a knock at a port where nothing listens. */
const REFUSAL = new Uint8Array();

/**
 * Real peers and the lab's hub, on a simulated network. It moves a millisecond at a time, and takes each of the
 * scenario's actions at its moment. So the same scenario always tells the same story, at whatever speed it is run.
 */
export class SimulatedRing implements OwnNodes {
  readonly hub: Hub;
  readonly #agenda = new Agenda();
  readonly #network: Network;
  readonly #stations: Station[];
  /** Stations that are about to run, each with what calls that off. */
  readonly #starting = new Map<number, () => void>();
  readonly #stirred = new Set<Station>();
  #visibly = false;
  #acted = 0;

  /** More actions may be added to `actions`, for the present moment or a later one. */
  constructor(private readonly scenario: Pick<Scenario, 'setup' | 'actions'>) {
    const { setup } = scenario;
    const agenda = this.#agenda;
    const seats = seatsFor(setup.stations).map(({ id, name }) => ({
      id,
      name: setup.stations > FEW_NODES ? `N${id + 1}` : name,
      port: 0,
    }));
    const settings = tableSettingsSchema.parse({
      ...setup,
      rules: gameOf(setup).rules.parse(setup.rules),
      seats,
      dealer: 0,
    });
    const weather = { ...CLEAR, latencyMs: HOP_COST_MS, delayMs: 0 };
    const network = new Network(agenda, seededRandom('lab', setup.seed), weather, (to, bytes, from) =>
      this.#arrive(from, to, bytes),
    );
    const stirred = (station: Station, visibly: boolean): void => {
      this.#stirred.add(station);
      this.#visibly ||= visibly;
    };
    this.#network = network;
    this.#stations = seats.map(({ id }) => new Station(id, { setup, settings, agenda, network, stirred }));
    this.hub = new Hub({
      seats,
      ownNodes: this,
      clock: this.#clock,
      realNow: () => agenda.now,
      lagMs: LAG_MS,
      order: (seat, order) => this.#stations[seat]?.obey(order),
    });
    this.#startAll();
    this.act();
  }

  get now(): number {
    return this.#agenda.now;
  }

  /** Runs for one millisecond. True if there is something new to see. */
  tick(): boolean {
    const until = this.now + 1;
    this.#visibly = false;
    while (this.#agenda.step(until));
    this.#report();
    this.act();
    return this.#visibly;
  }

  /** Takes the actions that are due. */
  act(): void {
    const { actions } = this.scenario;
    for (let due = actions[this.#acted]; due && due[0] <= this.now; due = actions[++this.#acted]) {
      this.hub.act(due[1]);
      this.#report();
      this.#visibly = true;
    }
  }

  pidOf(): null {
    return null;
  }

  isAlive(seat: number): boolean {
    return this.#starting.has(seat) || this.#stations[seat]?.running === true;
  }

  kill(seat: number): boolean {
    const station = this.#stations[seat];
    if (!station || !this.isAlive(seat)) return false;
    this.#starting.get(seat)?.();
    this.#starting.delete(seat);
    station.host.crash('intact');
    this.#stirred.add(station);
    return true;
  }

  restart(seat: number, afterMs = START_MS): boolean {
    const station = this.#stations[seat];
    if (!station || this.isAlive(seat)) return false;
    const start = (): void => {
      this.#starting.delete(seat);
      station.start();
    };
    this.#starting.set(seat, this.#clock.after(afterMs, start));
    return true;
  }

  newGame(): void {
    for (const { seat, host } of this.#stations) {
      this.kill(seat);
      host.forget();
    }
    this.#startAll();
  }

  get #clock(): Clock {
    return {
      now: () => this.now,
      after: (ms, fire) => {
        let wanted = true;
        this.#agenda.after(ms, () => wanted && fire());
        return () => {
          wanted = false;
        };
      },
    };
  }

  /** One after another, so that no millisecond has all the greetings to compute. */
  #startAll(): void {
    for (const { seat } of this.#stations) this.restart(seat, START_MS + seat);
  }

  #arrive(from: number, to: number, bytes: Uint8Array): void {
    const station = this.#stations[to];
    if (bytes === REFUSAL) station?.host.act((peer) => peer.refused(from, this.now));
    else if (station?.running) station.receive(bytes);
    else if (bytes.length === 0) this.#network.send(to, from, REFUSAL);
  }

  #report(): void {
    if (this.#stirred.size === 0) return;
    const stations = [...this.#stirred];
    this.#stirred.clear();
    for (const station of stations) {
      // One that was killed has no last word.
      if (station.running || station.host.outcome) this.hub.hear(station.seat, station.report(), 0);
      if (station.running) continue;
      this.hub.left(station.seat);
      if (station.host.outcome && !this.#stations.some(({ seat }) => this.isAlive(seat))) this.hub.gameEnded();
    }
  }
}
