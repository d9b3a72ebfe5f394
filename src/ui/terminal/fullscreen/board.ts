import type { ReactNode } from 'react';
import type { Act, SeatView } from '../../../core/table/game.js';
import type { HotSeat, SeatFeed } from '../../screen/index.js';
import type { Lesson } from '../../words/game-words.js';
import type { Texts } from '../../words/voice.js';
import type { Chooser } from './chooser.js';
import type { KeyName, Point } from './input.js';
import type { Size } from './layout.js';

export type KeyHelp = readonly [keys: string, does: Texts];

/** A move, or why it is refused. */
export type Answer = Act | string | undefined;

/** One view's part of the screen, and what keys and clicks do there. No move is made unless the seat is `ready`. */
export interface Board {
  /** Its height, if that is fixed. The rules and the history are shown in the same space. */
  readonly rows?: number;
  /** What its marks mean, for the guide. */
  readonly marks: Texts;
  readonly keys: readonly KeyHelp[];
  draw(size: Size): ReactNode;
  /** The cards or pieces that a lesson speaks of. */
  illustrate?(lesson: Lesson): ReactNode;
  press(key: KeyName, ready: boolean): Answer;
  /** `point` counts from the board's own corner. The mouse is taken only for a board that has this. */
  click?(point: Point, ready: boolean): Answer;
}

export interface BoardProps<View extends SeatView = SeatView> {
  readonly view: View;
  readonly feed: SeatFeed;
  readonly keyboard: HotSeat;
  /** The cursor over the choices, while a turn is on show. */
  readonly chooser: Chooser | undefined;
}

/** A game's part of the full screen. One is made for each screen, so it may remember from one view to the next. */
export interface TerminalBoard<View extends SeatView = SeatView> {
  show(props: BoardProps<View>): Board;
}

export interface LoadedBoard {
  readonly kind: string;
  readonly board: TerminalBoard;
}
