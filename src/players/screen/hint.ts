import type { Bot } from '../../bots/bot.js';
import type { Move, View } from '../../games/index.js';
import { seededRandom } from '../../games/random.js';
import { hint, LABELS } from '../words/labels.js';
import type { SeatFeed } from './feed.js';

/** What `bot` would do with the turn on show, from that turn's view alone. Asking again gives the same answer. */
export function hintFor({ turn, voice }: SeatFeed, bot: Bot<View, Move> | undefined): string {
  const advised = turn && JSON.stringify(bot?.(turn.view, turn.moves, seededRandom('hint', turn.turn)));
  const choice = turn?.prompt.choices.find(({ move }) => JSON.stringify(move) === advised);
  return choice ? hint(choice.label, voice) : voice.t(LABELS.noHint);
}
