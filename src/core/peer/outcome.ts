/** Why a peer has stopped. */
export type Outcome =
  /** The game ended. */
  | { kind: 'over' }
  /** This seat is out of the game. */
  | { kind: 'out' }
  /** Quit before any game began, or with no ring to tell. The journal still resumes. */
  | { kind: 'withdrawn' }
  /** No ring for twice the grace period, or longer on a slow network. The journal still resumes. */
  | { kind: 'abandoned' }
  | { kind: 'cheating' }
  /** The other nodes have other settings. Nothing was played. */
  | { kind: 'disagreement' }
  /** Everyone is here, but the old game cannot go on: set its journal aside and start a new peer with new secrets. */
  | { kind: 'superseded' };
