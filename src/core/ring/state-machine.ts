import assert from 'node:assert';
import type { CatchUp } from './log/catch-up.js';
import type { EntrySigner } from './log/entry-signer.js';
import type { Offence } from './log/evidence.js';
import { ForgeryBroadcast } from './log/forgery-broadcast.js';
import type { Log } from './log/log.js';
import type { PersistentState } from './log/persistent-state.js';
import { RollbackDetector } from './log/rollback.js';
import type { Detours } from './membership/detours.js';
import type { EpochCeiling } from './membership/epoch-ceiling.js';
import { GracefulLeave } from './membership/graceful-leave.js';
import type { Sickness } from './membership/local-health.js';
import type { PeerTable } from './membership/peer-table.js';
import { Proposal } from './membership/proposal.js';
import type { Candidate } from './membership/quorum.js';
import { type Cause, removedMembers } from './membership/view-change.js';
import { Watchdog } from './membership/watchdog.js';
import type { Output } from './output.js';
import { type State, TRANSITIONS } from './state.js';
import type { Timers } from './time/timers.js';
import { type Tamper, TokenPassing } from './token/token-passing.js';
import { compareEpochs, type Epoch, type NodeId, type Promised } from './wire/entry.js';
import type { Forgery, FrameOf } from './wire/frames.js';

/** What a node has in every state. */
export interface Parts {
  self: NodeId;
  incarnation: string;
  log: Log;
  signer: EntrySigner;
  catchUp: CatchUp;
  peers: PeerTable;
  detours: Detours;
  ceiling: EpochCeiling;
  timers: Timers;
  output: Output;
  tamper: Tamper | undefined;
}

/** A node's state, its promise and its vote. They change only here, in one method for each state that it may enter. */
export class StateMachine {
  /** Only until this incarnation joins a ring can its journal turn out to be an old one. */
  #rollback: RollbackDetector | undefined;
  #state: State;
  #promised: Epoch;
  #vote: boolean;

  constructor(
    private readonly parts: Parts,
    saved: PersistentState,
    now: number,
  ) {
    this.#rollback = new RollbackDetector(parts.self, parts.log, saved.promised);
    this.#state = { name: 'seeking', since: now, quorumSince: Infinity };
    this.#promised = saved.promised;
    this.#vote = saved.vote;
    // The timers outlive a ring that a changed greeting replaces.
    this.#leaveRing();
  }

  get state(): State {
    return this.#state;
  }

  /** The highest ring that this node has promised. It takes no other's token. */
  get promised(): Epoch {
    return this.#promised;
  }

  /** Whether its journal is whole, so that it counts towards a majority. */
  get vote(): boolean {
    return this.#vote;
  }

  /** Its part in the ring that it is in or is forming. */
  get passing(): TokenPassing | undefined {
    return 'passing' in this.#state ? this.#state.passing : undefined;
  }

  get watchdog(): Watchdog | undefined {
    return 'watchdog' in this.#state ? this.#state.watchdog : undefined;
  }

