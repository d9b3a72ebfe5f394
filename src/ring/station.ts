import type { Notice } from './context.js';
import { NO_EPOCH, type NodeId } from './entry.js';
import { type FrameOf, type Message, NO_GAME } from './frames.js';
import { canonicalJson, type Genesis, type Greeting, type Terms } from './genesis.js';
import { type Disagreement, isSameGreeting, Lobby } from './lobby.js';
import { blankMemory, type Memory, recall } from './memory.js';
import type { Signer } from './notary.js';
import { type Counters, type Outgoing, Post, type Trace } from './post.js';
import { type JournalRecord, Recorder } from './records.js';
import { Ring } from './ring.js';
import { greetMs, type Timings } from './timings.js';

export interface StationOptions {
  /** The same after a restart, so that the game is the same. */
  greeting: Greeting;
  terms: Terms;
  /** Different after every restart. */
  life: string;
  records: readonly JournalRecord[];
  /** The records may lack their tail. */
  journalLost: boolean;
  timings: Timings;
  trace: boolean;
  /** A collision-resistant hash, in hex. */
  hash(text: string): string;
  signer(genesis: Genesis): Signer | undefined;
}

export type StationNotice = Notice | Disagreement | { kind: 'waiting'; missing: NodeId[] };

/** In this order: append the records, sync them if asked, and only then send. */
export interface Effects {
  records: JournalRecord[];
  sync: boolean;
  datagrams: Outgoing[];
  traces: Trace[];
}

export function gameIdOf(genesis: Genesis, hash: (text: string) => string): string {
  return hash(canonicalJson(genesis)).slice(0, NO_GAME.length);
}

/** One node on the network: it greets the others until they agree on a game, then runs that game's ring. */
export class Station {
  readonly #post: Post;
  readonly #lobby: Lobby;
  readonly #recorder = new Recorder();
  readonly #self: NodeId;
  #ring: Ring | undefined;
  #rings = 0;
  #rounds = 0;
  #notices: StationNotice[] = [];
  #greetAt: number;
  #missing: string | undefined;

  constructor(
    private readonly options: StationOptions,
    now: number,
  ) {
    const { greeting, terms, timings } = options;
    this.#self = greeting.id;
    this.#post = new Post(greeting.id, terms.order, options.trace);
    this.#lobby = new Lobby(greeting, terms, timings, (notice) => this.#notices.push(notice));
    this.#greetAt = now;
    const memory = recall(options.records);
    if (memory === undefined) return;
    if (memory.delivered === 0 && canonicalJson(memory.genesis.terms) !== canonicalJson(terms)) return;
    if (options.journalLost) {
      memory.vote = false;
      this.#recorder.write({ type: 'vote', has: false }, true);
    }
    this.#open(memory, now);
  }

  /** The ring of the agreed game. It exists from the first delivered (or forged) entry on, and is never replaced. */
  get ring(): Ring | undefined {
    return this.#ring?.delivered || this.#ring?.forger !== undefined ? this.#ring : undefined;
  }

  get counters(): Counters {
    return this.#post.counters;
  }

