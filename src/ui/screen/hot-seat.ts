import type { SeatFeed } from './feed.js';

/** The seats that share one screen. With more than one, cards are shown only to a player who has asked for them. */
export class HotSeat {
  readonly feeds: SeatFeed[] = [];
  #holder: SeatFeed | undefined;
  #uncovered: SeatFeed['turn'];

  get shared(): boolean {
    return this.feeds.length > 1;
  }

  /** The seat on screen: it changes only when another has a turn and this one has none. */
  get active(): SeatFeed | undefined {
    if (!this.#holder?.turn) this.#holder = this.feeds.find((feed) => feed.turn) ?? this.#holder ?? this.feeds[0];
    return this.#holder;
  }

  /** Nothing secret may be shown now. */
  get covered(): boolean {
    const feed = this.active;
    if (!this.shared || !feed?.hasSecrets) return false;
    return feed.turn === undefined || feed.turn !== this.#uncovered;
  }

  /** Shows the active seat its cards, for this turn only. */
  uncover(): void {
    this.#uncovered = this.active?.turn;
  }

  quit(): void {
    for (const feed of this.feeds) feed.controls.quit();
  }
}
