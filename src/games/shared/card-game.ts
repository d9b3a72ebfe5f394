/** The part of a manifest that every game of tricks has alike: the card tables, and the telling of cards and tricks. */

import type { Act } from '../../core/table/game.js';
import { cardsText } from '../../ui/plain/cards.js';
import type { CardView } from '../../ui/screen/index.js';
import type { CardWords } from '../../ui/words/game-words.js';
import type { Voice } from '../../ui/words/voice.js';
import type { Manifest } from './manifest.js';
import { narrateHand } from './words/cards.js';

export const TRICK_EVENTS = {
  play: { holdMs: 200, headline: true, trick: 'grows' },
  round_won: { holdMs: 1400, headline: true, trick: 'ends' },
  // A game's summary of the hand holds one of these two.
  end_play: {},
  // It comes with the next hand's empty table, so the old one stays while it is read.
  update_hp: { headline: true, keepsViewOf: 'end_play' },
} as const;

export function cardGame<View extends CardView, Move extends Act>(
  words: (view: View, voice: Voice) => CardWords<Move>,
): Pick<Manifest<View, Move>, 'words' | 'narrateHand' | 'text' | 'terminal' | 'web'> {
  return {
    words,
    narrateHand: (view, voice) => narrateHand(words(view, voice).hand(view.seat), voice),
    text: (view, voice, covered) => cardsText(view, words(view, voice), voice, covered),
    async terminal() {
      const { cardBoard } = await import('../../ui/terminal/cards/board.js');
      return { show: (props) => cardBoard({ ...props, words: words(props.view, props.feed.voice) }) };
    },
    web: async () => (await import('../../ui/web/page/cards/table.js')).cardBoard(words),
  };
}
