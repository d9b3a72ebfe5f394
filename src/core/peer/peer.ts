import { hashText } from '../dealing/index.js';
import { explain, type Reason } from '../reasons.js';
import { type Counters, type Effects, type JournalRecord, type Notice, RingNode, type Tamper } from '../ring/index.js';
import type { Seat } from '../table/game.js';
import { labelOf, type TableSettings } from '../table/index.js';
import { differences } from './differences.js';
import type { PeerEvent, Report, SeatControls } from './events.js';
import type { Outcome } from './outcome.js';
import { keyringOf } from './secrets.js';
import { Session, type SessionOptions } from './session.js';
import { greetingOf, signerOf } from './setup.js';

export interface PeerOptions extends SessionOptions {
  settings: TableSettings;
  /** Different at every start, and at most 16 characters. */
  incarnation: string;
  /** All records from earlier runs of this game. */
  records: readonly JournalRecord[];
  /** The journal was not closed cleanly and the machine has restarted since, so its tail may be missing. */
  journalLost: boolean;
  /** Fill `Effects.traces`. */
  trace: boolean;
  tamper?: Tamper | undefined;
}

const NOT_SEATED: Reason = { code: 'not_seated' };

/**
 * One whole node, as a pure state machine. After `receive`, `tick` or a player's action, the caller hands
 * `takeReports()` to the player until none are left, and only then calls `flush`: a quick answer rides the token
 * in hand. `now` is monotonic milliseconds.
 */
export class Peer implements SeatControls {
  readonly #node: RingNode;
  #session: Session | undefined;
  #reports: Report[] = [];
  #early: Outcome | undefined;
  #quitting = false;

  constructor(
    private readonly options: PeerOptions,
    now: number,
  ) {
    const { seat, settings, secrets } = options;
    const keyring = keyringOf(secrets);
    this.#node = new RingNode(
      {
        ...options,
        greeting: greetingOf(seat, secrets, keyring),
        terms: { order: settings.seats.map(({ id }) => id), settings },
        hash: hashText,
        signer: (genesis) => signerOf(genesis, keyring),
      },
      now,
    );
    this.#join(true);
  }

  /** Once set, carry out the effects of the last `flush` and stop. */
  get outcome(): Outcome | undefined {
    return this.#early ?? this.#session?.outcome;
  }

  /** When `tick` is next due. In the past means at once, after any datagrams that wait. */
  get deadline(): number {
    return Math.min(this.#node.deadline, this.#session?.deadline ?? Infinity);
  }

  get counters(): Readonly<Counters> {
    return this.#node.counters;
  }

  /** The agreed log, for a `Spectator`: line 0 is the genesis, and each later one a delivered entry. */
  logLine(line: number): string | undefined {
    const { ring } = this.#node;
    const value = line === 0 ? ring?.genesis : ring?.entry(line - 1);
    return value && JSON.stringify(value);
  }

  /** Takes any bytes at all. */
  receive(datagram: Uint8Array, now: number): void {
    if (this.outcome) return;
    this.#node.receive(datagram, now);
    this.#advance(now);
  }

  /** Call it after draining the socket: silence is believed here. */
  tick(now: number): void {
    if (this.outcome) return;
    this.#node.tick(now);
    this.#advance(now);
    if (this.#node.isOutvoted(now)) this.#early = { kind: 'disagreement' };
  }

  /** The machine of that node says that nothing listens on its port. */
  refused(node: Seat, now: number): void {
    if (this.outcome) return;
    this.#node.refused(node, now);
    this.#advance(now);
  }

  takeReports(): Report[] {
    const reports = this.#reports;
    this.#reports = [];
    return reports;
  }

  flush(now: number): Effects {
    if (this.#quitting && !this.outcome) {
      this.#quitting = false;
      if (this.#session === undefined) this.#early = { kind: 'withdrawn' };
      this.#session?.quit(now);
      this.#session?.advance(now);
    }
    this.#session?.flush(now);
    return this.#node.takeEffects(now);
  }

  move(turn: number, move: unknown): Reason | undefined {
    return this.#session ? this.#session.turns.answer(turn, move) : NOT_SEATED;
  }

  say(text: string, to?: Seat): Reason | undefined {
    return this.#session?.seated ? this.#session.outbox.add(text, to ?? null, false) : NOT_SEATED;
  }

  whisper(text: string, to: Seat): Reason | undefined {
    return this.#session?.seated ? this.#session.outbox.add(text, to, true) : NOT_SEATED;
  }

  quit(): void {
    this.#quitting = true;
  }

  #join(resumed: boolean): void {
    const { ring } = this.#node;
    if (ring) this.#session ??= new Session(this.options, ring, resumed, (report) => this.#reports.push(report));
  }

  #advance(now: number): void {
    this.#join(false);
    this.#session?.catchUp();
    for (const notice of this.#node.takeNotices()) {
      const event = this.#translate(notice, now);
      if (event && this.#session) this.#session.emit(event);
      else if (event) this.#reports.push({ event, view: () => undefined });
    }
    this.#session?.advance(now);
  }

  #translate(notice: Notice, now: number): PeerEvent | undefined {
    const { seat, settings } = this.options;
    switch (notice.kind) {
      case 'waiting':
        return { event: 'waiting', for: notice.missing };
      case 'disagreement': {
        const causes = differences(settings, notice.terms.settings, seat, notice.meant);
        return {
          event: 'disagreement',
          seat: notice.node,
          differences: causes.map((cause) => explain(cause).en),
          causes,
        };
      }
      case 'returned': {
        const label = labelOf(notice.body);
        if (label === 'play') return { event: 'ack_play', seat };
        return label === 'chat' || label === 'whisper' ? { event: 'ack_chat', seat } : undefined;
      }
      case 'relinking':
        return { event: 'relinking' };
      case 'stalled':
        return (
          this.#session && {
            event: 'stalled',
            for: notice.missing,
            why: notice.why,
            giveUpMs: this.#session.giveUpMs(now),
          }
        );
      case 'delayed':
        return { event: 'delayed', for: notice.awaited, why: notice.why, roundTripMs: Math.round(notice.roundTripMs) };
      case 'sittingOut':
        return { event: 'sitting_out', why: notice.why };
      case 'forked':
        return { event: 'forked', seat: notice.node };
      case 'detour':
        return { event: 'detour', from: seat, to: notice.to, via: notice.via };
    }
  }
}
