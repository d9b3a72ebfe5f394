import type { ReactNode } from 'react';
import type { Lesson } from '../../../words/game-words.js';
import { TRICK_MARKS } from '../../../words/labels.js';
import type { Voice } from '../../../words/voice.js';
import { Card } from './card.js';
import { cardName } from './felt.js';

/** The cards that a lesson of the guide takes as its example. */
export function lessonCards({ cards = [] }: Lesson, voice: Voice): ReactNode {
  return cards.map(({ face, caption, mark }) => (
    <li key={face.card} data-mark={mark}>
      <div role="img" aria-label={cardName(face, voice)}>
        <Card face={face} />
      </div>
      {/* A card bears its own nickname. */}
      {mark ? voice.t(TRICK_MARKS[mark]) : caption !== face.nickname && caption}
    </li>
  ));
}
