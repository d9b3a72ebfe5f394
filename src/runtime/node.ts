import { randomBytes } from 'node:crypto';
import {
  DEFAULT_TIMINGS,
  makeSecrets,
  type Outcome,
  Peer,
  type Report,
  type SeatControls,
  type TableSettings,
  type Timings,
  type Trace,
} from '../peer/index.js';
import { type Clock, systemClock } from './clock.js';
import { Driver } from './driver.js';
import type { Faults, LinkFaults } from './faults.js';
import { blameLine, JournalError, type OpenGame, SeatStore } from './journal/index.js';
import { NodeLog } from './log.js';
import { Network, type NetworkOptions } from './network.js';
import type { Answerer } from './probes/index.js';

/** Looks on without playing. Traces are only made if some observer wants them. */
export interface Observer {
  report?(report: Report): void;
  trace?(trace: Trace): void;
  /** Advice for the user that is no event of the game, such as a name that does not resolve. */
  notice?(text: string): void;
}

/** What the runtime needs of a player. */
interface Seated {
  hear(report: Report): void;
  close(): Promise<void>;
}

export interface NodeOptions extends Omit<NetworkOptions, 'clock' | 'onNotice'> {
  settings: TableSettings;
  player(controls: SeatControls): Seated;
  stateDir: string;
  graceMs: number;
  timings?: Partial<Timings> | undefined;
  /** Set unfinished games aside instead of resuming one. */
  newGame?: boolean | undefined;
  /** Stay and watch once the seat is out. */
  watch?: boolean | undefined;
  /** Makes deals repeatable, and guessable. */
  seed?: number | undefined;
  /** A file, or `stderr`. Default: a file in `stateDir`. */
  log?: string | undefined;
  /** From the first datagram on: for the link to seat `to`, or for every link. */
  faults?: readonly (Partial<LinkFaults> & { to?: number })[] | undefined;
  clock?: Clock | undefined;
  /** Stands between the socket and the peer: it gets every datagram, and hands on what and when it likes. */
  intercept?: ((datagram: Uint8Array, handOn: (datagram: Uint8Array) => void) => void) | undefined;
  observers?: readonly Observer[] | undefined;
}

/** `stopped`: by `stop()`. The journal still resumes. */
export type NodeOutcome = Exclude<Outcome, { kind: 'superseded' }> | { kind: 'stopped' };

export interface RunningNode {
  readonly controls: SeatControls;
  readonly faults: Faults;
  /** Where a survey of the links sets out from this seat. */
  readonly probes: Answerer;
  /** Settles once the port, the journal and the player are let go. A full disk rejects it with a `NodeError`. */
  readonly outcome: Promise<NodeOutcome>;
  counters(): Record<string, number>;
  /** Stops without leaving the game, so that the same options resume the seat. */
  stop(): void;
}

/** Rejects with a `NodeError` if the port, the state directory or a journal cannot be used. */
export async function startNode(options: NodeOptions): Promise<RunningNode> {
  const clock = options.clock ?? systemClock;
  let log: NodeLog | undefined;
  const onNotice = (text: string): void => {
    log?.logger.warn(text);
    for (const observer of options.observers ?? []) observer.notice?.(text);
  };
  const network = await Network.open({ ...options, clock, onNotice });
  let store: SeatStore | undefined;
  try {
    for (const { to, ...faults } of options.faults ?? []) network.faults.set(faults, to);
    store = await SeatStore.open(options.stateDir, options.seat);
    log = new NodeLog(options.log ?? store.logPath, options.seat);
    if (options.newGame) store.setAside();
    return new TableNode(options, { clock, network, store, log });
  } catch (error) {
    await network.close();
    await store?.close();
    if (!(error instanceof JournalError)) throw error;
    throw new JournalError(`${error.message} It was left untouched; --new sets it aside and starts a new game.`);
  }
}

interface Parts {
  clock: Clock;
  network: Network;
  store: SeatStore;
  log: NodeLog;
}

const FINISHING: readonly NodeOutcome['kind'][] = ['over', 'out', 'cheating'];

class TableNode implements RunningNode {
  readonly faults: Faults;
  readonly probes: Answerer;
  readonly outcome: Promise<NodeOutcome>;
  readonly controls: SeatControls = {
    move: (turn, move) => this.#ask((peer) => peer.move(turn, move)),
    say: (text, to) => this.#ask((peer) => peer.say(text, to)),
    whisper: (text, to) => this.#ask((peer) => peer.whisper(text, to)),
    quit: () => void this.#ask((peer) => void peer.quit()),
  };

