import type { Texts } from '../../core/language.js';
import type { LobbyView } from '../../core/lobby/view.js';

/** The lobby's view, and what only this process can add. */
export interface TableView extends LobbyView {
  /** This process is showing a game that has begun and not ended. */
  inGame: boolean;
  /** For a phone: whose machine runs its node. */
  servedBy?: string | undefined;
  code?: string | undefined;
  /** What to give `--at`, where the code alone does not find the table. */
  at?: string | undefined;
  /** Where a friend with only a phone gets a seat. */
  link?: string | undefined;
  /** Advice on the network, and what went wrong with the last game. */
  notices: Texts[];
}
