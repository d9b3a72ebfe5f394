import type { NodeId } from './entry.js';

/** A node that could join a ring, and whether its journal entitles it to a vote. */
export interface Candidate {
  id: NodeId;
  vote: boolean;
}

/**
 * Any two rings that pass this share a node that remembers, so the later one learns all that the earlier delivered.
 * With every voter present there can be no second ring, and lost votes do not matter.
 */
export function isQuorum(candidates: readonly Candidate[], voters: readonly NodeId[]): boolean {
  const present = candidates.filter(({ id }) => voters.includes(id));
  return present.length === voters.length || present.filter(({ vote }) => vote).length * 2 > voters.length;
}
