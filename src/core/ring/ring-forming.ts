import assert from 'node:assert';
import type { LocalHealth } from './membership/local-health.js';
import type { PeerStatus } from './membership/peer-table.js';
import { isQuorum } from './membership/quorum.js';
import { candidatesOf, chooseProposer, isQuorumOf, isWarranted, nextRing } from './membership/view-change.js';
import type { Sender } from './sender.js';
import type { State } from './state.js';
import type { Parts, StateMachine } from './state-machine.js';
import { compareEpochs, type NodeId } from './wire/entry.js';
import type { FrameOf } from './wire/frames.js';

/** Each step is a line in the journal. */
const CLIMB_STEP = 500;

/** The steps of a relink, from seeking to a new token: whether to take part, proposing, promising, and choosing the log. */
export class RingForming {
  /** The last proposal, if it left out a voter that we could not yet call absent. */
  #doubted: { frame: FrameOf<'propose'>; at: number } | undefined;

  constructor(
    private readonly parts: Parts,
    private readonly machine: StateMachine,
    private readonly sender: Sender,
    private readonly health: LocalHealth,
  ) {}

  /** After any input. */
  advance(now: number): void {
    const { machine } = this;
    this.sitOutIfSick(now);
    if (machine.state.name === 'seeking') this.#proposeIfGathered(machine.state, now);
    if (machine.state.name === 'proposing') this.#createTokenIfPromised(machine.state, now);
  }

  onPropose(frame: FrameOf<'propose'>, now: number): void {
    const { from, epoch, body } = frame;
    const { machine } = this;
    const { self, incarnation, signer, ceiling } = this.parts;
    // A proposal made to an earlier incarnation may be one that this node promised and then forgot.
    const meantForUs = body.lives[body.members.indexOf(self)] === incarnation;
    const believable = epoch[1] === from && body.members.includes(from) && epoch[0] <= ceiling.at(now);
    if (!meantForUs || !believable || machine.candidate.length === 0) return;
    if (compareEpochs(epoch, machine.promised) > 0) {
      // Where nothing is signed, the proposer is trusted to have asked.
      const leftOut = signer.signs ? this.#leftOut(body.members, now) : [];
      this.#doubted = leftOut.length > 0 ? { frame, at: now } : undefined;
      for (const voter of leftOut) this.sender.sendStatus(voter, true, now);
      if (leftOut.length === 0) machine.becomePromised(epoch, body.members, now);
    }
    // If the same proposal comes again, our answer was lost.
    if (machine.state.name === 'promised' && compareEpochs(epoch, machine.promised) === 0) {
      this.sender.sendControl({ to: from, kind: 'promise', body: machine.state.promise }, now);
    }
  }

  /** A node has turned out to be gone, so a proposal without it need not wait to be repeated. */
  reconsider(now: number): void {
    const doubted = this.#doubted;
    if (doubted === undefined || now > doubted.at + this.parts.timers.ms('propose')) return;
    if (this.#leftOut(doubted.frame.body.members, now).length === 0) this.onPropose(doubted.frame, now);
  }

  /** In a stall. A liar may have led another voter above our ceiling, and a restart must not lose our way up to it. */
  climb(now: number): void {
    const { log, peers, ceiling } = this.parts;
    const floor = ceiling.floorAt(now);
    if (this.machine.state.name !== 'seeking' || floor < this.machine.promised[0] + CLIMB_STEP) return;
    if (peers.candidates(log.voters(), now).some(({ promised }) => promised[0] > ceiling.at(now)))
      this.machine.raisePromise(floor);
  }

  /** Being off the ring can cost a seat, so a node checks for itself that whoever is not listed is absent. */
  #leftOut(members: readonly NodeId[], now: number): NodeId[] {
    const { log, peers } = this.parts;
    return log.voters().filter((voter) => !members.includes(voter) && !peers.isAbsent(voter, now));
  }

  sitOutIfSick(now: number): void {
    const { log, detours } = this.parts;
    const { name } = this.machine.state;
    if (name !== 'seeking' && name !== 'sittingOut') return;
    const sickness = this.health.sickness(detours.unreached(now), log.voters(), now);
    if (sickness && name === 'seeking') this.machine.becomeSittingOut(sickness);
    if (!sickness && name === 'sittingOut') this.machine.becomeSeeking('change', now);
  }

  /** One seeker proposes: once nobody else is expected, or a quorum has waited a while for the rest. */
  #proposeIfGathered(state: State & { name: 'seeking' }, now: number): void {
    const { self, log, signer, peers, detours, ceiling, timers } = this.parts;
    const { vote } = this.machine;
    // Beside an older node, the log may end in a ring that this node never promised.
    const promised = compareEpochs(log.end.epoch, this.machine.promised) > 0 ? log.end.epoch : this.machine.promised;
    const voters = log.voters();
    const own = { id: self, incarnation: this.parts.incarnation, promised, vote, unreached: detours.unreached(now) };
    // What a node said before this search may be left over from the last one.
    const isSeeking = (peer: PeerStatus): boolean => peer.state === 'seeking' && peer.heardAt >= state.since;
    const seekers = [own, ...peers.reachable(voters, now).filter(isSeeking)];
    state.quorumSince = isQuorum(seekers, voters) ? Math.min(state.quorumSince, now) : Infinity;
    const expected = voters.filter((voter) => !seekers.some(({ id }) => id === voter) && !peers.isRefusing(voter));
    const gathered = now >= state.quorumSince + (expected.length > 0 ? timers.ms('gather') : 0);
    if (!gathered || seekers.length < signer.fewestMembers || chooseProposer(seekers) !== self) return;
    const { epoch, offer } = nextRing(self, seekers, voters, ceiling.at(now));
    if (this.#leftOut(offer.members, now).length > 0) return;
    this.machine.becomeProposing(epoch, offer, now);
    this.sendProposal('propose', now);
  }

  sendProposal(wait: 'propose' | 'repeat', now: number): void {
    const { state } = this.machine;
    const { timers, output } = this.parts;
    assert(state.name === 'proposing', 'only a proposer proposes');
    for (const request of state.proposal.requests) this.sender.sendControl(request, now);
    for (const member of wait === 'repeat' ? state.proposal.awaited : []) {
      this.sender.sendStatus(member, true, now);
      output.transport.knock(member);
    }
    timers.start('propose', now, timers.ms(wait));
  }

  /** Only the best log says who the voters are, so the quorum is counted once we hold it. */
  #createTokenIfPromised({ passing, proposal }: State & { name: 'proposing' }, now: number): void {
    const { log, catchUp, timers } = this.parts;
    const { best, promises } = proposal;
    if (best === undefined) return;
    const [source, { log: chosen }] = best;
    const { epoch, members } = passing.view;
    if (timers.isRunning('propose')) timers.start('noAnswer', now);
    timers.stop('propose');
    if (!log.holds(chosen)) {
      this.sender.sendControl(catchUp.fetchChosen(source, chosen, epoch, now), now);
    } else if (isQuorumOf(log, candidatesOf(members, promises)) && isWarranted(log, log.length, members, promises)) {
      log.keep();
      passing.create(promises);
      this.machine.becomeJoined(passing);
      this.machine.watchdog?.rest();
    }
  }
}
