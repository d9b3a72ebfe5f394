import type { MakePlayer } from '../../players/player.js';

/** An outside program in a node's seat. */
export interface Gateway {
  readonly player: MakePlayer;
  /** Lets go of its sockets, once the node has stopped. */
  release(): Promise<void>;
}
