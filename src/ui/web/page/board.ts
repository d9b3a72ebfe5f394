import type { ReactNode } from 'react';
import type { SeatView } from '../../../core/table/game.js';
import type { Lesson } from '../../words/game-words.js';
import type { Texts, Voice } from '../../words/voice.js';
import type { Session } from './session.js';

declare module 'react' {
  interface CSSProperties {
    [variable: `--${string}`]: string | number;
  }
}

/** A game's part of the page. */
export interface WebBoard<View extends SeatView = SeatView> {
  /** Its own keys, for the rules dialog. */
  readonly keys: Texts;
  /** The examples of a lesson in its guide, as the items of a list. */
  illustrate?(lesson: Lesson, voice: Voice): ReactNode;
  draw(view: View, session: Session): ReactNode;
}
