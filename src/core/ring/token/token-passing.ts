import assert from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import type { EntrySigner } from '../log/entry-signer.js';
import type { Log } from '../log/log.js';
import type { Timers } from '../time/timers.js';
import { type Content, compareEpochs, type Entry, type Epoch, type NodeId, type Promised } from '../wire/entry.js';
import type { FrameOf, Message, Route, Token } from '../wire/frames.js';
import { isWitnessed, testify, witnessOf } from './witness.js';

/** Whether the ring's user has something to append now, will soon, or will not. */
export type Intent = 'wants' | 'expects' | 'silent';

/**
 * No entry is added to a token that arrives with this many bytes of entries. A sender whose entry has just come back
 * must then leave its room to the next, so every node gets its turn.
 */
const TOKEN_BUDGET_BYTES = 12_000;

/** Only for the simulator's dishonest node: what it signs in place of the entry at `index`. */
export type Tamper = (content: Content, index: number) => Content[];

/** One ring, as one of its members sees it. */
export interface RingView {
  self: NodeId;
  epoch: Epoch;
  members: readonly NodeId[];
  successor: Route;
}

/** A frame to send to a neighbour. */
export interface ToNeighbour {
  route: Route;
  message: Message;
  hop: number;
  resend?: boolean;
}

/** The token in our hands. */
interface Held {
  /** Its entries are the log's from here on. */
  base: number;
  delivered: number[];
  hopsLeft: number;
  isHeartbeat: boolean;
  resting: boolean;
  /** A `data` entry may be added in this visit. */
  hasRoom: boolean;
  witness?: Token['witness'];
}

/**
 * One member's part in one ring: taking the token, adding to it, and passing it on until that is acknowledged.
 * This is Totem's token with its "safe" delivery. As in IEEE 802.5, entries travel round the ring itself, and each is
 * taken off by its sender. Between neighbours it is stop-and-wait, with a delayed acknowledgement as in TCP.
 */
export class TokenPassing {
  /** The hop of the last token that we took; the proposer's first is 0. We pass it on as one more. */
  #hop = -1;
  #held: Held | undefined;
  #sent: Token | undefined;
  /** When it was sent, until it is acknowledged or sent again. By Karn's rule, only such an `ack` times a round trip. */
  #sentAt: number | undefined;
  /** The way by which the last token came, which its acknowledgement takes back. */
  #cameBy: Route | undefined;
  #reachedSuccessor = false;

  constructor(
    readonly view: RingView,
    private readonly log: Log,
    private readonly signer: EntrySigner,
    private readonly timers: Timers,
    private readonly tamper?: Tamper,
  ) {
    assert(view.members.includes(view.self), 'a node takes part only in a ring that lists it');
  }

  get holding(): boolean {
    return this.#held !== undefined;
  }

  get hasRoom(): boolean {
    return this.#held?.hasRoom ?? false;
  }

  /** Whether the link to the successor works: unknown until we have passed the token on. */
  get reachedSuccessor(): boolean | undefined {
    return this.#sent && this.#reachedSuccessor;
  }

