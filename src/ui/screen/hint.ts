import { type Random, seededRandom } from '../../core/random.js';
import type { Act, SeatView } from '../../core/table/game.js';
import type { Choice } from '../words/game-words.js';
import { hint, LABELS } from '../words/labels.js';
import type { SeatFeed } from './feed.js';

/** A bot that is asked for hints. */
export type Advise = (view: SeatView, moves: readonly Act[], random: Random) => Act;

/** What `bot` would do with the turn on show, from that turn's view alone. Asking again gives the same answer. */
function advised({ turn }: SeatFeed, bot: Advise | undefined): Choice | undefined {
  const move = turn && JSON.stringify(bot?.(turn.view, turn.moves, seededRandom('hint', turn.turn)));
  return turn?.prompt.choices.find((choice) => JSON.stringify(choice.move) === move);
}

/** The hint in words. It is also left in `feed.hinted`, for a board to mark. */
export function hintFor(feed: SeatFeed, bot: Advise | undefined): string {
  feed.hinted = advised(feed, bot);
  return feed.hinted ? hint(feed.hinted.label, feed.voice) : feed.voice.t(LABELS.noHint);
}
