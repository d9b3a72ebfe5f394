import { EntrySigner, type Signer } from './log/entry-signer.js';
import { initialState, type PersistentState, promisesByGame, replayJournal } from './log/persistent-state.js';
import { type JournalRecord, RecordBuffer } from './log/records.js';
import { Handshake } from './membership/handshake.js';
import type { Effects, Notice, Output } from './output.js';
import { Ring } from './ring.js';
import { Timers, type Timings } from './time/timers.js';
import type { Tamper } from './token/token-passing.js';
import { type Epoch, NO_EPOCH, type NodeId } from './wire/entry.js';
import { type Counters, FrameTransport } from './wire/frame-transport.js';
import { type FrameOf, type Message, NO_GAME } from './wire/frames.js';
import { canonicalJson, type Genesis, type Greeting, isSameGreeting, type Terms } from './wire/genesis.js';

export interface RingNodeOptions {
  /** The same after a restart, so that the game is the same. */
  greeting: Greeting;
  terms: Terms;
  /** Different after every restart. */
  incarnation: string;
  records: readonly JournalRecord[];
  /** The records may lack their tail. */
  journalLost: boolean;
  timings: Timings;
  trace: boolean;
  /** A collision-resistant hash, in hex. */
  hash(text: string): string;
  signer(genesis: Genesis): Signer | undefined;
  tamper?: Tamper | undefined;
}

export function gameIdOf(genesis: Genesis, hash: (text: string) => string): string {
  return hash(canonicalJson(genesis)).slice(0, NO_GAME.length);
}

/** One node on the network: it greets the others until they agree on a game, then runs that game's ring. */
export class RingNode {
  readonly #self: NodeId;
  readonly #timers: Timers;
  readonly #output: Output;
  readonly #handshake: Handshake;
  /** Until it delivers an entry, a changed greeting may still replace it. */
  #ring: Ring | undefined;
  #ringsOpened = 0;
  /** A greeting may change back. Had we forgotten our promises in that game, we could sign twice for one place. */
  readonly #promises: Map<string, Epoch>;
  #begunAt = -Infinity;
  #helloRounds = 0;
  #missing: string | undefined;
  #someoneAbsentAt = -Infinity;

  constructor(
    private readonly options: RingNodeOptions,
    now: number,
  ) {
    const { greeting, terms, timings, trace } = options;
    const transport = new FrameTransport(greeting.id, terms.order, trace);
    this.#self = greeting.id;
    this.#timers = new Timers(timings, terms.order.length);
    this.#output = { records: new RecordBuffer(), transport, notices: [] };
    this.#handshake = new Handshake(greeting, terms, this.#timers);
    this.#timers.start('hello', now, 0);
    this.#promises = promisesByGame(options.records);
    const saved = replayJournal(options.records);
    if (saved === undefined) return;
    if (saved.delivered === 0 && canonicalJson(saved.genesis.terms) !== canonicalJson(terms)) return;
    if (options.journalLost) {
      saved.vote = false;
      this.#output.records.write({ type: 'vote', has: false }, true);
    }
    this.#open(saved, now);
  }

  /** The ring of the agreed game. It exists from the first delivered (or forged) entry on, and is never replaced. */
  get ring(): Ring | undefined {
    return this.#ring?.delivered || this.#ring?.accused ? this.#ring : undefined;
  }

  get counters(): Counters {
    return this.#output.transport.counters;
  }

  /** When `tick` is next due. */
  get deadline(): number {
    return this.#timers.next;
  }

  /** No game has begun, and our terms are not the majority's. */
  isOutvoted(now: number): boolean {
    return !this.ring && this.#handshake.isOutvoted(now);
  }

  receive(bytes: Uint8Array, now: number): void {
    const frame = this.#output.transport.receive(bytes, this.#ring?.game);
    if (frame === undefined) return;
    if (frame.kind === 'foreign') this.ring?.noteStranger(frame.from, now);
    else if (frame.kind === 'hello') this.#onHello(frame, now);
    else if (frame.kind === 'welcome') this.#onWelcome(frame, now);
    else this.#ring?.receive(frame, now);
  }

