import type { Report, SeatControls } from '../../../core/peer/events.js';
import type { Reason } from '../../../core/reasons.js';
import type { Act, Seat } from '../../../core/table/game.js';
import type { Advise } from '../../screen/hint.js';
import { type Line, SeatFeed } from '../../screen/index.js';
import type { Wording } from '../../words/game-words.js';
import { isAdvice, isSignal } from '../../words/signals.js';
import { type Language, languageOf, type NamedSeat } from '../../words/voice.js';
import { Backlog } from '../backlog.js';
import type { FromDoor, FromPage, Holder, SentReport, ToPage } from '../messages.js';
import { connect, type Link } from './connection.js';
import { Draft } from './draft.js';
import { PageGuard } from './guard.js';
import { TableState } from './lobby/state.js';
import { prefer, preference } from './preferences.js';

const MOST_LINES = 200;
const COUNTDOWN_MS = 500;

type NumberedLine = Line & { readonly id: number };

/** All that the page knows. It is made afresh from the node's backlog whenever the socket is. */
export class Session {
  link: Link = 'connecting';
  holder: Holder = 'none';
  guest: Holder = 'none';
  /** The node's own seat. At a shared page the view is now this one's, now the guest's. */
  seat: Seat | undefined;
  seats: readonly NamedSeat[] = [];
  /** Another game is on offer. */
  rematch = false;
  lines: NumberedLine[] = [];
  /** How many messages others have sent while this page was open. */
  chats = 0;
  /** Why the seat plays no more. */
  gone: 'left' | 'out' | 'withdrawn' | undefined;
  /** An older node takes some protections from this game. */
  weakened = false;
  feed: SeatFeed;
  /** The table that outlives this game, if there is one. */
  readonly table = new TableState(
    (message) => this.#send(message),
    () => this.redraw(),
  );
  readonly draft = new Draft(() => this.redraw());
  readonly guard = new PageGuard(() => [this.turn, this.feed.summary, this.feed.ending, this.holder, this.rematch]);
  #lang: string | undefined;
  #backlog = new Backlog();
  #version = 0;
  #ticking = false;
  readonly #listeners = new Set<() => void>();
  readonly #send: (message: FromPage | FromDoor) => boolean;

  constructor(
    private readonly catalog: readonly Wording[],
    readonly advise: Advise,
  ) {
    this.feed = this.#newFeed();
    this.#send = connect<ToPage, FromPage | FromDoor>({
      isExpectedBack: () => this.table.farewell?.final === false,
      gaveUp: () => this.table.giveUp(),
      message: (message) => this.#receive(message),
      link: (link) => {
        this.link = link;
        if (link === 'finished') this.feed.giveUpUnsent();
        this.redraw();
      },
    });
    setInterval(() => this.#ticking && this.redraw(), COUNTDOWN_MS);
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly version = (): number => this.#version;

  /** There is a seat to speak for, and a node to hear it. */
  get seated(): boolean {
    return this.link === 'open' && this.holder !== 'none';
  }

  /** Two people play at this page. */
  get shared(): boolean {
    return this.guest === 'page' || this.guest === 'borrowed';
  }

  /** The turn on show, if an answer to it would arrive. */
  get turn(): SeatFeed['turn'] {
    return this.seated ? this.feed.turn : undefined;
  }

  /** Answers the turn on show, unless the press was meant for what was there before. */
  answer(move: Act): void {
    if (this.turn && this.guard.press()) this.feed.answer(this.turn.turn, move);
  }

  /** Ends the present pause. */
  goOn(): void {
    if (this.feed.holding && this.guard.press()) this.feed.skip();
  }

  redraw(): void {
    this.#version++;
    this.#ticking = this.feed.ticking;
    for (const listener of this.#listeners) listener();
  }

  speak(language: Language): void {
    prefer('language', language);
    this.#replay();
  }

  autoplay(on: boolean): void {
    this.#send({ type: 'autoplay', on });
  }

  share(on: boolean): void {
    this.#send({ type: 'share', on });
  }

  playAgain(): void {
    this.#send({ type: 'rematch' });
  }

  #receive(message: ToPage): void {
    switch (message.type) {
      case 'hello':
        this.seats = message.seats ?? [];
        this.holder = message.holder;
        this.guest = message.guest;
        this.rematch = message.rematch;
        this.#lang = message.lang;
        this.table.farewell = undefined;
        this.#backlog = new Backlog();
        for (const sent of message.past) this.#keep(sent);
        this.#replay();
        return;
      case 'report': {
        const { event } = message;
        const report = this.#keep(message);
        // Advice is shown beside its question, and a signal beside its seat, so neither is ever unread.
        if (
          event.event === 'chat' &&
          event.seat !== this.seat &&
          !(event.private && (isAdvice(event.text) || isSignal(event.text)))
        )
          this.chats++;
        if (event.event === 'start') this.#replay();
        else this.feed.hear(report);
        return;
      }
      case 'holder':
        this.holder = message.holder;
        this.guest = message.guest;
        this.redraw();
        return;
      case 'rematch':
        this.rematch = message.open;
        this.redraw();
        return;
      case 'refused':
        this.feed.reply(this.feed.refusal(message.cause));
        return;
      case 'door':
        this.#lang = message.lang;
        this.#replay();
        this.table.receive(message);
        return;
      default:
        this.table.receive(message);
    }
  }

  #keep({ event, view, msLeft, past }: SentReport): Report {
    const report = {
      event,
      past,
      view: () => view,
      dueAt: msLeft === undefined ? undefined : performance.now() + msLeft,
    };
    if (event.event === 'start') {
      this.seats = event.settings.seats;
      this.gone = undefined;
      this.weakened = false;
    }
    if (event.event === 'weakened') this.weakened = true;
    this.seat = view?.seat ?? this.seat;
    if (event.event === 'eliminated' && event.seat === view?.seat) this.gone ??= 'out';
    if (event.event === 'withdrawn') this.gone = 'withdrawn';
    this.#backlog.hear(report, performance.now());
    return report;
  }

  #replay(): void {
    this.lines = [];
    this.feed = this.#newFeed();
    for (const report of this.#backlog.replay(performance.now())) this.feed.hear({ ...report, past: true });
    this.redraw();
  }

  #newFeed(): SeatFeed {
    // A feed that was replaced may still be working through its queue, and must not be heard.
    const send = (message: FromPage): Reason | undefined =>
      feed === this.feed && this.#send(message) ? undefined : { code: 'page_offline' };
    const controls: SeatControls = {
      move: (turn, move) => send({ type: 'move', turn, move }),
      say: (text) => send({ type: 'say', text }),
      whisper: (text, to) => send({ type: 'whisper', text, to }),
      quit: () => {
        if (send({ type: 'quit' }) === undefined) this.gone = 'left';
      },
    };
    const feed: SeatFeed = new SeatFeed(controls, {
      catalog: this.catalog,
      language: languageOf(preference('language') ?? this.#lang ?? navigator.language),
      seats: this.seats,
      drawn: true,
      onLine: (line) => {
        if (feed === this.feed) this.lines = [...this.lines.slice(1 - MOST_LINES), { ...line, id: ++this.#version }];
      },
      onChange: () => this.redraw(),
    });
    return feed;
  }
}