  get deadline(): number {
    return Math.min(this.#ring?.deadline ?? Infinity, this.ring ? Infinity : this.#greetAt);
  }

  /** No game has begun, and our terms are not the majority's. */
  isOutvoted(now: number): boolean {
    return !this.ring && this.#lobby.isOutvoted(now);
  }

  receive(bytes: Uint8Array, now: number): void {
    const frame = this.#post.receive(bytes, this.#ring?.game);
    if (frame === undefined) return;
    if (frame.kind === 'foreign') this.ring?.noteStranger(frame.from, now);
    else if (frame.kind === 'hello') this.#hello(frame, now);
    else if (frame.kind === 'welcome') this.#welcome(frame, now);
    else this.#ring?.receive(frame, now);
  }

  tick(now: number): void {
    this.#ring?.tick(now);
    if (this.ring || now < this.#greetAt) return;
    const others = this.options.terms.order.filter((id) => id !== this.#self);
    const missing = others.filter((id) => !this.#lobby.isPresent(id, now) && !this.#ring?.isPresent(id, now));
    const present = others.filter((id) => !missing.includes(id));
    // A cut link must not keep the game from starting, so each round also goes through one node in turn.
    const via = present[this.#rounds++ % present.length];
    for (const id of others) {
      this.#sendHello(id);
      if (via !== undefined && via !== id) this.#sendHello(id, via);
    }
    this.#greetAt = now + greetMs(this.options.timings);
    if (missing.length > 0 && missing.join() !== this.#missing) this.#notices.push({ kind: 'waiting', missing });
    this.#missing = missing.join();
  }

  takeNotices(): StationNotice[] {
    const notices = this.#notices;
    this.#notices = [];
    return notices;
  }

  /** Ends a step. Once `ring` exists, its owner flushes it first. */
  takeEffects(now: number): Effects {
    if (!this.ring) this.#ring?.flush('silent', now);
    const { records, sync } = this.#recorder.take();
    const { datagrams, traces } = this.#post.take();
    // Another's game is not ours to keep.
    return this.#ring?.stranger
      ? { records: [], sync: false, datagrams, traces }
      : { records, sync, datagrams, traces };
  }

  #hello(frame: FrameOf<'hello'>, now: number): void {
    const { greeting, terms } = frame.body;
    if (frame.from === this.#self || greeting.id !== frame.from) return;
    const agreed = this.#lobby.agrees(frame, terms, now);
    const ring = this.ring;
    if (ring) {
      if (agreed && !isGreeted(ring.genesis, greeting)) ring.noteStranger(frame.from, now);
      this.#send(frame.from, { kind: 'welcome', body: { genesis: ring.genesis, live: ring.linked } });
    } else if (agreed) {
      if (this.#lobby.greet(greeting)) this.#sendHello(frame.from);
      const genesis = this.#lobby.genesis;
      if (genesis) this.#begin(genesis, now);
    }
  }

  #welcome(frame: FrameOf<'welcome'>, now: number): void {
    const { genesis, live } = frame.body;
    if (this.ring || frame.from === this.#self || !this.#lobby.agrees(frame, genesis.terms, now)) return;
    this.#lobby.forget(frame.from);
    if (live || isGreeted(genesis, this.options.greeting)) this.#begin(genesis, now);
  }

  #begin(genesis: Genesis, now: number): void {
    if (genesis.greetings.every((greeting) => this.#ring && isGreeted(this.#ring.genesis, greeting))) return;
    this.#recorder.write({ type: 'genesis', genesis }, true);
    this.#open(blankMemory(genesis), now);
  }

  #open(memory: Memory, now: number): void {
    const { greeting, timings, hash, signer } = this.options;
    this.#ring = new Ring(
      {
        self: this.#self,
        game: gameIdOf(memory.genesis, hash),
        // A ring made afresh has forgotten its promises, just as after a restart.
        life: `${this.options.life}.${this.#rings++}`,
        memory,
        timings,
        signer: signer(memory.genesis),
        stranger: !isGreeted(memory.genesis, greeting),
        post: this.#post,
        recorder: this.#recorder,
        notify: (notice) => this.#notices.push(notice),
      },
      now,
    );
  }

  #sendHello(to: NodeId, via: NodeId | null = null): void {
    const { terms, greeting } = this.options;
    this.#send(to, { kind: 'hello', body: { terms, greeting } }, via);
  }

  #send(to: NodeId, message: Message, via: NodeId | null = null): void {
    this.#post.send({ game: NO_GAME, from: this.#self, to, via, epoch: NO_EPOCH, hop: 0, ...message });
  }
}

function isGreeted(genesis: Genesis, greeting: Greeting): boolean {
  return genesis.greetings.some((known) => isSameGreeting(known, greeting));
}
