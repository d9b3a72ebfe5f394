import { batchFrom } from './log/catch-up.js';
import { findFault, findTwin, offenceOf } from './log/evidence.js';
import { isRightlyOpened } from './membership/view-change.js';
import type { Sender } from './sender.js';
import type { Parts, StateMachine } from './state-machine.js';
import type { Batch, Forgery, FrameOf } from './wire/frames.js';

/** Entries on their way between logs: handing ours to whoever asks, and checking all that come before they are taken. */
export class LogTransfer {
  /** From where the successor last fetched. */
  #fetchedFrom = -1;

  constructor(
    private readonly parts: Parts,
    private readonly machine: StateMachine,
    private readonly sender: Sender,
  ) {}

  onFetch({ from, body }: FrameOf<'fetch'>, now: number): void {
    const { log, signer } = this.parts;
    if (body.from >= log.length) return;
    // A successor that is fetching its way to our token is not silent.
    const { watchdog, passing } = this.machine;
    if (passing?.reachedSuccessor === false && from === watchdog?.watched) {
      if (body.from !== this.#fetchedFrom) watchdog.expectAck(now);
      this.#fetchedFrom = body.from;
    }
    const batch = batchFrom(log, body.from);
    const answer = {
      ...batch,
      delivered: log.delivered,
      checksum: log.checksum(body.from),
      vouch: signer.batchSignature(batch),
    };
    this.sender.sendControl({ to: from, kind: 'log', body: answer }, now);
  }

  onLog(frame: FrameOf<'log'>, now: number): void {
    const { self, log, signer, peers, catchUp, timers } = this.parts;
    const batch = catchUp.usablePart(frame);
    if (batch === undefined || !this.merge(frame, batch, now)) return;
    const canAskOthers = log
      .voters()
      .some((voter) => voter !== self && voter !== frame.from && !peers.isAbsent(voter, now));
    const wary = signer.guarded && canAskOthers;
    this.sender.sendControl(catchUp.advance(batch, frame, wary, now), now);
    if (this.machine.state.name === 'proposing') timers.start('noAnswer', now);
    this.machine.loseVoteIfRolledBack(now);
  }

  /** A token that we have had before may still carry the second of two entries for one place. */
  onDuplicate({ body }: FrameOf<'token'>, now: number): void {
    const { log, signer } = this.parts;
    const twin = log.holds(body.after) && findTwin(signer, log, log.newPart(body));
    if (twin) this.onForgery(twin, now);
  }

  onForgery(forgery: Forgery, now: number): void {
    if (this.accuse(forgery, now)) this.parts.output.records.write({ type: 'forgery', forgery }, true);
  }

  /** False if the proof proves nothing, or comes too late. */
  accuse(forgery: Forgery, now: number): boolean {
    const offence = this.machine.ending ? undefined : offenceOf(this.parts.signer, forgery);
    if (offence) this.machine.becomeAccusing(forgery, offence, now);
    return offence !== undefined;
  }

  /** Takes the `wanted` entries of a frame on trial. False if they are unfit, and then a cheat is named where it can be. */
  merge({ from, body }: FrameOf<'token' | 'log'>, wanted: Batch, now: number): boolean {
    const { log, signer, catchUp, ceiling, output } = this.parts;
    const fresh = log.newPart(wanted);
    const last = fresh.entries.at(-1);
    if (last === undefined) return true;
    const fault = findTwin(signer, log, fresh) ?? findFault(signer, fresh, body, from);
    if (fault) {
      output.transport.counters.forged++;
      this.onForgery(fault, now);
      return false;
    }
    // Within a ring the log only grows. Else a liar could make us sign twice for one place.
    const inRing = this.machine.state.name === 'joined' || this.machine.state.name === 'linked';
    if ((inRing && fresh.after.count < log.length) || last.epoch[0] > ceiling.at(now) || !log.merge(fresh))
      return false;
    const warranted =
      !signer.guarded || fresh.entries.every((_, offset) => isRightlyOpened(log, fresh.after.count + offset));
    if (!warranted) catchUp.cancel();
    return warranted;
  }
}
