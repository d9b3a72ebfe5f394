import type { Wish } from '../../../../core/lobby/view.js';
import type { TableView } from '../../../lobby/view.js';
import type { Voice } from '../../../words/voice.js';

/** What each part of the lobby is given. */
export interface PartProps {
  lobby: TableView;
  t: Voice['t'];
  wish(wish: Wish): void;
  /** This page is the host's, and no game is on. */
  chooses: boolean;
}
