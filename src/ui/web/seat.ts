import type { Report, SeatControls } from '../../core/peer/events.js';
import type { MakePlayer, Player, TimedReport } from '../../core/peer/player.js';
import type { Reason } from '../../core/reasons.js';
import type { FromPage, Holder } from './messages.js';

/** With no page open for this long, a bot takes its seat back. A reload or a short sleep is well within it. */
export const BOT_RETURNS_MS = 30_000;

export interface Pages {
  show(report: TimedReport): void;
  holderChanged(): void;
}

/** A seat that pages play. With a bot, each turn goes either to it or to them, never to both. */
export class WebSeat implements Player {
  readonly #bot: Player | undefined;
  #botPlays: boolean;
  /** The person handed the seat to the bot, so a page that reconnects does not take it. */
  #autoplay = false;
  #asked: Report | undefined;
  #deserted: NodeJS.Timeout | undefined;

  /** `held`: a person had the seat when it was last played, so the bot does not start with it. */
  constructor(
    private readonly controls: SeatControls,
    private readonly pages: Pages,
    bot?: MakePlayer,
    held = false,
  ) {
    this.#botPlays = bot !== undefined && !held;
    this.#bot = bot?.({
      ...controls,
      move: (turn, move) => this.#move(turn, move),
      // While a person has the seat, what to tell of its cards is for them to say.
      whisper: (text, to) => (this.#botPlays ? controls.whisper(text, to) : undefined),
    });
  }

  get holder(): Holder {
    if (!this.#bot) return 'page';
    return this.#botPlays ? 'bot' : 'borrowed';
  }

  hear(report: Report): void {
    const { event } = report;
    if (event.event === 'turn') {
      this.#asked = report;
      this.#tellHolder(report);
      return;
    }
    if (event.event === 'start' || (event.event === 'turn_over' && this.#isAsked(event.turn))) this.#asked = undefined;
    this.pages.show(report);
    this.#bot?.hear(report);
  }

  /** Whether any page is open. */
  attended(present: boolean): void {
    clearTimeout(this.#deserted);
    if (present) this.#handTo(this.#autoplay);
    else this.#deserted = setTimeout(() => this.#handTo(true), BOT_RETURNS_MS).unref();
  }

  /** Returns why it was refused. */
  obey(message: Exclude<FromPage, { type: 'share' | 'rematch' | 'wish' }>): Reason | undefined {
    switch (message.type) {
      case 'move':
        // A second click, or one that crossed the turn's end, is nobody's fault.
        return this.#isAsked(message.turn) && !this.#botPlays ? this.#move(message.turn, message.move) : undefined;
      case 'say':
        return this.controls.say(message.text);
      case 'whisper':
        return this.controls.whisper(message.text, message.to);
      case 'autoplay':
        this.#autoplay = message.on;
        this.#handTo(message.on);
        return undefined;
      case 'quit':
        this.controls.quit();
        return undefined;
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.#deserted);
    this.#asked = undefined;
    await this.#bot?.close();
  }

  #isAsked(turn: number): boolean {
    return this.#asked?.event.event === 'turn' && this.#asked.event.turn === turn;
  }

  #move(turn: number, move: unknown): Reason | undefined {
    const asked = this.#asked;
    const refusal = this.controls.move(turn, move);
    if (refusal !== undefined) return refusal;
    // The node may have asked the next question already.
    if (this.#asked === asked) this.#asked = undefined;
    this.#withdraw(asked);
    return undefined;
  }

  #handTo(bot: boolean): void {
    if (!this.#bot || bot === this.#botPlays) return;
    this.#withdraw(this.#asked);
    this.#botPlays = bot;
    this.pages.holderChanged();
    if (this.#asked) this.#tellHolder(this.#asked);
  }

  #withdraw(asked: Report | undefined): void {
    if (asked?.event.event !== 'turn') return;
    const { turn, seat } = asked.event;
    this.#tellHolder({ event: { event: 'turn_over', turn, seat }, view: () => undefined });
  }

  #tellHolder(report: Report): void {
    if (this.#botPlays) this.#bot?.hear(report);
    else this.pages.show(report);
  }
}
