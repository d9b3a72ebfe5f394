import type { Effects, Peer, TableSettings, TurnEvent } from '../../../core/peer/index.js';
import { type Random, seededRandom } from '../../../core/random.js';
import { findBot } from '../../../games/catalog.js';
import type { Agenda } from '../../simulator/agenda.js';
import { Host } from '../../simulator/host.js';
import type { Network } from '../../simulator/network.js';
import type { Order, StatusReport } from '../common/protocol.js';
import { type Tally, tallyOf } from '../common/scene.js';
import { isDrawn } from '../hub/lines.js';
import { Recorder, type Reply, replyToText } from '../probe/recorder.js';
import { TokenGate } from '../probe/token-gate.js';
import { gameOf, type Setup } from './scenario.js';
import { TEXTS_ONLY } from './texts-only.js';

export interface Surroundings {
  readonly setup: Setup;
  readonly settings: TableSettings;
  readonly agenda: Agenda;
  readonly network: Network;
  /** The station has something to report. `visibly`: a diagram would show it. */
  stirred(station: Station, visibly: boolean): void;
}

/** One simulated machine, with the same recorder and gate as a real node's probe. */
export class Station {
  readonly host: Host;
  readonly #random: Random;
  #recorder: Recorder;
  #gate: TokenGate;
  /** That of the last run, whose counters are still to be reported when it has ended. */
  #peer: Peer | undefined;
  #mend: (() => void)[] = [];
  #reply: Reply = {};
  /** A diagram only counts equal resends and their equal fates, so slow motion does not stop at each. */
  #resending = false;
  #lastMiss = '';

  constructor(
    readonly seat: number,
    private readonly around: Surroundings,
  ) {
    const { setup, settings, agenda } = around;
    const game = gameOf(setup);
    // With no game, nobody is kept waiting.
    const graceMs = game === TEXTS_ONLY ? Infinity : setup.graceMs;
    this.#random = seededRandom('lab bot', setup.seed, seat);
    [this.#recorder, this.#gate] = this.#newProbe();
    this.host = new Host(seat, { ...setup, game, settings, graceMs, chatter: 0, watch: true }, agenda, {
      effects: (_host, effects) => this.#carry(effects),
      event: (_host, event, view) => this.#recorder.report({ event, view }),
      turn: (_host, turn) => this.#think(turn),
      exit: (host) => host.crash('intact'),
    });
  }

  get running(): boolean {
    return this.host.peer !== undefined;
  }

  start(): void {
    [this.#recorder, this.#gate] = this.#newProbe();
    this.host.start();
  }

  receive(bytes: Uint8Array): void {
    this.#gate.receive(bytes, (passed) => this.host.receive(passed));
  }

  /** The simulator has its own way to stop time, and to kill. */
  obey(order: Order): void {
    if (order.order === 'links') this.#setLinks(order.links);
    else if (order.order === 'strike') this.#gate.arm(order.fault);
    else if (order.order === 'say') {
      this.host.act((peer) => {
        this.#reply = replyToText(order, peer.say(order.text, order.to ?? undefined));
      });
    }
  }

  report(): StatusReport {
    const [recorder, reply, now] = [this.#recorder, this.#reply, this.around.agenda.now];
    this.#reply = {};
    return {
      ...reply,
      ...recorder.take(),
      now,
      holding: false,
      standing: recorder.standing,
      counters: this.#counters(),
    };
  }

  #newProbe(): [Recorder, TokenGate] {
    const { settings, agenda, stirred } = this.around;
    const recorder = new Recorder(settings.seats, () => agenda.now);
    const gate = new TokenGate(this.seat, [], {
      drops: () => this.#counters(),
      arrived: (arrival) => {
        recorder.arrived(arrival);
        if (arrival.fate === 'taken') return stirred(this, false);
        // A key ends in the body's checksum, and a resend's body may differ.
        const miss = arrival.key.replace(/\d+$/, arrival.fate);
        stirred(this, miss !== this.#lastMiss);
        this.#lastMiss = miss;
      },
    });
    return [recorder, gate];
  }

  #counters(): Tally {
    return tallyOf((name) => this.#peer?.counters[name] ?? 0);
  }

  #carry({ traces, datagrams }: Effects): void {
    this.#peer = this.host.peer;
    for (const trace of traces) this.#recorder.trace(trace);
    for (const { to, bytes } of datagrams) this.around.network.send(this.seat, to, bytes);
    const drawn = traces.filter(({ frame }) => isDrawn(frame.kind));
    const visibly = drawn.some(({ resend }) => !resend || !this.#resending);
    this.#resending = drawn.at(-1)?.resend ?? this.#resending;
    this.around.stirred(this, visibly);
  }

  #think({ turn, view, moves }: TurnEvent): void {
    const { host } = this;
    const { peer } = host;
    const { agenda, setup } = this.around;
    const move = findBot('heuristic')(view, moves, this.#random);
    agenda.after(Math.max(setup.paceMs, this.#recorder.scorePauseMs(setup.paceMs)), () => {
      if (host.peer === peer) host.act((same) => same.move(turn, move));
    });
  }

  #setLinks(links: Extract<Order, { order: 'links' }>['links']): void {
    const { network } = this.around;
    for (const mend of this.#mend) mend();
    const cut = links.filter((link) => link.cut).map(({ to }) => [this.seat, to] as const);
    this.#mend = links
      .filter((link) => !link.cut)
      .map(({ to, loss, delayMs }) =>
        network.trouble([[this.seat, to]], { latencyMs: delayMs, drops: () => this.#random.fraction() < loss }),
      );
    if (cut.length > 0) this.#mend.push(network.cut(cut));
  }
}
