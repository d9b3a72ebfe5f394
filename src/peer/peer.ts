import { hashText } from '../dealing/index.js';
import type { Seat } from '../games/game.js';
import { type Counters, type Effects, type JournalRecord, Station, type StationNotice } from '../ring/index.js';
import { labelOf, type TableSettings } from '../table/index.js';
import { differences } from './differences.js';
import type { PeerEvent, Report, SeatControls } from './events.js';
import type { Outcome } from './outcome.js';
import { keyringOf } from './secrets.js';
import { Session, type SessionOptions } from './session.js';
import { signerOf } from './setup.js';

export interface PeerOptions extends SessionOptions {
  settings: TableSettings;
  /** 16 hex digits, random at every start. */
  life: string;
  /** All records from earlier runs of this game. */
  records: readonly JournalRecord[];
  /** The journal was not closed cleanly and the machine has restarted since, so its tail may be missing. */
  journalLost: boolean;
  /** Fill `Effects.traces`. */
  trace: boolean;
}

const NOT_SEATED = 'This seat is not in a game.';

/**
 * One whole node, as a pure state machine. After `receive`, `tick` or a player's action, the caller hands
 * `takeReports()` to the player until none are left, and only then calls `flush`: a quick answer rides the token
 * in hand. `now` is monotonic milliseconds.
 */
export class Peer implements SeatControls {
  readonly #station: Station;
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
    this.#station = new Station(
      {
        ...options,
        greeting: { id: seat, nonce: secrets.nonce, keys: keyring.publicKeys },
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
    return Math.min(this.#station.deadline, this.#session?.deadline ?? Infinity);
  }

  get counters(): Readonly<Counters> {
    return this.#station.counters;
  }

  /** Takes any bytes at all. */
  receive(datagram: Uint8Array, now: number): void {
    if (this.outcome) return;
    this.#station.receive(datagram, now);
    this.#advance(now);
  }

  /** Call it after draining the socket: silence is believed here. */
  tick(now: number): void {
    if (this.outcome) return;
    this.#station.tick(now);
    this.#advance(now);
    if (this.#station.isOutvoted(now)) this.#early = { kind: 'disagreement' };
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
    return this.#station.takeEffects(now);
  }

  move(turn: number, move: unknown): string | undefined {
    return this.#session ? this.#session.turns.answer(turn, move) : NOT_SEATED;
  }

  say(text: string, to?: Seat): string | undefined {
    return this.#session?.seated ? this.#session.outbox.add(text, to ?? null, false) : NOT_SEATED;
  }

  whisper(text: string, to: Seat): string | undefined {
    return this.#session?.seated ? this.#session.outbox.add(text, to, true) : NOT_SEATED;
  }

  quit(): void {
    this.#quitting = true;
  }

  #join(resumed: boolean): void {
    const { ring } = this.#station;
    if (ring) this.#session ??= new Session(this.options, ring, resumed, (report) => this.#reports.push(report));
  }

  #advance(now: number): void {
    this.#join(false);
    this.#session?.catchUp();
    for (const notice of this.#station.takeNotices()) {
      const event = this.#translate(notice, now);
      if (event && this.#session) this.#session.emit(event);
      else if (event) this.#reports.push({ event, view: () => undefined });
    }
    this.#session?.advance(now);
  }

  #translate(notice: StationNotice, now: number): PeerEvent | undefined {
    const { seat, settings } = this.options;
    switch (notice.kind) {
      case 'waiting':
        return { event: 'waiting', for: notice.missing };
      case 'disagreement': {
        const lines = differences(settings, notice.terms.settings, seat, notice.meant);
        return { event: 'disagreement', seat: notice.node, differences: lines };
      }
      case 'returned': {
        const label = labelOf(notice.body);
        if (label === 'play') return { event: 'ack_play', seat };
        return label === 'chat' || label === 'whisper' ? { event: 'ack_chat', seat } : undefined;
      }
      case 'relinking':
        return { event: 'relinking' };
      case 'stalled':
        return this.#session && { event: 'stalled', for: notice.missing, giveUpMs: this.#session.giveUpMs(now) };
      case 'detour':
        return { event: 'detour', from: seat, to: notice.to, via: notice.via };
    }
  }
}
