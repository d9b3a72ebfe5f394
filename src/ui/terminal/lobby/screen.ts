import type { Texts } from '../../../core/language.js';
import type { Wish } from '../../../core/lobby/view.js';
import type { TableView } from '../../lobby/index.js';

/** Returns why the wish was refused. */
export type Grant = (wish: Wish) => Texts | undefined;

/** It has the terminal until it is closed. */
export interface LobbyScreen {
  show(view: TableView): void;
  close(): void;
}

export type OpenLobby = (grant: Grant) => LobbyScreen;
