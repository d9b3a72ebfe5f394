/** All that a screen says over and above the table and its history, and how long each thing stays. */

import type { PeerEvent } from '../../core/peer/events.js';
import type { Summary } from '../words/game-words.js';

export interface Notice {
  /**
   * `trouble`: something is wrong with the ring. `status`: how things stand, such as who has yet to come, or that this
   * seat only watches. Both last for as long as they are true. `news`: something changed the game. `reply`: the answer
   * to what the player just did. Both last for long enough to read, whatever happens meanwhile.
   */
  readonly kind: 'trouble' | 'status' | 'news' | 'reply';
  readonly text: string;
}

/** The game waits this long after a piece of news, so that even a burst of them can be read. */
export const NEWS_HOLD_MS = 800;
const MOST_NEWS = 3;
/** To notice that something has appeared, and then to read it at about 200 words a minute. */
const GLANCE_MS = 3000;
const MS_A_CHARACTER = 50;
const MS_A_ROW = 400;
const LONGEST_SUMMARY_MS = 10_000;

/** How long the game waits on a summary, unless the player goes on. */
export function summaryMs({ rows, notes }: Summary): number {
  return Math.min(
    LONGEST_SUMMARY_MS,
    GLANCE_MS + rows.length * MS_A_ROW + notes.join('').length * (MS_A_CHARACTER / 2),
  );
}

/** A summary as lines that read well aloud. */
export function summaryLines({ title, columns, rows, notes }: Summary): string[] {
  const lines = rows.map(
    ({ name, cells }) => `  ${name}: ${cells.map((cell, at) => `${columns[at]} ${cell}`).join(', ')}.`,
  );
  return [title, ...lines, ...notes];
}

interface Passing {
  readonly text: string;
  readonly until: number;
}

/** One seat's notices, apart from the ring's troubles. It keeps no timer: times are milliseconds on the caller's clock. */
export class Notices {
  /** The sentence that says why, if this seat plays no more. */
  watching: string | undefined;
  #news: Passing[] = [];
  #reply: Passing | undefined;
  /** That the table is less safe than it should be. It comes before any page is open, so it stays until a move. */
  #warning: string | undefined;
  /** Who left in this hand. If that ends the game, it stays to explain the result. */
  #departure: string | undefined;
  #ended = false;

  /** An event is shown, as `text`. `gameNews`: its game calls it news. */
  shown(event: PeerEvent, text: string | undefined, gameNews: boolean, now: number): void {
    if (text !== undefined && (gameNews || isTableNews(event) || event.event === 'delayed')) this.announce(text, now);
    if (event.event === 'shuffle' || event.event === 'turn') this.#departure = undefined;
    if (event.event === 'eliminated' && event.reason !== 'lives') this.#departure = text;
    if (event.event === 'weakened') this.#warning = text;
    if (event.event === 'watching') this.watching = text;
    if (event.event === 'game_over' || event.event === 'cheating') this.#ended = true;
  }

  /** The same news again only stays longer. */
  announce(text: string, now: number): void {
    this.#news = [...this.#news.filter((old) => old.text !== text), passing(text, now)].slice(-MOST_NEWS);
  }

  /** Takes the place of the last reply. */
  reply(text: string | undefined, now: number): void {
    this.#reply = text === undefined ? undefined : passing(text, now);
  }

  playerMoved(): void {
    this.#warning = undefined;
  }

  /** Drops all that would pass by itself. */
  clearPassing(): void {
    this.#news = [];
    this.#reply = undefined;
  }

  /** How things stand, the news from the oldest, and a reply. */
  at(now: number): Notice[] {
    const lasting = [this.#warning, this.#ended ? this.#departure : this.watching];
    const fresh = (notice: Passing | undefined): string | undefined =>
      notice && notice.until > now && !lasting.includes(notice.text) ? notice.text : undefined;
    return [
      ...noticesOf('status', lasting),
      ...noticesOf('news', this.#news.map(fresh)),
      ...noticesOf('reply', [fresh(this.#reply)]),
    ];
  }
}

/** Whatever the game, these change it. */
export function isTableNews({ event }: PeerEvent): boolean {
  return event === 'eliminated' || event === 'returned' || event === 'detour';
}

export function noticesOf(kind: Notice['kind'], texts: readonly (string | undefined)[]): Notice[] {
  return texts.flatMap((text) => (text === undefined ? [] : { kind, text }));
}

function passing(text: string, now: number): Passing {
  return { text, until: now + GLANCE_MS + text.length * MS_A_CHARACTER };
}
