import assert from 'node:assert';
import { CatchUp } from './log/catch-up.js';
import type { EntrySigner } from './log/entry-signer.js';
import type { Offence } from './log/evidence.js';
import { Log } from './log/log.js';
import type { PersistentState } from './log/persistent-state.js';
import { LogTransfer } from './log-transfer.js';
import { LongWait } from './long-wait.js';
import { Detours } from './membership/detours.js';
import { EpochCeiling } from './membership/epoch-ceiling.js';
import { FailureDetector } from './membership/failure-detector.js';
import { LocalHealth } from './membership/local-health.js';
import { PeerTable } from './membership/peer-table.js';
import { causeToRelink, isQuorumOf, nextRemoval, removedMembers } from './membership/view-change.js';
import type { Output } from './output.js';
import { RingForming } from './ring-forming.js';
import { Sender } from './sender.js';
import { type StateName, stateOnWire } from './state.js';
import { type Parts, StateMachine } from './state-machine.js';
import type { Timers } from './time/timers.js';
import type { Intent, Tamper, TokenPassing } from './token/token-passing.js';
import { compareEpochs, type Entry, type Epoch, MAX_BODY_BYTES, type NodeId, payloadSchema } from './wire/entry.js';
import { type Frame, type FrameOf, isOutside } from './wire/frames.js';
import type { Genesis } from './wire/genesis.js';

export interface RingOptions {
  self: NodeId;
  game: string;
  incarnation: string;
  /** This node has no place in the game, and only copies its log. */
  stranger: boolean;
  saved: PersistentState;
  signer: EntrySigner;
  timers: Timers;
  output: Output;
  tamper: Tamper | undefined;
}

/**
 * One node's part in one game: an agreed log, and the right to add to it while the token is here. This file says what
 * each input does in each state: a frame (`receive`), the time (`tick`), and its user's wishes (`append`, `flush`).
 */
export class Ring {
  readonly self: NodeId;
  readonly game: string;
  readonly genesis: Genesis;
  readonly stranger: boolean;
  readonly #parts: Parts;
  readonly #machine: StateMachine;
  readonly #sender: Sender;
  readonly #detector: FailureDetector;
  readonly #longWait: LongWait;
  readonly #health: LocalHealth;
  readonly #forming: RingForming;
  readonly #transfer: LogTransfer;
  readonly #unwanted = new Set<NodeId>();
  readonly #forked = new Set<NodeId>();
  /** An `echo` from before this process started, or last slept, says nothing about the network. */
  #awakeSince: number;
  #hopelessSince = Infinity;

