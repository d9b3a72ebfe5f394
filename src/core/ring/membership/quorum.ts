import type { NodeId } from '../wire/entry.js';

/** A node that could join a ring, and whether its journal entitles it to a vote. */
export interface Candidate {
  id: NodeId;
  vote: boolean;
}

/**
 * A majority quorum. Any two rings that pass it share a node that remembers, so the later one learns all that the
 * earlier delivered. With every voter present there can be no second ring, so that needs no votes.
 */
export function isQuorum(candidates: readonly Candidate[], voters: readonly NodeId[]): boolean {
  const present = candidates.filter(({ id }) => voters.includes(id));
  return present.length === voters.length || present.filter(({ vote }) => vote).length * 2 > voters.length;
}