  /** Makes this ring's only token. */
  create(promises: Promised[]): void {
    assert(this.#hop < 0, 'a ring has one token');
    const { members } = this.view;
    const delivered = members.map(() => 0);
    this.#hop = 0;
    this.#hold({ base: this.log.length, delivered, hopsLeft: 0, isHeartbeat: false, resting: false, hasRoom: false });
    this.append({ kind: 'ring', body: [...members], ...(this.signer.guarded && { promises }) });
  }

  /** Only the `next` token may be taken. An `early` one follows entries that our log lacks. */
  classify({ from, hop, body }: FrameOf<'token'>): 'malformed' | 'duplicate' | 'early' | 'next' {
    const { self, members } = this.view;
    if (from !== members.at(members.indexOf(self) - 1) || body.delivered.length !== members.length) return 'malformed';
    if (hop <= this.#hop) return 'duplicate';
    if (hop > this.#hop + members.length) return 'malformed';
    const senders = body.entries.filter(({ kind }) => kind === 'data').map((entry) => entry.from);
    if (new Set(senders).size < senders.length) return 'malformed';
    return this.log.holds(body.after) ? 'next' : 'early';
  }

  /** With a token's entries in our log on trial: whether the log ends with them, in the ring that we promised. */
  isSound(frame: FrameOf<'token'>): boolean {
    const { log, view, signer } = this;
    const { after, entries } = frame.body;
    if (log.length !== after.count + entries.length || compareEpochs(log.end.epoch, view.epoch) !== 0) return false;
    if (this.#hop < 0) {
      const opening = log.entries.find(({ epoch }) => compareEpochs(epoch, view.epoch) === 0);
      if (!isDeepStrictEqual(opening?.body, view.members)) return false;
    }
    return signer.mac === undefined || isWitnessed(signer.mac, view, frame, log);
  }

  /** Takes a token whose entries are already in our log, and delivers what it can. Returns our own, back from their lap. */
  take({ from, via, hop, body: token }: FrameOf<'token'>, now: number): Entry[] {
    assert(hop > this.#hop, 'no hop is taken twice');
    const { log } = this;
    const { self, members, successor, epoch } = this.view;
    this.#hop = hop;
    this.#reachedSuccessor ||= this.#sent !== undefined;
    this.#cameBy = { to: from, via };
    this.timers.start('delayedAck', now);

    // The oldest entries come first: ours have been all the way round, and our successor's end their lap here.
    const base = this.#skipEntriesOf(self, token.after.count);
    const heldByAll = log.position(this.#skipEntriesOf(successor.to, base));
    // Until the first lap is over, an earlier ring's entries are not known to be everywhere either.
    if (compareEpochs(heldByAll.epoch, epoch) === 0) log.deliver(heldByAll.count);
    const delivered = token.delivered.with(members.indexOf(self), log.delivered);
    const light = token.entries.length < 2 || Buffer.byteLength(JSON.stringify(token.entries)) < TOKEN_BUDGET_BYTES;
    // Only a liar's token leaves an entry of ours undelivered. Saying it again would make us look like the cheat.
    const hasRoom = light && !log.entries.slice(log.delivered).some((entry) => entry.from === self);
    const witness = this.signer.guarded ? witnessOf(token) : undefined;
    this.#hold({ base, delivered, hopsLeft: token.run, isHeartbeat: token.beat, resting: false, hasRoom, witness });
    return log.entries.slice(token.after.count, base);
  }

  append(content: Content): void {
    assert(this.#held, 'only the holder of the token appends');
    const { log } = this;
    const { self, epoch } = this.view;
    if (content.kind === 'data') this.#held.hasRoom = false;
    for (const said of this.tamper?.(content, log.length) ?? [content]) {
      log.append(this.signer.signed(log.end, { epoch, from: self, seq: log.nextSeq(self), ...said }));
    }
  }

  /** Passes the token in hand on, or lets it rest. */
  release(intent: Intent, now: number): ToNeighbour | undefined {
    const held = this.#held;
    assert(held, 'only the holder of the token releases it');
    const someoneLags = Math.min(held.base, ...held.delivered) < this.log.length;
    if (someoneLags) return this.#startLap(false, now);
    if (held.resting) return undefined;
    if (held.hopsLeft > 0 && (held.isHeartbeat || intent === 'silent')) {
      return this.#pass(held.hopsLeft - 1, held.isHeartbeat, now);
    }
    held.resting = true;
    this.timers.start('heartbeat', now, this.timers.ms(held.isHeartbeat ? 'idle' : 'heartbeat'));
    return undefined;
  }

  /** While the token is elsewhere: asks for it now and then, for as long as it is `wanted`. */
  request(wanted: boolean, now: number): ToNeighbour | undefined {
    const { self } = this.view;
    // A token that carries an entry of ours comes back by itself.
    if (!wanted || this.#sent?.entries.at(-1)?.from === self) this.timers.stop('wake');
    else if (!this.timers.isRunning('wake')) {
      this.timers.start('wake', now);
      return this.#wake(self);
    }
    return undefined;
  }

  /** Sends a resting token round, so that every member sees that the ring is alive and may speak. */
  heartbeat(now: number): ToNeighbour {
    return this.#startLap(true, now);
  }

  resend(now: number): ToNeighbour {
    this.#sentAt = undefined;
    return { ...this.#transmit('repeat', now), resend: true };
  }

  /** Acknowledges a duplicate, or else the last token taken. */
  acknowledge(duplicate?: FrameOf<'token'>): ToNeighbour {
    const route = duplicate ? { to: duplicate.from, via: duplicate.via } : this.#cameBy;
    const hop = duplicate?.hop ?? this.#hop;
    assert(route, 'only a token that came is acknowledged');
    if (hop === this.#hop) this.timers.stop('delayedAck');
    return { route, message: { kind: 'ack', body: {} }, hop };
  }

  /** True if it acknowledges the token that we sent last. */
  onAck({ from, hop }: FrameOf<'ack'>, now: number): boolean {
    if (from !== this.view.successor.to || hop !== this.#hop + 1 || !this.#sent || this.#held) return false;
    if (this.#sentAt !== undefined) this.timers.roundTrips.note(from, now - this.#sentAt);
    this.#sentAt = undefined;
    this.#reachedSuccessor = true;
    this.timers.stop('tokenResend');
    return true;
  }

  onWake({ body: { origin } }: FrameOf<'wake'>, now: number): ToNeighbour | undefined {
    if (this.#held) return this.#held.resting ? this.heartbeat(now) : undefined;
    return this.view.members.includes(origin) ? this.#wake(origin) : undefined;
  }

  #skipEntriesOf(sender: NodeId, from: number): number {
    let index = from;
    while (this.log.entries[index]?.from === sender) index++;
    return index;
  }

  #hold(held: Held): void {
    this.#held = held;
    this.timers.stop('tokenResend', 'wake', 'heartbeat');
  }

  #startLap(isHeartbeat: boolean, now: number): ToNeighbour {
    return this.#pass(this.view.members.length - 1, isHeartbeat, now);
  }

  #pass(hopsLeft: number, isHeartbeat: boolean, now: number): ToNeighbour {
    assert(this.#held, 'only the holder of the token passes it');
    const { log, signer } = this;
    const { base, delivered, witness } = this.#held;
    const [after, entries] = [log.position(base), log.entries.slice(base)];
    const vouch = signer.batchSignature({ after, entries });
    const onward = signer.mac && testify(signer.mac, this.view, this.#hop + 1, base, log.end);
    this.#sent = { after, entries, delivered, run: hopsLeft, beat: isHeartbeat, vouch, onward, witness };
    this.#held = undefined;
    this.timers.stop('heartbeat');
    this.#sentAt = now;
    return this.#transmit('tokenResend', now);
  }

  #transmit(wait: 'tokenResend' | 'repeat', now: number): ToNeighbour {
    assert(this.#sent && !this.#held, 'only a token that has left us is sent');
    this.timers.start('tokenResend', now, this.timers.ms(wait, this.view.successor.to));
    return { route: this.view.successor, message: { kind: 'token', body: this.#sent }, hop: this.#hop + 1 };
  }

  #wake(origin: NodeId): ToNeighbour | undefined {
    const route = this.view.successor;
    return route.to === origin ? undefined : { route, message: { kind: 'wake', body: { origin } }, hop: 0 };
  }
}
