import { hashText } from '../core/dealing/index.js';
import type { Outcome } from '../core/peer/index.js';
import {
  type Counters,
  DEFAULT_TIMINGS,
  type Effects,
  type NodeId,
  type Notice,
  type Ring,
  RingNode,
} from '../core/ring/index.js';
import type { Drivable } from '../node/driver.js';

export type News =
  /** `sent`: it is the oldest of those that this messenger was given. */
  | { kind: 'message'; from: NodeId; body: unknown; sent: boolean }
  /** The history is full, so the oldest message that waited will not be sent. */
  | { kind: 'unsent'; limit: number }
  | { kind: 'ring'; members: NodeId[] }
  | { kind: 'waiting'; missing: NodeId[] }
  | { kind: 'disagreement'; node: NodeId };

/** About what the log spends on an entry, apart from its body. */
const ENTRY_BYTES = 200;

interface MessengerOptions {
  self: NodeId;
  order: NodeId[];
  incarnation: string;
  maxHistoryBytes: number;
}

/** The ring with no game on it, as a pure state machine: says each message once, and tells what is delivered. */
export class Messenger implements Drivable<News> {
  readonly #self: NodeId;
  readonly #node: RingNode;
  readonly #queue: unknown[] = [];
  readonly #news: News[] = [];
  readonly #maxHistoryBytes: number;
  #historyBytes = 0;
  #told = 0;
  /** Until then, an entry under our id is an earlier run's. */
  #hasSpoken = false;
  #closing = false;
  #missing = '';

  constructor({ self, order, incarnation, maxHistoryBytes }: MessengerOptions, now: number) {
    this.#maxHistoryBytes = maxHistoryBytes;
    this.#self = self;
    this.#node = new RingNode(
      {
        // With a fixed greeting and no records, a restarted node is one that lost its journal: it copies the log,
        // and has no vote until a ring admits it or everyone is present.
        greeting: { id: self, nonce: '', keys: '' },
        terms: { order, settings: 'messages' },
        incarnation,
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
    return this.#closing && (this.#node.ring?.closed ?? true) ? { kind: 'out' } : undefined;
  }

  get deadline(): number {
    return this.#node.deadline;
  }

  get counters(): Readonly<Counters> {
    return this.#node.counters;
  }

  receive(datagram: Uint8Array, now: number): void {
    this.#node.receive(datagram, now);
    this.#gatherNews();
  }

  refused(node: NodeId, now: number): void {
    this.#node.refused(node, now);
    this.#gatherNews();
  }

  tick(now: number): void {
    this.#node.tick(now);
    this.#gatherNews();
  }

  send(body: unknown): void {
    this.#queue.push(body);
  }

  /** Stays a voter, so that the same node may come back. */
  close(): void {
    this.#closing = true;
  }

  takeReports(): News[] {
    return this.#news.splice(0);
  }

  flush(now: number): Effects {
    const { ring } = this.#node;
    if (this.#closing) ring?.close(this.#told, now);
    const wants = this.#queue.length > 0;
    // A message stays first in the queue until it is delivered, so one that a relink lost is said again.
    if (wants && ring?.mayAppend) {
      if (this.#historyBytes < this.#maxHistoryBytes) {
        ring.append(this.#queue[0]);
        this.#hasSpoken = true;
      } else {
        // Only here is it certain that none of them is on its way round.
        for (const _ of this.#queue.splice(0)) this.#news.push({ kind: 'unsent', limit: this.#maxHistoryBytes });
      }
    }
    ring?.flush(wants ? 'wants' : 'silent', now);
    return this.#node.takeEffects(now);
  }

  #gatherNews(): void {
    const { ring } = this.#node;
    if (ring) this.#readLog(ring);
    for (const notice of this.#node.takeNotices()) this.#note(notice);
  }

  #readLog(ring: Ring): void {
    for (let entry = ring.entry(this.#told); entry; entry = ring.entry(++this.#told)) {
      if (entry.kind === 'data') {
        const sent = this.#hasSpoken && entry.from === this.#self;
        if (sent) this.#queue.shift();
        this.#historyBytes += ENTRY_BYTES + Buffer.byteLength(JSON.stringify(entry.body));
        this.#news.push({ kind: 'message', from: entry.from, body: entry.body, sent });
      } else if (entry.kind === 'ring' && ring.entry(this.#told + 1)?.kind !== 'ring') {
        this.#missing = '';
        this.#news.push({ kind: 'ring', members: entry.body });
      }
    }
  }

  #note(notice: Notice): void {
    if (notice.kind === 'disagreement') this.#news.push({ kind: 'disagreement', node: notice.node });
    if (notice.kind === 'waiting' || notice.kind === 'stalled') this.#waitFor(notice.missing);
    // A `ring` must follow, and none does after a slow lap.
    if (notice.kind === 'delayed' && this.#node.ring?.state !== 'linked') this.#waitFor(notice.awaited);
  }

  #waitFor(missing: NodeId[]): void {
    if (missing.length === 0 || missing.join() === this.#missing) return;
    this.#missing = missing.join();
    this.#news.push({ kind: 'waiting', missing });
  }
}