  tick(now: number): void {
    this.#ring?.tick(now);
    if (!this.ring && this.#timers.expired('hello', now)) this.#greetAll(now);
  }

  /** The machine of `node` has refused a knock. */
  refused(node: NodeId, now: number): void {
    this.#ring?.refused(node, now);
  }

  takeNotices(): Notice[] {
    return this.#output.notices.splice(0);
  }

  /** Ends a step. Once `ring` exists, its owner flushes it first. */
  takeEffects(now: number): Effects {
    if (this.ring) this.#timers.stop('hello');
    else this.#ring?.flush('silent', now);
    const { records, sync } = this.#output.records.take();
    const { datagrams, traces } = this.#output.transport.take();
    // Another's game is not ours to keep.
    if (this.#ring?.stranger) return { records: [], sync: false, datagrams, traces };
    return { records, sync, datagrams, traces };
  }

  #greetAll(now: number): void {
    const others = this.options.terms.order.filter((id) => id !== this.#self);
    const absent = others.filter((id) => !this.#handshake.isPresent(id, now) && !this.#ring?.isPresent(id, now));
    const present = others.filter((id) => !absent.includes(id));
    if (absent.length > 0) this.#someoneAbsentAt = now;
    // Everyone has long been greeting us, and still no ring forms.
    const stuck = now >= this.#someoneAbsentAt + this.#timers.ms('linger');
    const missing = (stuck && this.#ring?.stalled) || absent;
    // A cut link must not keep the game from starting, so each round also goes through one node in turn.
    const via = present[this.#helloRounds++ % present.length];
    for (const id of others) {
      this.#sendHello(id);
      if (via !== undefined && via !== id) this.#sendHello(id, via);
    }
    this.#timers.start('hello', now);
    if (missing.length > 0 && missing.join() !== this.#missing) this.#output.notices.push({ kind: 'waiting', missing });
    this.#missing = missing.join();
  }

  #onHello(frame: FrameOf<'hello'>, now: number): void {
    const { greeting, terms } = frame.body;
    if (frame.from === this.#self || greeting.id !== frame.from) return;
    const agreed = this.#agrees(frame, terms, now);
    const ring = this.ring;
    if (ring) {
      if (agreed && !isGreeted(ring.genesis, greeting)) ring.noteStranger(frame.from, now);
      this.#send(frame.from, { kind: 'welcome', body: { genesis: ring.genesis, live: ring.state === 'linked' } });
    } else if (agreed) {
      if (this.#handshake.note(greeting)) this.#sendHello(frame.from);
      const { genesis } = this.#handshake;
      if (genesis) this.#begin(genesis, now);
    }
  }

  #onWelcome(frame: FrameOf<'welcome'>, now: number): void {
    const { genesis, live } = frame.body;
    if (this.ring || frame.from === this.#self || !this.#agrees(frame, genesis.terms, now)) return;
    this.#handshake.forget(frame.from);
    if (live || isGreeted(genesis, this.options.greeting)) this.#begin(genesis, now);
  }

  #agrees(frame: FrameOf<'hello' | 'welcome'>, terms: Terms, now: number): boolean {
    const verdict = this.#handshake.compare(frame, terms, now);
    if (verdict === 'differ')
      this.#output.notices.push({ kind: 'disagreement', node: frame.from, terms, meant: frame.to });
    return verdict === 'equal';
  }

  #begin(genesis: Genesis, now: number): void {
    if (genesis.greetings.every((greeting) => this.#ring && isGreeted(this.#ring.genesis, greeting))) return;
    // Each start is a line in the journal. A greeting that is put off comes again.
    if (now < this.#begunAt + this.#timers.ms('hello')) return;
    this.#begunAt = now;
    if (this.#ring) this.#promises.set(canonicalJson(this.#ring.genesis), this.#ring.promised);
    const promised = this.#promises.get(canonicalJson(genesis)) ?? NO_EPOCH;
    this.#output.records.write({ type: 'genesis', genesis }, true);
    if (promised[0] > 0) this.#output.records.write({ type: 'promise', epoch: promised }, true);
    this.#open({ ...initialState(genesis), promised }, now);
  }

  #open(saved: PersistentState, now: number): void {
    const { greeting, hash, signer } = this.options;
    const game = gameIdOf(saved.genesis, hash);
    const entrySigner = new EntrySigner(game, signer(saved.genesis));
    this.#output.transport.mac = entrySigner.mac;
    this.#ring = new Ring(
      {
        self: this.#self,
        game,
        // A `Ring` that replaces another knows none of its promises, so it must not accept proposals made to that one.
        incarnation: `${this.options.incarnation}.${this.#ringsOpened++}`,
        stranger: !isGreeted(saved.genesis, greeting),
        saved,
        signer: entrySigner,
        timers: this.#timers,
        output: this.#output,
        tamper: this.options.tamper,
      },
      now,
    );
  }

  #sendHello(to: NodeId, via: NodeId | null = null): void {
    const { terms, greeting } = this.options;
    this.#send(to, { kind: 'hello', body: { terms, greeting } }, via);
  }

  #send(to: NodeId, message: Message, via: NodeId | null = null): void {
    this.#output.transport.send({ game: NO_GAME, from: this.#self, to, via, epoch: NO_EPOCH, hop: 0, ...message });
  }
}

function isGreeted(genesis: Genesis, greeting: Greeting): boolean {
  return genesis.greetings.some((known) => isSameGreeting(known, greeting));
}