  constructor({ self, game, incarnation, stranger, saved, signer, timers, output, tamper }: RingOptions, now: number) {
    const log = new Log(saved, output.records, signer);
    const peers = new PeerTable(self, timers);
    this.self = self;
    this.game = game;
    this.genesis = saved.genesis;
    this.stranger = stranger;
    this.#parts = {
      incarnation,
      self,
      log,
      signer,
      catchUp: new CatchUp(log, timers),
      peers,
      detours: new Detours(peers, timers),
      ceiling: new EpochCeiling(log, saved.promised[0], now),
      timers,
      output,
      tamper,
    };
    this.#machine = new StateMachine(this.#parts, saved, now);
    this.#sender = new Sender(game, this.#parts, this.#machine);
    this.#detector = new FailureDetector(self, log, peers, timers, now);
    this.#longWait = new LongWait(this.#parts, now);
    this.#health = new LocalHealth(self, peers, timers);
    this.#forming = new RingForming(this.#parts, this.#machine, this.#sender, this.#health);
    this.#transfer = new LogTransfer(this.#parts, this.#machine, this.#sender);
    this.#awakeSince = Math.floor(now);
    if (stranger) this.#machine.becomeWatching('stranger');
    if (saved.forgery) this.#transfer.accuse(saved.forgery, now);
  }

  get state(): StateName {
    return this.#machine.state.name;
  }

  /** The highest ring that this node has promised. */
  get promised(): Epoch {
    return this.#machine.promised;
  }

  /** How many entries are final. */
  get delivered(): number {
    return this.#parts.log.delivered;
  }

  /** A delivered entry. */
  entry(index: number): Entry | undefined {
    return index < this.delivered ? this.#parts.log.entries[index] : undefined;
  }

  /** If no ring has been in reach for a while: for want of whom. */
  get stalled(): NodeId[] | undefined {
    return this.#detector.stalled;
  }

  /** The token is here with room, and all that we ever appended is delivered or gone for good: nothing can be appended twice. */
  get mayAppend(): boolean {
    const { state } = this.#machine;
    return state.name === 'linked' && state.passing.hasRoom;
  }

  /** The node that its own signatures prove a cheat. */
  get accused(): { node: NodeId; offence: Offence } | undefined {
    const { state } = this.#machine;
    return state.name === 'accusing' ? { node: state.broadcast.forgery.by, offence: state.offence } : undefined;
  }

  /** After `close` or a forgery: the others know, or had their time. */
  get closed(): boolean {
    const { state } = this.#machine;
    return state.name === 'leaving' ? state.leave.done : state.name === 'accusing' && state.broadcast.done;
  }

  /** The most that a lap should take, and how long a departing node waits for the others. */
  get spans(): { lapMs: number; lingerMs: number } {
    const { timers } = this.#parts;
    return { lapMs: timers.ms('lap'), lingerMs: timers.ms('linger') };
  }

  /** The least that a stall is borne. Several rings must fail before a sick node is found out. */
  get stallMs(): number {
    return 100 * this.#parts.timers.roundTrips.least;
  }

  isPresent(node: NodeId, now: number): boolean {
    return node === this.self || this.#parts.peers.isPresent(node, now);
  }

  /** This node has itself asked for it in vain, or heard that it can join no ring. */
  isAbsent(node: NodeId, now: number): boolean {
    return this.#parts.peers.isAbsent(node, now);
  }

  /** How often the token has come. */
  get laps(): number {
    return this.#parts.output.transport.counters.laps;
  }

  /** Every node is here, and those still in this game can never form a ring. Anyone can speak as a stranger, so it must last. */
  isHopeless(now: number): boolean {
    const { log, peers, timers } = this.#parts;
    const asking = this.stalled && (this.state === 'seeking' || this.state === 'watching');
    const everyone = asking && this.genesis.terms.order.every((id) => this.isPresent(id, now));
    const inGame = everyone && peers.heard(now).filter(({ state }) => state !== 'stranger');
    const hopeless = inGame && !isQuorumOf(log, [...inGame, ...this.#machine.candidate]);
    this.#hopelessSince = hopeless ? Math.min(this.#hopelessSince, now) : Infinity;
    return now >= this.#hopelessSince + 2 * timers.ms('fresh');
  }

  /**
   * Adds one entry. The caller then flushes, so it is one a visit of the token.
   * A relink may lose it, and its sender then appends it again.
   */
  append(body: unknown): void {
    assert(this.mayAppend, 'only the holder of the token may append');
    assert(payloadSchema.safeParse(body).success, `an entry is JSON of at most ${MAX_BODY_BYTES} bytes`);
    this.#machine.passing?.append({ kind: 'data', body });
  }

  /** Removes a voter, as soon as the ring would keep its majority without it. */
  remove(node: NodeId): void {
    this.#unwanted.add(node);
  }

  /** Departs, once the others have delivered the first `count` entries. */
  close(count: number, now: number): void {
    if (!this.#machine.ending) this.#machine.becomeLeaving(count, now);
  }

  /** The node runs, but not in this game. */
  noteStranger(node: NodeId, now: number): void {
    this.#parts.peers.noteStranger(node, now);
  }

  /** The node's machine says that nothing listens on its port. That is a hint, which only starts the repair early. */
  refused(node: NodeId, now: number): void {
    const { peers } = this.#parts;
    const { state, passing, watchdog } = this.#machine;
    peers.noteRefusal(node);
    const detoured = passing?.view.successor.to === node && passing.view.successor.via !== null;
    const awaited = state.name === 'proposing' ? state.proposal.awaited.includes(node) : watchdog?.watched === node;
    if (awaited && !detoured && peers.isRefusing(node)) this.#machine.becomeSeekingUnanswered(now);
    this.#forming.reconsider(now);
    this.#advance(now);
  }

  receive(frame: Exclude<Frame, { kind: 'hello' | 'welcome' }>, now: number): void {
    if (this.state === 'accusing') return;
    this.#health.noteFrame(this.#parts.log.voters(), now);
    this.#parts.timers.noteAwake(now);
    if (this.#parts.timers.overslept(now)) this.#awakeSince = now;
    if (frame.kind === 'status') this.#onStatus(frame, now);
    else if (frame.kind === 'propose') this.#forming.onPropose(frame, now);
    else if (frame.kind === 'fetch') this.#transfer.onFetch(frame, now);
    else if (frame.kind === 'log') this.#transfer.onLog(frame, now);
    else if (frame.kind === 'forgery') this.#transfer.onForgery(frame.body, now);
    else this.#onFrameOfOurRing(frame, now);
    this.#advance(now);
  }

  tick(now: number): void {
    const { timers, catchUp } = this.#parts;
    const machine = this.#machine;
    const sender = this.#sender;
    timers.noteAwake(now);
    if (timers.expired('noAnswer', now)) machine.becomeSeekingUnanswered(now);
    if (timers.expired('tokenLoss', now)) machine.becomeSeeking('failure', now);
    if (timers.expired('tokenLate', now)) sender.send(machine.passing?.request(true, now), now);
    if (timers.expired('delayedAck', now)) sender.send(machine.passing?.acknowledge(), now);
    if (timers.expired('tokenResend', now)) {
      sender.send(machine.passing?.resend(now), now);
      this.#askWatched(now);
    }
    if (timers.expired('quiet', now)) {
      machine.watchdog?.expectStatus(now);
      this.#askWatched(now);
    }
    if (timers.expired('heartbeat', now)) sender.send(machine.passing?.heartbeat(now), now);
    // With this timer over, the next `flush` asks for the token again.
    timers.expired('wake', now);
    if (timers.expired('propose', now)) this.#forming.sendProposal('repeat', now);
    if (timers.expired('fetch', now)) sender.sendControl(catchUp.retry(now), now);
    this.#advance(now);
  }

  /** Ends a step, and lets the token go. Call it after the delivered entries have had their chance of an answer. */
  flush(intent: Intent, now: number): void {
    const { state } = this.#machine;
    const { log, signer } = this.#parts;
    const sender = this.#sender;
    if (state.name === 'leaving') {
      for (const node of state.leave.step(now)) sender.sendStatus(node, !state.leave.done, now);
    } else if (state.name === 'accusing') {
      for (const control of state.broadcast.step(now)) sender.sendControl(control, now);
    } else if ('passing' in state) {
      const { passing } = state;
      const linked = state.name === 'linked';
      const removal = linked ? nextRemoval(this.#unwanted, passing.view, log, signer.fewestMembers) : undefined;
      if (removal !== undefined && passing.holding) passing.append({ kind: 'remove', body: removal });
      const wanted = linked && (intent === 'wants' || removal !== undefined);
      sender.send(passing.holding ? passing.release(intent, now) : passing.request(wanted, now), now);
    }
  }

  #onStatus(frame: FrameOf<'status'>, now: number): void {
    const { self, log, peers, catchUp, timers } = this.#parts;
    const machine = this.#machine;
    const { from, body } = frame;
    if (from === self || peers.isOutdated(frame, now)) return;
    if (body.state === 'stranger') {
      // Anyone can speak as one, so it is answered and not believed.
      peers.note(frame, now);
      if (machine.state.name === 'leaving') machine.state.leave.onStatus(frame);
      if (body.ask) this.#sender.sendStatus(from, false, now);
      return;
    }
    if (body.forked || (body.delivered.count <= log.delivered && !log.matches(body.delivered, body.checksum))) {
      this.#onFork(frame, now);
      return;
    }
    peers.note(frame, now);
    const { echo = Infinity } = body;
    if (echo >= this.#awakeSince && echo <= now) timers.roundTrips.note(from, now - echo, log.voters().includes(from));
    if (machine.state.name === 'leaving') machine.state.leave.onStatus(frame);
    // Anyone's word is enough for entries that we keep, since every later ring with us in it keeps them too.
    if (log.matches(body.delivered, body.checksum)) log.deliver(Math.min(body.delivered.count, log.kept));
    machine.becomeLinkedIfDelivered();

    const cause = machine.passing && causeToRelink(frame, machine.passing.view, this.state === 'linked', log);
    const outlived = machine.state.name === 'proposing' && machine.state.proposal.isOutlivedBy(frame);
    if (cause || outlived) machine.becomeSeeking(cause ?? 'change', now);
    else if (compareEpochs(frame.epoch, machine.promised) === 0 && !isOutside(body.state))
      machine.watchdog?.onStatus(from, now);
    if (body.delivered.count > log.delivered && !machine.passing && !machine.ending) {
      this.#sender.sendControl(catchUp.fetchDelivered(from, body.delivered, now), now);
    }
    // A node that has just found itself sick must not answer as a seeker.
    this.#forming.sitOutIfSick(now);
    if (body.ask) this.#sender.sendStatus(from, false, now);
  }

  /** Two histories can never be joined, so the other node counts as absent. It is told why, in case it cannot see it. */
  #onFork({ from, body }: FrameOf<'status'>, now: number): void {
    if (!this.#forked.has(from)) this.#parts.output.notices.push({ kind: 'forked', node: from });
    this.#forked.add(from);
    if (body.ask) this.#sender.sendStatus(from, false, now, true);
  }

  /** These frames mean something only in the ring that we promised. */
  #onFrameOfOurRing(frame: FrameOf<'token' | 'ack' | 'wake' | 'promise'>, now: number): void {
    const { state, promised } = this.#machine;
    if (!('passing' in state) || compareEpochs(frame.epoch, promised) !== 0) {
      if (frame.kind === 'token') this.#parts.output.transport.counters.duplicates++;
    } else if (frame.kind === 'token') this.#onToken(frame, state.passing, now);
    else if (frame.kind === 'ack') {
      if (state.passing.onAck(frame, now)) this.#machine.watchdog?.reassure(now);
    } else if (frame.kind === 'wake') this.#sender.send(state.passing.onWake(frame, now), now);
    else if (state.name === 'proposing') state.proposal.onPromise(frame);
  }

  #onToken(frame: FrameOf<'token'>, passing: TokenPassing, now: number): void {
    const { log, catchUp, output } = this.#parts;
    const { counters } = output.transport;
    const { state } = this.#machine;
    const verdict = passing.classify(frame);
    if (state.name === 'promised') state.early = verdict === 'early' ? frame : undefined;
    if (verdict === 'malformed') counters.malformed++;
    else if (verdict === 'duplicate') {
      counters.duplicates++;
      this.#sender.send(passing.acknowledge(frame), now);
      this.#transfer.onDuplicate(frame, now);
    } else if (verdict === 'early' && state.name === 'promised') {
      this.#sender.sendControl(catchUp.fetchChosen(frame.from, frame.body.after, frame.epoch, now), now);
    } else if (verdict === 'next') {
      if (!this.#transfer.merge(frame, frame.body, now) || !passing.isSound(frame)) {
        // Were we only silent, our predecessor would blame the link, though the liar may be the node before it.
        if (this.#machine.passing) this.#machine.becomeSeeking('failure', now);
        return;
      }
      log.keep();
      counters.laps++;
      const returned = passing.take(frame, now);
      for (const { kind, body } of returned) if (kind === 'data') output.notices.push({ kind: 'returned', body });
      if (state.name === 'promised' || state.name === 'proposing') this.#machine.becomeJoined(passing);
      this.#machine.watchdog?.rest();
      this.#machine.becomeLinkedIfDelivered();
    }
  }

  /** After any input: takes whatever step has become possible. */
  #advance(now: number): void {
    const { self, log } = this.#parts;
    const machine = this.#machine;
    if (!machine.ending && this.state !== 'watching' && !log.voters().includes(self)) machine.becomeWatching('out');
    if (machine.passing && removedMembers(machine.passing.view, log).length > 0) machine.becomeSeeking('change', now);
    if (this.state === 'linked') this.#parts.ceiling.noteLinked(now);
    this.#forming.advance(now);
    const { state } = machine;
    if (state.name === 'promised' && state.early && log.holds(state.early.body.after)) {
      this.#onToken(state.early, state.passing, now);
    }
    if (!machine.ending) this.#probe(now);
  }

  /** Its answer shows whether it is there, and times the link anew, which may have become slow. */
  #askWatched(now: number): void {
    const { watchdog, passing } = this.#machine;
    if (watchdog === undefined) return;
    this.#sender.sendStatus(watchdog.watched, true, now);
    this.#parts.output.transport.knock(watchdog.watched);
    // Hearing only a proposer that keeps silent, this node would take its own network for the sick one.
    const next = passing?.view.successor.to ?? watchdog.watched;
    if (next !== watchdog.watched) this.#sender.sendStatus(next, true, now);
  }

  #probe(now: number): void {
    const { state, passing, candidate } = this.#machine;
    const seekingSince = state.name === 'seeking' ? state.since : undefined;
    const standing = {
      state: stateOnWire(state),
      members: passing?.view.members,
      seekingSince,
      candidate,
      sitsOut: state.name === 'sittingOut',
      unreached: passing ? [] : this.#parts.detours.unreached(now),
    };
    const { ask, stall } = this.#detector.step(standing, now);
    for (const node of ask) this.#sender.sendStatus(node, true, now);
    if (ask.length > 0 && this.stalled) this.#forming.climb(now);
    if (stall) this.#parts.output.notices.push({ kind: 'stalled', ...stall });
    this.#longWait.step(state, this.stalled !== undefined || this.#detector.isWatchingRing(standing, now), now);
  }
}
