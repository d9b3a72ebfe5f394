import { attempt } from '../../core/attempt.js';
import {
  DEFAULT_TIMINGS,
  type Effects,
  type JournalRecord,
  makeSecrets,
  type Outcome,
  Peer,
  type PeerEvent,
  type Report,
  type Secrets,
  type TurnEvent,
} from '../../core/peer/index.js';
import { type Random, seededRandom } from '../../core/random.js';
import type { Content } from '../../core/ring/index.js';
import type { Seat } from '../../core/table/game.js';
import { findBot } from '../../games/catalog.js';
import type { Agenda } from './agenda.js';
import type { Disk } from './faults.js';
import type { Scenario } from './scenario.js';

/** What a socket holds for a paused process. */
const BUFFERED_DATAGRAMS = 128;
/** How long a step takes that asks for another at once. */
const STEP_MS = 0.05;

export interface HostObserver {
  effects(host: Host, effects: Effects): void;
  event(host: Host, event: PeerEvent, view: Report['view']): void;
  /** Answers the host's turns, in place of its own bot. */
  turn?(host: Host, turn: TurnEvent): void;
  exit(host: Host, outcome: Outcome): void;
}

/** What stands between a dishonest node's peer and the world. */
export interface Meddler {
  graceMs: number;
  tamper(content: Content, index: number): Content[];
  hears(bytes: Uint8Array, pass: (bytes: Uint8Array) => void): void;
}

/** One simulated machine: a disk, and a process with a real peer and a bot. */
export class Host {
  peer: Peer | undefined;
  secrets: Secrets;
  records: JournalRecord[] = [];
  /** How the last run ended, if it ended by itself. */
  outcome: Outcome | undefined;
  /** Counts starts. */
  incarnation = 0;
  startedAt = 0;
  /** This run has found its game. Until then it rightly waits for ever, as on a first start. */
  seated = false;
  /** While no process runs, the machine says so to a knock. One that has lost its power cannot. */
  refuses = false;
  meddler: Meddler | undefined;
  readonly #random: Random;
  #synced = 0;
  #journalLost = false;
  #wakeAt = Infinity;
  #said = 0;
  /** While paused: what has come due. */
  #backlog: (() => void)[] | undefined;

  constructor(
    readonly seat: Seat,
    private readonly scenario: Omit<Scenario, 'weather' | 'faults' | 'startMs'>,
    private readonly agenda: Agenda,
    private readonly observer: HostObserver,
  ) {
    this.#random = seededRandom('host', scenario.seed, seat);
    this.secrets = this.#newSecrets();
  }

  /** It could vote if it ran now. */
  get remembers(): boolean {
    return !this.#journalLost && this.records.findLast((record) => record.type === 'vote')?.has === true;
  }

  start(): void {
    if (this.peer) return;
    const { seat, secrets } = this;
    const { game, settings, graceMs, watch, silenceMs } = this.scenario;
    const slower = (silenceMs?.[seat] ?? DEFAULT_TIMINGS.silenceMs) / DEFAULT_TIMINGS.silenceMs;
    const { resendMs, heartbeatMs } = DEFAULT_TIMINGS;
    const timings = {
      resendMs: resendMs * slower,
      heartbeatMs: heartbeatMs * slower,
      silenceMs: DEFAULT_TIMINGS.silenceMs * slower,
    };
    const incarnation = `${seat}-${++this.incarnation}`;
    const memory = { records: this.records, journalLost: this.#journalLost, secrets, incarnation };
    const options = { seat, settings, graceMs, watch, timings, trace: true, ...memory };
    const { meddler } = this;
    const dishonest = meddler && { graceMs: meddler.graceMs, tamper: meddler.tamper.bind(meddler) };
    this.peer = new Peer({ game, ...options, ...dishonest }, this.agenda.now);
    this.outcome = undefined;
    this.startedAt = this.agenda.now;
    this.seated = false;
    this.#journalLost = false;
    this.act((peer) => peer.tick(this.agenda.now));
  }

  /** Puts the old game aside, as `--new` does. */
  forget(): void {
    this.secrets = this.#newSecrets();
    this.records = [];
    this.#synced = 0;
  }

  crash(disk: Disk): void {
    this.#stop();
    this.refuses = disk !== 'unsynced';
    if (disk === 'intact') return;
    const safe = disk === 'unsynced' ? this.#synced : 0;
    const kept = disk === 'lost' ? 0 : safe + this.#random.below(this.records.length - safe + 1);
    this.records = this.records.slice(0, kept);
    this.#synced = kept;
    this.#journalLost = true;
  }

  pause(): void {
    if (this.peer) this.#backlog ??= [];
  }

  resume(): void {
    const backlog = this.#backlog ?? [];
    this.#backlog = undefined;
    for (const run of backlog) run();
    this.act((peer) => peer.tick(this.agenda.now));
  }

  receive(bytes: Uint8Array): void {
    const pass = (passed: Uint8Array): void => this.act((peer) => peer.receive(passed, this.agenda.now));
    if (this.meddler) this.meddler.hears(bytes, pass);
    else if ((this.#backlog?.length ?? 0) < BUFFERED_DATAGRAMS) pass(bytes);
  }

  /** Does something to the peer, then what the runtime would. */
  act(action: (peer: Peer) => void): void {
    const { peer, agenda, observer } = this;
    if (peer === undefined) return;
    if (this.#backlog) {
      this.#backlog.push(() => this.act(action));
      return;
    }
    const step = (): Effects => {
      action(peer);
      this.#hear(peer);
      return peer.flush(agenda.now);
    };
    // A peer may choke on its own lies, and that is only a crash.
    const effects = this.meddler ? attempt(step) : step();
    if (effects === undefined) {
      this.crash('intact');
      return;
    }
    this.records.push(...effects.records);
    if (effects.sync) this.#synced = this.records.length;
    observer.effects(this, effects);
    this.#hear(peer);
    this.outcome = peer.outcome;
    if (this.outcome) {
      this.#stop();
      observer.exit(this, this.outcome);
    } else this.#wake(Math.max(peer.deadline, agenda.now + STEP_MS));
  }

  #wake(at: number): void {
    if (at >= this.#wakeAt && this.#wakeAt > this.agenda.now) return;
    this.#wakeAt = at;
    this.agenda.at(at, () => {
      if (this.#wakeAt === at && !this.#backlog) this.act((peer) => peer.tick(this.agenda.now));
    });
  }

  #hear(peer: Peer): void {
    for (const { event, view } of peer.takeReports()) {
      this.observer.event(this, event, view);
      if (event.event === 'start') this.seated = true;
      if (event.event !== 'turn') continue;
      if (this.observer.turn) this.observer.turn(this, event);
      else this.#think(peer, event);
    }
  }

  #think(peer: Peer, { turn, view, moves }: TurnEvent): void {
    const random = this.#random;
    const { paceMs, chatter } = this.scenario;
    // Mostly sensible, so that games end; sometimes not, so that rare moves are made.
    const move = findBot(moves.length === 1 || random.below(4) === 0 ? 'random' : 'heuristic')(view, moves, random);
    if (random.fraction() < chatter) peer.say(`${++this.#said}`);
    if (paceMs === 0 || random.below(3) === 0) peer.move(turn, move);
    else
      this.agenda.after(paceMs * random.fraction(), () => this.peer === peer && this.act(() => peer.move(turn, move)));
  }

  #stop(): void {
    this.peer = undefined;
    this.#backlog = undefined;
    this.#wakeAt = Infinity;
  }

  #newSecrets(): Secrets {
    return makeSecrets(Uint8Array.from({ length: 64 }, () => this.#random.below(256)));
  }
}
