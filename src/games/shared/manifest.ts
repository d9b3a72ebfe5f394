/**
 * What several games share: pieces of rules, of bots and of words, and here the form of a manifest, which is all that
 * the rest of the program knows of a game. docs/adding-a-game.md builds one.
 */

import type { Signal, Whisper } from '../../bots/bot.js';
import type { Random } from '../../core/random.js';
import type { Elimination } from '../../core/table/events.js';
import type { Act, Game, Happening, SeatView } from '../../core/table/game.js';
import type { TerminalBoard } from '../../ui/terminal/fullscreen/board.js';
import type { WebBoard } from '../../ui/web/page/board.js';
import type { Wording } from '../../ui/words/game-words.js';

/** The events that a game puts into words itself. The screens do that for `eliminated`. */
export type Narrated<Event> = Exclude<Event, { event: 'eliminated' }>;

/**
 * One family of games: those whose views have the same `kind`. Its functions are methods, whose parameters TypeScript
 * compares loosely, so that manifests of different types fit in one list. A view's `kind` picks the right one.
 */
export interface Manifest<View extends SeatView = SeatView, Move extends Act = Act, Event extends Happening = Happening>
  extends Wording<View, Move, Event> {
  /** The rules, under each name that `--game` takes. */
  readonly games: readonly Game<unknown, Move, View, Event | Elimination>[];
  /** For the lobby, by each house rule's key: a name to type, with no space, and what it means. Default: its schema's. */
  readonly rulesInPortuguese?: Readonly<Record<string, { name: string; about: string }>>;
  /** The rules' values that are English words. */
  readonly valuesInPortuguese?: Readonly<Record<string, string>>;
  /** The bot that decides at once. It also gives hints, and stands in for a seat that was left. */
  heuristic(view: View, moves: readonly Move[], random: Random, whispers?: readonly Whisper<View>[]): Move;
  /** Makes the strongest bot for one seat, whose earlier views it may remember. Default: `heuristic`. */
  search?(): Manifest<View, Move>['heuristic'];
  /**
   * The moves that the bots choose from: those that are not plainly worse than another, and that do as a partner asks.
   * Never empty. Default: all of them.
   */
  sensible?(view: View, moves: readonly Move[], whispers?: readonly Whisper<View>[]): readonly Move[];
  /** What a bot tells its partners of its cards, once it can read them. */
  signal?(view: View): Signal | undefined;
  /** The boards bring in React, which a bot's node must not load, so they are imported only when they are drawn. */
  terminal(): Promise<TerminalBoard<View>>;
  web(): Promise<WebBoard<View>>;
}