  readonly #options: NodeOptions;
  readonly #parts: Parts;
  readonly #player: Seated | undefined;
  #session: { game: OpenGame; driver: Driver<Report, Peer> };
  /** After the game's last entry a node only lingers for the others' sake, and has nothing to resume. */
  #ifStopped: NodeOutcome = { kind: 'stopped' };
  #end: (outcome: NodeOutcome) => void = () => {};
  #fail: (error: unknown) => void = () => {};

  constructor(options: NodeOptions, parts: Parts) {
    this.#options = options;
    this.#parts = parts;
    this.faults = parts.network.faults;
    this.probes = parts.network.probes;
    const ended = new Promise<NodeOutcome>((resolve, reject) => {
      this.#end = resolve;
      this.#fail = reject;
    });
    // First, so that a damaged journal is refused before a player takes over the terminal.
    this.#session = this.#openSession();
    this.#player = options.player(this.controls);
    this.outcome = this.#closeAfter(ended);
    const receive = (datagram: Uint8Array): void => this.#session.driver.receive(datagram);
    const { intercept } = options;
    parts.network.listen(intercept ? (datagram) => intercept(datagram, receive) : receive);
  }

  counters(): Record<string, number> {
    const { counters: own } = this.#session.driver;
    const { counters: below } = this.#parts.network;
    return { ...own, ...below, junk: own.junk + below.junk };
  }

  stop(): void {
    this.#session.driver.stop();
    this.#end(this.#ifStopped);
  }

  #ask(request: (peer: Peer) => string | undefined): string | undefined {
    let refusal: string | undefined = 'This node has stopped.';
    this.#session.driver.act((peer) => {
      refusal = request(peer);
    });
    return refusal;
  }

  #openSession(): { game: OpenGame; driver: Driver<Report, Peer> } {
    const { seat, settings, seed, observers = [], graceMs, watch = false, timings } = this.#options;
    const { clock, network, store, log } = this.#parts;
    const game = store.openGame(settings, () =>
      makeSecrets(randomBytes(64), seed === undefined ? undefined : { seed, seat }),
    );
    const peerOptions = {
      seat,
      settings,
      secrets: game.secrets,
      life: randomBytes(8).toString('hex'),
      records: game.earlier?.records ?? [],
      journalLost: game.lost,
      timings: { ...DEFAULT_TIMINGS, ...timings },
      graceMs,
      watch,
      trace: observers.some((observer) => observer.trace),
    };
    const peer = blameLine(game.earlier, () => new Peer(peerOptions, clock.now()));
    log.logger.info({ journal: game.path, records: peerOptions.records.length, lost: game.lost }, 'opened');
    const driver = new Driver<Report, Peer>(peer, {
      clock,
      hear: (report) => this.#hear(report),
      append: (records, sync) => game.append(records, sync),
      send: (to, bytes) => network.send(to, bytes),
      trace: (trace) => {
        for (const observer of observers) observer.trace?.(trace);
      },
      onTimer: () => log.summariseDrops(() => this.counters(), clock.now()),
      onOutcome: (outcome) => (outcome.kind === 'superseded' ? this.#startOver() : this.#end(outcome)),
      onFailure: (error) => this.#fail(error),
    });
    return { game, driver };
  }

  #startOver(): void {
    this.#session.game.close(true);
    this.#session = this.#openSession();
  }

  #hear(report: Report): void {
    const { event } = report;
    if (event.event === 'ring') this.#parts.network.book.setLinked(event.members);
    if (event.event === 'relinking') this.#parts.network.book.setLinked([]);
    if (event.event === 'game_over') this.#ifStopped = { kind: 'over' };
    if (event.event === 'cheating') this.#ifStopped = { kind: 'cheating' };
    this.#parts.log.event(event);
    for (const observer of this.#options.observers ?? []) observer.report?.(report);
    this.#player?.hear(report);
  }

  async #closeAfter(ended: Promise<NodeOutcome>): Promise<NodeOutcome> {
    const { network, store, log } = this.#parts;
    let outcome: NodeOutcome | undefined;
    try {
      outcome = await ended;
      log.logger.info({ outcome: outcome.kind, counters: this.counters() }, 'ended');
      return outcome;
    } catch (error) {
      log.logger.error({ err: error }, 'failed');
      throw error;
    } finally {
      try {
        this.#session.game.close(outcome !== undefined && FINISHING.includes(outcome.kind));
      } finally {
        await network.close();
        await store.close();
        await this.#player?.close();
      }
    }
  }
}
