import { DROP_CAUSES, type Effects, type Outcome, type Peer, type Trace } from '../core/peer/index.js';
import { Alarm, type Clock } from './system/clock.js';

/** A `Peer`, or another user of the ring that is driven as one. */
export interface Drivable<Report>
  extends Pick<Peer, 'receive' | 'refused' | 'tick' | 'flush' | 'deadline' | 'outcome' | 'counters'> {
  takeReports(): Report[];
}

/** Where a peer's effects go. */
export interface Surroundings<Report> {
  clock: Clock;
  hear(report: Report): void;
  append(records: Effects['records'], sync: boolean): void;
  send(to: number, bytes: Uint8Array): void;
  trace(trace: Trace): void;
  /** Called now and then, off the path of a move. */
  onTimer(): void;
  onOutcome(outcome: Outcome): void;
  onFailure(error: unknown): void;
}

/** Drives one peer: every input is followed by its reports, the player's answers, the journal and the sends, in that order. */
export class Driver<Report, Driven extends Drivable<Report>> {
  readonly #peer: Driven;
  readonly #around: Surroundings<Report>;
  readonly #alarm: Alarm;
  #busy = false;
  #stopped = false;

  constructor(peer: Driven, around: Surroundings<Report>) {
    this.#peer = peer;
    this.#around = around;
    this.#alarm = new Alarm(around.clock, () =>
      this.act(() => {
        around.onTimer();
        peer.tick(around.clock.now());
      }),
    );
    this.#alarm.ringBy(around.clock.now());
  }

  get counters(): Peer['counters'] {
    return this.#peer.counters;
  }

  /** Returns why the peer dropped the datagram, if it did. */
  receive(datagram: Uint8Array): (typeof DROP_CAUSES)[number] | undefined {
    const { counters } = this;
    const before = DROP_CAUSES.map((cause) => counters[cause]);
    this.act((peer) => peer.receive(datagram, this.#around.clock.now()));
    return DROP_CAUSES.find((cause, at) => counters[cause] !== before[at]);
  }

  refused(node: number): void {
    this.act((peer) => peer.refused(node, this.#around.clock.now()));
  }

  /** Does something to the peer and carries out what follows. From inside a report, the caller above does that. */
  act(action: (peer: Driven) => void): void {
    if (this.#stopped) return;
    if (this.#busy) {
      action(this.#peer);
      return;
    }
    this.#busy = true;
    try {
      action(this.#peer);
      this.#settle();
    } catch (error) {
      this.stop();
      this.#around.onFailure(error);
    } finally {
      this.#busy = false;
    }
  }

  stop(): void {
    this.#stopped = true;
    this.#alarm.cancel();
  }

  #settle(): void {
    const peer = this.#peer;
    this.#tellReports();
    do {
      if (this.#stopped) return;
      this.#carryOut(peer.flush(this.#around.clock.now()));
    } while (this.#tellReports());
    if (this.#stopped) return;
    if (peer.outcome) {
      this.stop();
      this.#around.onOutcome(peer.outcome);
    } else {
      this.#alarm.ringBy(peer.deadline);
    }
  }

  #tellReports(): boolean {
    let told = false;
    for (let reports = this.#peer.takeReports(); reports.length > 0; reports = this.#peer.takeReports()) {
      for (const report of reports) this.#around.hear(report);
      told = true;
    }
    return told;
  }

  #carryOut({ records, sync, datagrams, traces }: Effects): void {
    if (records.length > 0) this.#around.append(records, sync);
    // Before the sends, so that processes that share an output tell a frame's way in order.
    for (const trace of traces) this.#around.trace(trace);
    for (const { to, bytes } of datagrams) this.#around.send(to, bytes);
  }
}
