import type { Offence } from './log/evidence.js';
import type { ForgeryBroadcast } from './log/forgery-broadcast.js';
import type { GracefulLeave } from './membership/graceful-leave.js';
import type { Proposal } from './membership/proposal.js';
import type { Watchdog } from './membership/watchdog.js';
import type { TokenPassing } from './token/token-passing.js';
import type { Promised } from './wire/entry.js';
import type { FrameOf, Status } from './wire/frames.js';

/** Where a node stands. Each state holds only what means something in it. docs/protocol.md draws them. */
export type State =
  /** In no ring, and asking who is there. `quorumSince`: since when enough others have been seeking too. */
  | { name: 'seeking'; since: number; quorumSince: number }
  /** It has found itself sick, and only copies the log until it is better or the others need it. */
  | { name: 'sittingOut' }
  /** It has proposed a ring, and collects the members' promises. */
  | { name: 'proposing'; passing: TokenPassing; proposal: Proposal }
  /** It has promised a ring, and waits for its token. `early`: a token that came before the entries that it follows. */
  | { name: 'promised'; passing: TokenPassing; watchdog: Watchdog; promise: Promised; early?: FrameOf<'token'> }
  /** It has had the new ring's token, whose first lap may still fail. */
  | { name: 'joined'; passing: TokenPassing; watchdog: Watchdog }
  /** Every member holds the new ring's first entry. This is where a game is played. */
  | { name: 'linked'; passing: TokenPassing; watchdog: Watchdog }
  /** It only copies the log: it was removed (`out`), or never had a place in this game (`stranger`). */
  | { name: 'watching'; as: 'out' | 'stranger' }
  /** About to exit, once the others know what it knows. */
  | { name: 'leaving'; leave: GracefulLeave }
  /** It holds the proof of a forgery, and does nothing but spread it. */
  | { name: 'accusing'; broadcast: ForgeryBroadcast; offence: Offence };

export type StateName = State['name'];

const WAYS_OUT = ['watching', 'leaving', 'accusing'] as const;

/** The states that may follow each one. `StateMachine` asserts it at every transition. */
export const TRANSITIONS: Record<StateName, readonly StateName[]> = {
  seeking: ['proposing', 'promised', 'sittingOut', ...WAYS_OUT],
  sittingOut: ['seeking', ...WAYS_OUT],
  proposing: ['joined', 'seeking', 'promised', ...WAYS_OUT],
  promised: ['joined', 'seeking', 'promised', ...WAYS_OUT],
  joined: ['linked', 'seeking', 'promised', ...WAYS_OUT],
  linked: ['seeking', 'promised', ...WAYS_OUT],
  watching: ['leaving', 'accusing'],
  leaving: [],
  accusing: [],
};

/** The state as a `status` frame gives it, which tells the others only what they need. */
export function stateOnWire(state: State): Status['state'] {
  switch (state.name) {
    // Nobody proposes, or lets in, a node that is `forming`.
    case 'sittingOut':
    case 'proposing':
    case 'promised':
    case 'joined':
      return 'forming';
    case 'watching':
      return state.as;
    case 'accusing':
      return 'leaving';
    default:
      return state.name;
  }
}
