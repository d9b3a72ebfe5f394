import { hashText } from '../dealing/index.js';
import type { Outcome } from '../peer/index.js';
import {
  type Counters,
  DEFAULT_TIMINGS,
  type Effects,
  type NodeId,
  type Ring,
  Station,
  type StationNotice,
} from '../ring/index.js';
import type { Drivable } from '../runtime/driver.js';

export type News =
  /** `sent`: it is the oldest of those that this messenger was given. */
  | { kind: 'message'; from: NodeId; body: unknown; sent: boolean }
  | { kind: 'ring'; members: NodeId[] }
  | { kind: 'waiting'; missing: NodeId[] }
  | { kind: 'disagreement'; node: NodeId };

/** The ring with no game on it, as a pure state machine: says each message once, and tells what is delivered. */
export class Messenger implements Drivable<News> {
  readonly #self: NodeId;
  readonly #station: Station;
  readonly #queue: unknown[] = [];
  readonly #news: News[] = [];
  #told = 0;
  /** Until then, an entry under our id is an earlier run's. */
  #hasSpoken = false;
  #closing = false;
  #missing = '';

  constructor(self: NodeId, order: NodeId[], life: string, now: number) {
    this.#self = self;
    this.#station = new Station(
      {
        // With a fixed greeting and no records, a restarted node is one that lost its journal: it copies the log,
        // and has no vote until a ring admits it or everyone is present.
        greeting: { id: self, nonce: '', keys: '' },
        terms: { order, settings: 'messages' },
        life,
        records: [],
        journalLost: false,
        timings: DEFAULT_TIMINGS,
        trace: false,
        hash: hashText,
        signer: () => undefined,
      },
      now,
    );
  }

  get outcome(): Outcome | undefined {
    return this.#closing && (this.#station.ring?.closed ?? true) ? { kind: 'out' } : undefined;
  }

  get deadline(): number {
    return this.#station.deadline;
  }

  get counters(): Readonly<Counters> {
    return this.#station.counters;
  }

  receive(datagram: Uint8Array, now: number): void {
    this.#station.receive(datagram, now);
    this.#gatherNews();
  }

  tick(now: number): void {
    this.#station.tick(now);
    this.#gatherNews();
  }

  send(body: unknown): void {
    this.#queue.push(body);
  }

  /** Stays a voter, so that the same node may come back. */
  close(): void {
    this.#closing = true;
    this.#station.ring?.close(this.#told);
  }

  takeReports(): News[] {
    return this.#news.splice(0);
  }

  flush(now: number): Effects {
    const { ring } = this.#station;
    const wants = this.#queue.length > 0;
    // A message stays first in the queue until it is delivered, so one that a relink lost is said again.
    if (wants && ring?.maySpeak) {
      ring.say(this.#queue[0]);
      this.#hasSpoken = true;
    }
    ring?.flush(wants ? 'wants' : 'silent', now);
    return this.#station.takeEffects(now);
  }

  #gatherNews(): void {
    const { ring } = this.#station;
    if (ring) this.#readLog(ring);
    for (const notice of this.#station.takeNotices()) this.#note(notice);
  }

  #readLog(ring: Ring): void {
    for (let entry = ring.entry(this.#told); entry; entry = ring.entry(++this.#told)) {
      if (entry.kind === 'data') {
        const sent = this.#hasSpoken && entry.from === this.#self;
        if (sent) this.#queue.shift();
        this.#news.push({ kind: 'message', from: entry.from, body: entry.body, sent });
      } else if (entry.kind === 'ring' && ring.entry(this.#told + 1)?.kind !== 'ring') {
        this.#missing = '';
        this.#news.push({ kind: 'ring', members: entry.body });
      }
    }
  }

  #note(notice: StationNotice): void {
    if (notice.kind === 'disagreement') this.#news.push({ kind: 'disagreement', node: notice.node });
    if (notice.kind !== 'waiting' && notice.kind !== 'stalled') return;
    if (notice.missing.length === 0 || notice.missing.join() === this.#missing) return;
    this.#missing = notice.missing.join();
    this.#news.push({ kind: 'waiting', missing: notice.missing });
  }
}
