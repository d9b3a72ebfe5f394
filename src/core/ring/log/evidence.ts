/** What signatures prove against a node, to anyone and with no ring. */
import { compareEpochs, comparePositions, type Entry, type LogPosition, type NodeId } from '../wire/entry.js';
import type { Batch, Forgery } from '../wire/frames.js';
import type { EntrySigner } from './entry-signer.js';
import type { Log } from './log.js';

/** It passed on an entry that its sender never signed; signed two entries for one place; or opened a ring that was not promised. */
export type Offence = 'forged_entry' | 'equivocation' | 'false_ring';

/** What a proof shows the node `by` to have done, if anything. */
export function offenceOf(signer: EntrySigner, proof: Forgery): Offence | undefined {
  const { after, entries, by, twin } = proof;
  const [first] = entries;
  if (first === undefined) return undefined;
  // Where nothing is signed, every entry passes for genuine, and so nothing is proved.
  const signedByIt = (entry: Entry): boolean => signer.signs && entry.from === by && signer.isGenuine(after, entry);
  if (twin) {
    const samePlace = entries.length === 1 && compareEpochs(first.epoch, twin.epoch) === 0;
    const differ = signer.entryText(after, first) !== signer.entryText(after, twin);
    return samePlace && differ && signedByIt(first) && signedByIt(twin) ? 'equivocation' : undefined;
  }
  if (signer.guarded && signedByIt(first) && !mayFollow(signer, after, first)) return 'false_ring';
  const forged = [...signer.walk(proof)].some(([before, entry]) => !signer.isGenuine(before, entry));
  return forged && signer.hasCarried(by, proof) ? 'forged_entry' : undefined;
}

/** A proof that the first entry of a batch's new part is the second that its sender has signed for that place. */
export function findTwin(signer: EntrySigner, log: Log, { after, entries: [entry] }: Batch): Forgery | undefined {
  const twin = log.entries[after.count];
  const proof = entry && twin && { after, entries: [entry], twin, by: entry.from };
  return proof && offenceOf(signer, proof) ? proof : undefined;
}

/** If the new part of a batch is unfit for any log: what may prove that. `carrier` sent the batch. */
export function findFault(signer: EntrySigner, fresh: Batch, batch: Batch, carrier: NodeId): Forgery | undefined {
  for (const [before, entry] of signer.walk(fresh)) {
    if (!signer.isGenuine(before, entry))
      return { after: batch.after, entries: batch.entries, vouch: batch.vouch, by: carrier };
    if (!mayFollow(signer, before, entry)) return { after: before, entries: [entry], by: entry.from };
  }
  return undefined;
}

/** Only its proposer opens a new epoch, with the ring that each member promised, on a log that none of theirs was beyond. */
export function mayFollow(signer: EntrySigner, before: LogPosition, entry: Entry): boolean {
  const newer = compareEpochs(entry.epoch, before.epoch);
  if (newer === 0) return true;
  if (newer < 0 || entry.kind !== 'ring' || entry.from !== entry.epoch[1]) return false;
  if (!signer.guarded) return true;
  if (entry.body.length < signer.fewestMembers || entry.promises?.length !== entry.body.length) return false;
  return entry.body.every((member, place) => {
    const promise = entry.promises?.[place];
    return (
      promise &&
      comparePositions(promise.log, before) <= 0 &&
      signer.hasPromised(member, entry.epoch, entry.body, promise)
    );
  });
}
