import type { Seat } from '../../../core/table/game.js';
import type { Plays, TrickMark } from '../../../ui/words/game-words.js';
import { strength } from '../../shared/rules/cards.js';
import { topMarks } from '../../shared/words/cards.js';
import type { FodinhaView } from '../rules/index.js';
import { trickWinner } from '../rules/scoring.js';

export function trickMarks(plays: Plays, view: FodinhaView): Map<Seat, TrickMark> {
  const marks = topMarks(plays, trickWinner(plays, view, view.rules.ties), (card) => strength(card, view));
  if (view.rules.ties !== 'cancel') return marks;
  for (const { seat, card } of plays) {
    const equals = plays.filter((other) => strength(other.card, view) === strength(card, view));
    if (equals.length > 1) marks.set(seat, 'cancelled');
  }
  return marks;
}