  /** It is `leaving` or `accusing`, and so about to exit. */
  get ending(): boolean {
    return TRANSITIONS[this.#state.name].length === 0;
  }

  /** This node, unless it joins no ring now. */
  get candidate(): Candidate[] {
    return this.#state.name === 'seeking' || this.passing ? [{ id: this.parts.self, vote: this.#vote }] : [];
  }

  becomeSeeking(cause: Cause, now: number): void {
    if (cause === 'failure' && this.#state.name === 'linked') this.parts.output.notices.push({ kind: 'relinking' });
    this.#leaveRing();
    this.#enter({ name: 'seeking', since: now, quorumSince: Infinity });
  }

  /** An answer has not come. That ends the ring, and counts against the link if nothing of this ring has crossed it. */
  becomeSeekingUnanswered(now: number): void {
    const { detours, peers } = this.parts;
    const state = this.#state;
    // A member that answers, and does not promise, has its reasons.
    const awaited = state.name === 'proposing' ? state.proposal.awaited : [];
    for (const member of awaited) if (peers.isAbsent(member, now)) detours.noteFailure(member, now);
    if (this.passing?.reachedSuccessor === false) detours.noteFailure(this.passing.view.successor.to, now);
    this.becomeSeeking('failure', now);
  }

  becomeSittingOut(why: Sickness): void {
    this.parts.output.notices.push({ kind: 'sittingOut', why });
    this.#enter({ name: 'sittingOut' });
  }

  becomeProposing(epoch: Epoch, offer: FrameOf<'propose'>['body'], now: number): void {
    const { passing, promise } = this.#promiseRing(epoch, offer.members, now);
    this.#enter({ name: 'proposing', passing, proposal: new Proposal(epoch, offer, this.parts.signer, promise) });
    this.parts.timers.start('noAnswer', now);
  }

  becomePromised(epoch: Epoch, members: readonly NodeId[], now: number): void {
    const watchdog = new Watchdog(epoch[1], this.parts.timers);
    this.#enter({ name: 'promised', ...this.#promiseRing(epoch, members, now), watchdog });
    watchdog.reassure(now);
  }

  /** The node holds the new ring's log, and so everything that was ever delivered. That earns a vote. */
  becomeJoined(passing: TokenPassing): void {
    const { log, catchUp, timers, output } = this.parts;
    timers.stop('propose');
    catchUp.cancel();
    if (log.length > 1) output.transport.counters.relinks++;
    if (!this.#vote) output.records.write({ type: 'vote', has: true }, true);
    this.#vote = true;
    this.#rollback = undefined;
    this.#enter({ name: 'joined', passing, watchdog: new Watchdog(passing.view.successor.to, timers) });
  }

  /** Once the ring's first entry is delivered, every member holds this log, and no older one can come back. */
  becomeLinkedIfDelivered(): void {
    const { log, timers } = this.parts;
    if (this.#state.name !== 'joined' || compareEpochs(log.position(log.delivered).epoch, this.#promised) !== 0) return;
    timers.roundTrips.awaitOnly(this.#state.passing.view.members);
    this.#enter({ ...this.#state, name: 'linked' });
  }

  becomeWatching(as: 'out' | 'stranger'): void {
    this.#leaveRing();
    this.#enter({ name: 'watching', as });
  }

  becomeLeaving(count: number, now: number): void {
    this.#leaveRing();
    this.parts.timers.stop('probe', 'longWait');
    this.#enter({ name: 'leaving', leave: new GracefulLeave(count, this.parts, now) });
  }

  becomeAccusing(forgery: Forgery, offence: Offence, now: number): void {
    const { self, log, timers } = this.parts;
    const others = log.voters(0).filter((id) => id !== self);
    this.#leaveRing();
    timers.stop('probe', 'longWait');
    this.#enter({ name: 'accusing', broadcast: new ForgeryBroadcast(forgery, others, timers, now), offence });
  }

  /** After a fetch. A node that has forgotten what it once did has no vote, and takes back a promise that counted it. */
  loseVoteIfRolledBack(now: number): void {
    if (!this.#vote || !this.#rollback?.findsProof()) return;
    this.#vote = false;
    this.parts.output.records.write({ type: 'vote', has: false }, true);
    if (this.passing) this.becomeSeeking('change', now);
  }

  /** Gives up every epoch up to `counter`, without joining a ring. */
  raisePromise(counter: number): void {
    assert(this.#state.name === 'seeking' && counter > this.#promised[0], 'promises only rise');
    this.#promised = [counter, this.parts.self];
    this.parts.output.records.write({ type: 'promise', epoch: this.#promised }, true);
  }

  #enter(next: State): void {
    assert(TRANSITIONS[this.#state.name].includes(next.name), `${next.name} cannot follow ${this.#state.name}`);
    this.#state = next;
  }

  /** Gives up any older ring for that of `epoch`. The promise is on disk before anyone hears of it. */
  #promiseRing(epoch: Epoch, members: readonly NodeId[], now: number): { passing: TokenPassing; promise: Promised } {
    assert(compareEpochs(epoch, this.#promised) > 0, 'promises only rise');
    const { self, log, signer, detours, timers, output } = this.parts;
    this.#leaveRing();
    this.#promised = epoch;
    this.#rollback?.notePromise(epoch);
    output.records.write({ type: 'promise', epoch }, true);
    const next = members[(members.indexOf(self) + 1) % members.length] ?? self;
    const { route, changed } = detours.routeTo(next, now);
    if (changed && route.via !== null) output.notices.push({ kind: 'detour', to: next, via: route.via });
    return {
      passing: new TokenPassing({ self, epoch, members, successor: route }, log, signer, timers, this.parts.tamper),
      promise: signer.signedPromise(epoch, members, { log: log.end, vote: this.#vote }),
    };
  }

  #leaveRing(): void {
    const { log, catchUp, peers, detours, timers } = this.parts;
    timers.stop('quiet', 'noAnswer', 'tokenLate', 'tokenLoss');
    timers.stop('tokenResend', 'delayedAck', 'heartbeat', 'wake', 'propose');
    catchUp.cancel();
    if (this.passing === undefined) return;
    const { view, reachedSuccessor } = this.passing;
    if (reachedSuccessor) detours.noteSuccess(view.successor);
    for (const member of removedMembers(view, log)) peers.noteRemoved(member);
  }
}
