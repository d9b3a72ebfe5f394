import { randomBytes } from 'node:crypto';
import { joined, type Texts } from '../core/language.js';
import {
  type Applied,
  DEFAULT_TIMINGS,
  makeSecrets,
  type Outcome,
  Peer,
  type Report,
  retell,
  type SeatControls,
  type TableSettings,
  type Timings,
  type Trace,
} from '../core/peer/index.js';
import type { MakePlayer, Player } from '../core/peer/player.js';
import type { Reason } from '../core/reasons.js';
import type { Game } from '../core/table/game.js';
import { Driver } from './driver.js';
import type { Faults, LinkFaults } from './faults.js';
import {
  blameLine,
  DamagedJournal,
  JournalError,
  noteOf,
  type OpenGame,
  othersOf,
  SeatStore,
} from './journal/index.js';
import { NodeLog } from './log.js';
import { type Drop, Network, type NetworkOptions, type Origin } from './network.js';
import { type Answerer, SENDS_MALFORMED } from './probes/index.js';
import { type Clock, systemClock } from './system/clock.js';

/** Looks on without playing. Traces are only made if some observer wants them. */
export interface Observer {
  report?(report: Report): void;
  trace?(trace: Trace): void;
  /** `before`: an earlier run of this node has applied it too. */
  applied?(applied: Applied, before: boolean): void;
  dropped?(drop: Drop): void;
  /** Before it starts, a node that resumes a game tells what has happened in it so far. */
  history?(reports: Report[]): void;
  /** Advice for the user that is no event of the game, such as a name that does not resolve. */
  notice?(texts: Texts): void;
}

export interface NodeOptions extends Omit<NetworkOptions, 'clock' | 'onNotice'> {
  /** The rules of the game that `settings` names. */
  game: Game;
  settings: TableSettings;
  player: MakePlayer;
  stateDir: string;
  graceMs: number;
  timings?: Partial<Timings> | undefined;
  /** Set unfinished games aside instead of resuming one. */
  newGame?: boolean | undefined;
  /** Stay and watch once the seat is out. */
  watch?: boolean | undefined;
  /** Makes deals repeatable, and guessable. */
  seed?: number | undefined;
  /** A file, `stderr`, or false for none. Default: a file in `stateDir`. */
  log?: string | false | undefined;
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
  /** See `Peer.logLine`. It still answers once the node has stopped. */
  logLine(line: number): string | undefined;
  /** Stops without leaving the game, so that the same options resume the seat. */
  stop(): void;
}

/** Rejects with a `NodeError` if the port, the state directory or a journal cannot be used. */
export async function startNode(options: NodeOptions): Promise<RunningNode> {
  const clock = options.clock ?? systemClock;
  let log: NodeLog | undefined;
  const onNotice = (texts: Texts): void => {
    log?.logger.warn(texts.en);
    for (const observer of options.observers ?? []) observer.notice?.(texts);
  };
  const network = await Network.open({ ...options, clock, onNotice });
  let store: SeatStore | undefined;
  try {
    for (const { to, ...faults } of options.faults ?? []) network.faults.set(faults, to);
    store = await SeatStore.open(options.stateDir, options.seat);
    log = new NodeLog(options.log ?? store.logPath, options.seat);
    if (options.newGame) store.setAside();
    return new TableNode(options, { clock, network, store, log, onNotice });
  } catch (error) {
    await network.close();
    await store?.close();
    if (!(error instanceof JournalError)) throw error;
    const keepSeat =
      error instanceof DamagedJournal
        ? {
            en: ' To keep the seat, move that file away and run the same command: the node then catches up from the others.',
            pt: ' Para manter o lugar, tire esse arquivo de lá e rode o mesmo comando: o nó se atualiza com os outros.',
          }
        : { en: '', pt: '' };
    throw new JournalError({
      en: `${error.texts.en} It was left untouched; --new sets it aside and starts a new game.${keepSeat.en}`,
      pt: `${error.texts.pt} Nada foi alterado; --new o deixa de lado e começa um jogo novo.${keepSeat.pt}`,
    });
  }
}

interface Parts {
  clock: Clock;
  network: Network;
  store: SeatStore;
  log: NodeLog;
  onNotice(texts: Texts): void;
}

interface Session {
  game: OpenGame;
  peer: Peer;
  driver: Driver<Report, Peer>;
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
  readonly #player: Player | undefined;
  #session: Session;
  /** After the game's last entry a node only lingers for the others' sake, and has nothing to resume. */
  #ifStopped: NodeOutcome = { kind: 'stopped' };
  /** A game has begun, and this node has a seat in it. */
  #seated = false;
  /** When the token was last here, by the wall clock. */
  #tokenAt: number | undefined;
  /** What opening the journal has to tell. It waits for the player's screen, which would cover it. */
  #untold: Texts[] | undefined = [];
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
    const { intercept = (datagram, handOn) => handOn(datagram) } = options;
    parts.network.listen({
      receive: (datagram, origin) => intercept(datagram, (handed) => this.#receive(handed, origin)),
      refused: (seat) => this.#session.driver.refused(seat),
      dropped: (drop) => this.#dropped(drop),
    });
  }

