/** The decisions of a view change, as pure functions: when to give a ring up, whom to propose, and whom to remove. */
import type { Log } from '../log/log.js';
import type { RingView } from '../token/token-passing.js';
import { compareEpochs, type Epoch, type NodeId, type Promised } from '../wire/entry.js';
import type { FrameOf } from '../wire/frames.js';
import type { PeerStatus } from './peer-table.js';
import { type Candidate, isQuorum } from './quorum.js';

/** A returning node catches up from outside until it is this close, so that its first lap is quick. */
const ADMISSION_LAG = 64;

/** Why a ring is given up. `failure`: something broke. `change`: someone comes or goes. */
export type Cause = 'failure' | 'change';

/** Whether another node's status ends our ring, and why. `linked`: the ring has finished its first lap. */
export function causeToRelink(status: FrameOf<'status'>, view: RingView, linked: boolean, log: Log): Cause | undefined {
  const { from, epoch, body } = status;
  const { self, members } = view;
  const seeking = body.state === 'seeking';
  if (removedMembers(view, log).length > 0) return 'change';
  if (compareEpochs(body.delivered.epoch, view.epoch) > 0) {
    // There is a newer ring without us, which is no failure if we hold our own removal.
    return log.voters(log.length).includes(self) ? 'failure' : 'change';
  }
  if (members.includes(from)) {
    const ahead = compareEpochs(epoch, view.epoch);
    if (ahead < 0 || (ahead === 0 && !seeking && !body.sitsOut)) return undefined;
    // A member that has heard an outsider has left the ring to let it in.
    return body.hears.some((node) => !members.includes(node)) ? 'change' : 'failure';
  }
  const returning = seeking && body.hears.includes(self) && log.voters().includes(from);
  return linked && returning && body.delivered.count + ADMISSION_LAG >= log.delivered ? 'change' : undefined;
}

/** The members whose removal has been delivered. A ring with one is over. */
export function removedMembers({ members }: RingView, log: Log): NodeId[] {
  const voters = log.voters();
  return members.filter((member) => !voters.includes(member));
}

/** Of the log's voters now, and also after each removal that is still on its way. */
export function isQuorumOf(log: Log, candidates: readonly Candidate[]): boolean {
  return log.electorates().every((voters) => isQuorum(candidates, voters));
}

/**
 * Whether these promises allow a ring on the log's first `count` entries. They must be a quorum of its voters, and it
 * must hold each promised log of its own last epoch. A log of an older epoch has lost to it, as in Raft.
 */
export function isWarranted(
  log: Log,
  count: number,
  members: readonly NodeId[],
  promises: readonly Promised[],
): boolean {
  const { epoch } = log.position(count);
  const extendsAll = promises.every((promise) => compareEpochs(promise.log.epoch, epoch) < 0 || log.holds(promise.log));
  return extendsAll && isQuorum(candidatesOf(members, promises), log.voters(count));
}

/** If the entry at `index` opens an epoch: whether the promises that it quotes allow that. */
export function isRightlyOpened(log: Log, index: number): boolean {
  const entry = log.entries[index];
  if (entry?.kind !== 'ring' || compareEpochs(entry.epoch, log.position(index).epoch) === 0) return true;
  return isWarranted(log, index, entry.body, entry.promises ?? []);
}

export function candidatesOf(members: readonly NodeId[], promises: readonly Promised[]): Candidate[] {
  return members.map((id, place) => ({ id, vote: promises[place]?.vote ?? false }));
}

type Seeker = Pick<PeerStatus, 'id' | 'incarnation' | 'promised' | 'unreached'>;

/** The seeker with the lowest id proposes. If its own frames have lately failed to arrive, it lets the next one try. */
export function chooseProposer(seekers: readonly Seeker[]): NodeId | undefined {
  const [lowest, ...rest] = seekers.toSorted((a, b) => a.id - b.id);
  return ((lowest?.unreached?.length && rest.find(({ unreached }) => unreached?.length === 0)) || lowest)?.id;
}

/**
 * The ring to propose: all the seekers, under an epoch above all of theirs. They stand in the voters' order, unless that
 * needs a broken link. The reverse order gives both of its ends other neighbours, which shows if either is sick.
 * An epoch above the `ceiling` is a lie, and is passed over.
 */
export function nextRing(
  self: NodeId,
  seekers: readonly Seeker[],
  voters: readonly NodeId[],
  ceiling: number,
): { epoch: Epoch; offer: FrameOf<'propose'>['body'] } {
  const forward = voters.flatMap((voter) => seekers.filter(({ id }) => id === voter));
  const isWhole = (ring: Seeker[]): boolean =>
    ring.every(({ id }, place) => !ring.at(place - 1)?.unreached?.includes(id));
  const members = [forward, forward.toReversed()].find(isWhole) ?? forward;
  const counters = members.flatMap(({ id, promised: [counter] }) => (counter < ceiling || id === self ? counter : []));
  return {
    epoch: [Math.max(...counters) + 1, self],
    offer: { members: members.map(({ id }) => id), lives: members.map(({ incarnation }) => incarnation) },
  };
}

/**
 * The unwanted voter to remove now, if the ring keeps its majority without it. As in Raft, they go one at a time, so
 * that the majorities before and after a removal overlap.
 */
export function nextRemoval(
  unwanted: ReadonlySet<NodeId>,
  { members }: RingView,
  log: Log,
  fewest: number,
): NodeId | undefined {
  if (unwanted.size === 0) return undefined;
  const [voters = [], ...undelivered] = log.electorates();
  if (undelivered.length > 0 || voters.length <= fewest) return undefined;
  const present = members.map((id) => ({ id, vote: true }));
  const without = (node: NodeId): NodeId[] => voters.filter((id) => id !== node);
  return voters.find((node) => unwanted.has(node) && isQuorum(present, without(node)));
}