  counters(): Record<string, number> {
    const { counters: own } = this.#session.driver;
    const { counters: below } = this.#parts.network;
    return { ...own, ...below, junk: own.junk + below.junk };
  }

  logLine(line: number): string | undefined {
    return this.#session.peer.logLine(line);
  }

  stop(): void {
    this.#session.driver.stop();
    this.#end(this.#ifStopped);
  }

  #receive(datagram: Uint8Array, origin: Origin): void {
    const { driver } = this.#session;
    const { laps } = driver.counters;
    const cause = driver.receive(datagram);
    if (driver.counters.laps > laps) this.#tokenAt = Date.now();
    if (cause) this.#dropped({ cause, ...origin });
  }

  #dropped(drop: Drop): void {
    for (const observer of this.#options.observers ?? []) observer.dropped?.(drop);
    // Its checksum was right, so the network did not do this.
    const { cause, seat } = drop;
    if (cause === 'malformed' && seat !== undefined)
      this.#parts.network.noticeOnce(`malformed ${seat}`, () =>
        joined([{ en: `Seat ${seat}`, pt: `O lugar ${seat}` }, SENDS_MALFORMED], ' '),
      );
  }

  #ask(request: (peer: Peer) => Reason | undefined): Reason | undefined {
    let refusal: Reason | undefined = { code: 'node_stopped' };
    this.#session.driver.act((peer) => {
      refusal = request(peer);
    });
    return refusal;
  }

  #openSession(): Session {
    const { seat, settings, seed, observers = [], graceMs, watch = false, timings } = this.#options;
    const { clock, network, store, log, onNotice } = this.#parts;
    const game = store.openGame({
      settings,
      others: othersOf(seat, this.#options.addresses),
      makeSecrets: () => makeSecrets(randomBytes(64), seed === undefined ? undefined : { seed, seat }),
      notice: (texts) => (this.#untold ? this.#untold.push(texts) : onNotice(texts)),
    });
    const peerOptions = {
      game: this.#options.game,
      seat,
      settings,
      secrets: game.secrets,
      incarnation: randomBytes(8).toString('hex'),
      records: game.records,
      journalLost: game.lost,
      timings: { ...DEFAULT_TIMINGS, ...timings },
      graceMs,
      watch,
      trace: observers.some((observer) => observer.trace),
      onApplied(applied: Applied, before: boolean): void {
        for (const observer of observers) observer.applied?.(applied, before);
      },
    };
    let peer: Peer;
    try {
      peer = new Peer(peerOptions, clock.now());
    } catch (error) {
      throw blameLine(game.earlier, error);
    }
    for (const observer of observers)
      observer.history?.([...retell([this.#options.game], game.records, seat, game.secrets, true)]);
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
      onOutcome: (outcome) => this.#conclude(outcome),
      onFailure: (error) => this.#fail(error),
    });
    return { game, peer, driver };
  }

  #conclude(outcome: Outcome): void {
    if (outcome.kind === 'superseded') {
      this.#seated = false;
      this.#session.game.close(true);
      this.#session = this.#openSession();
      return;
    }
    if (outcome.kind === 'withdrawn' && this.#seated)
      this.#hear({ event: { event: 'withdrawn' }, view: () => undefined });
    this.#end(outcome);
  }

  #hear(report: Report): void {
    const { event } = report;
    if (event.event === 'ring') this.#parts.network.book.setLinked(event.members);
    if (event.event === 'relinking') this.#parts.network.book.setLinked([]);
    if (event.event === 'start' || event.event === 'watching') this.#seated = event.event === 'start';
    if (event.event === 'game_over') this.#ifStopped = { kind: 'over' };
    if (event.event === 'cheating') this.#ifStopped = { kind: 'cheating' };
    this.#parts.log.event(event);
    const note = noteOf(event, Date.now(), this.#tokenAt);
    if (note) this.#session.game.note(note);
    for (const observer of this.#options.observers ?? []) observer.report?.(report);
    this.#player?.hear(report);
    this.#tellUntold();
    if (event.event === 'watching' && event.reason === 'stranger') this.#parts.onNotice(keysElsewhere(this.#options));
  }

  #tellUntold(): void {
    for (const texts of this.#untold ?? []) this.#parts.onNotice(texts);
    this.#untold = undefined;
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
        this.#tellUntold();
        this.#session.game.close(outcome !== undefined && FINISHING.includes(outcome.kind));
      } finally {
        await network.close();
        await store.close();
        await this.#player?.close();
      }
    }
  }
}

function keysElsewhere({ seat, stateDir }: NodeOptions): Texts {
  return {
    en: `To play seat ${seat} in this game, run it again with the --state-dir that it began with, before its grace runs out. Its keys are not in ${stateDir}. A seat that has left or lost cannot come back.`,
    pt: `Para jogar no lugar ${seat} neste jogo, rode de novo com o --state-dir com que ele começou, antes que o prazo acabe. As chaves dele não estão em ${stateDir}. Um lugar que saiu ou perdeu não volta.`,
  };
}
