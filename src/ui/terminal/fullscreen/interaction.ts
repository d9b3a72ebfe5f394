import { MAX_CHAT_LENGTH } from '../../../core/peer/events.js';
import type { ConsoleOptions } from '../../screen/console.js';
import { hintFor } from '../../screen/hint.js';
import type { HotSeat, SeatFeed } from '../../screen/index.js';
import { entryFor } from '../../words/index.js';
import { LABELS } from '../../words/labels.js';
import type { Answer, Board, LoadedBoard } from './board.js';
import { Chooser } from './chooser.js';
import type { KeyName, Point } from './input.js';
import { Typist } from './typist.js';
import { SCREEN_WORDS } from './words.js';

const MOST_WARNINGS = 3;
/** A game may end unforeseen, while the keys of its next move are being pressed. On the board, R is one of them. */
export const RESULT_GLANCE_MS = 1000;

type Chat = { kind: 'chat'; audience: 'all' | 'partners'; text: string };
type Overlay = { kind: 'guide' | 'history'; scroll: number } | { kind: 'signals' | 'leave' } | Chat;

interface Actions extends Pick<ConsoleOptions, 'advise'> {
  /** Leave the game, or the table once it is over. */
  leave(): void;
  rematch: (() => void) | undefined;
  /** From the result to the lobby, where one follows. */
  goOn?: (() => void) | undefined;
}

/** What the keys do, and what they have opened or selected. */
export class Interaction {
  overlay: Overlay | undefined;
  /** The lesson at which the guide opens. The rules come after the last. */
  guidePage = 0;
  /** The latest lines that were kept off the screen from standard error. */
  warnings: readonly string[] = [];
  #knowsTheWay = false;
  #chooser: Chooser | undefined;

  constructor(
    readonly keyboard: HotSeat,
    private readonly boards: readonly LoadedBoard[],
    readonly actions: Actions,
    private readonly typist = new Typist(),
  ) {
    const text = typist.resume();
    if (text !== undefined) this.overlay = { kind: 'chat', audience: 'all', text };
  }

  /** Undefined unless a turn is on show, with its cards. */
  get chooser(): Chooser | undefined {
    const prompt = this.keyboard.covered ? undefined : this.keyboard.active?.turn?.prompt;
    if (prompt !== this.#chooser?.prompt) this.#chooser = prompt && new Chooser(prompt);
    return this.#chooser;
  }

  /** Undefined until the game is known. */
  get board(): Board | undefined {
    const { keyboard, chooser } = this;
    const feed = keyboard.active;
    return feed?.view && entryFor(this.boards, feed.view).board.show({ view: feed.view, feed, keyboard, chooser });
  }

  /** A board that can be clicked is in play, with nothing laid over it. */
  get takesClicks(): boolean {
    return !this.overlay && this.keyboard.active?.ending === undefined && this.board?.click !== undefined;
  }

  /** The player has yet to move or to open the guide. */
  get offersGuide(): boolean {
    const feed = this.keyboard.active;
    return !this.#knowsTheWay && feed?.words?.guide !== undefined && feed.ending === undefined;
  }

  /** Everyone at this keyboard is out, and the game has run on. */
  get maySkipToResult(): boolean {
    const { feeds, active } = this.keyboard;
    return active?.maySkipToResult === true && feeds.every(({ watching }) => watching !== undefined);
  }

  /** The present state has just been painted. */
  painted(now: number): void {
    const atResult = this.keyboard.active?.ending !== undefined && !this.overlay;
    this.typist.guard.painted(this.#subject, atResult ? now + RESULT_GLANCE_MS : now);
  }

  press(pressed: KeyName, now: number): void {
    const feed = this.keyboard.active;
    const key = pressed.toLowerCase();
    feed?.reply(undefined);
    if (feed && this.overlay?.kind === 'chat') this.#type(pressed, this.overlay, feed, now);
    else if (!feed || key === 'ctrl-c') this.actions.leave();
    else if (this.overlay) this.#pressOver(key, this.overlay, feed, now);
    else if (!this.#command(key, feed, now)) this.#play(key, feed, now);
  }

  /** `point` counts from the board's corner. */
  click(point: Point, now: number): void {
    const feed = this.keyboard.active;
    if (feed && this.takesClicks) this.#give(this.board?.click?.(point, this.#isReady(now)), feed, now);
  }

  paste(text: string): void {
    const feed = this.keyboard.active;
    if (this.overlay?.kind === 'chat') this.#write(this.overlay, text.replace(/[\s\p{Cc}]+/gu, ' '));
    else feed?.reply(feed.voice.t(SCREEN_WORDS.pasted));
  }

  /** The lobby has no secrets, so what was written for a partner stays behind. */
  close(): void {
    const { overlay } = this;
    if (overlay?.kind === 'chat') this.typist.interrupt(overlay.audience === 'all' ? overlay.text : '');
  }

  warn(text: string): void {
    this.warnings = [...this.warnings, text].slice(-MOST_WARNINGS);
    if (this.keyboard.active?.view) this.keyboard.active.note(text);
  }

  /** All that decides what a key would do. */
  get #subject(): unknown[] {
    const { active, covered } = this.keyboard;
    return [active?.ending ?? active?.turn, covered, this.overlay?.kind, this.maySkipToResult];
  }

  /** Whether a press that moves, confirms or leaves was meant for what is on the screen. */
  #counts(now: number): boolean {
    return this.typist.guard.press(this.#subject, now);
  }

  #isReady(now: number): boolean {
    return this.keyboard.active?.turn !== undefined && this.typist.guard.msToWait(this.#subject, now) === 0;
  }

  #command(key: KeyName, feed: SeatFeed, now: number): boolean {
    const { covered, feeds } = this.keyboard;
    if (key === 'q' && feed.ending !== undefined) this.actions.leave();
    else if (key === 'q') this.overlay = { kind: 'leave' };
    else if (!feed.view) return true;
    else if (key === '?') this.#openGuide();
    else if (key === 'tab') this.overlay = { kind: 'history', scroll: 0 };
    else if (key === 'm') this.overlay = { kind: 'chat', audience: 'all', text: '' };
    else if (key === 'h') feed.reply(hintFor(feed, covered ? undefined : this.actions.advise));
    else if (key === ' ') for (const one of feeds) one.skip();
    else if (key === 'return' && this.maySkipToResult && this.#counts(now)) for (const one of feeds) one.skipToResult();
    else if (key !== 'g') return false;
    else if (feed.words?.signals?.length) this.overlay = { kind: 'signals' };
    else feed.reply(feed.voice.t(LABELS.noPartner));
    return true;
  }

  #openGuide(): void {
    this.#knowsTheWay = true;
    this.overlay = { kind: 'guide', scroll: 0 };
  }

  #play(key: KeyName, feed: SeatFeed, now: number): void {
    if (feed.ending !== undefined) {
      if (this.actions.goOn && this.#counts(now)) this.actions.goOn();
      else if (key === 'r' && this.#counts(now)) this.actions.rematch?.();
    } else if (this.keyboard.covered) {
      if (key === 'return' && this.#counts(now)) this.keyboard.uncover();
    } else this.#give(this.board?.press(key, this.#isReady(now)), feed, now);
  }

  #give(answer: Answer, feed: SeatFeed, now: number): void {
    feed.reply(typeof answer === 'string' ? answer : undefined);
    if (typeof answer !== 'object' || !feed.turn || !this.#counts(now)) return;
    this.#knowsTheWay = true;
    feed.answer(feed.turn.turn, answer);
  }

  #pressOver(key: KeyName, overlay: Overlay, feed: SeatFeed, now: number): void {
    // Asked of every key, so that the second half of a double press does not land on the table.
    const counts = this.#counts(now);
    this.overlay = undefined;
    if (overlay.kind === 'guide') this.#read(key, overlay.scroll, feed);
    else if (overlay.kind === 'history' && (key === 'up' || key === 'down')) {
      this.overlay = { ...overlay, scroll: scrolled(overlay.scroll, key === 'up', feed.lines.length) };
    } else if (overlay.kind === 'signals') {
      const signal = feed.words?.signals?.[Number(key) - 1];
      if (signal) feed.reply(feed.say(signal.code, 'partners'));
    } else if (overlay.kind === 'leave' && (key === 'y' || key === feed.voice.t({ en: 'y', pt: 's' }))) {
      // S is yes only where the question offers it: on a board it moves a piece, and Q lies beside those keys.
      if (counts) this.actions.leave();
      else this.overlay = overlay;
    }
  }

  /** Any key that does not turn a page or scroll closes the guide. */
  #read(key: KeyName, scroll: number, { words }: SeatFeed): void {
    const last = words?.guide?.().length ?? 0;
    const page = this.guidePage;
    if (key === 'up' || key === 'down') {
      const length = page === last ? (words?.rules().length ?? 1) : 1;
      this.overlay = { kind: 'guide', scroll: scrolled(scroll, key === 'down', length) };
      return;
    }
    if (key === 'left' || key === 'right') this.guidePage = (page + (key === 'left' ? last : 1)) % (last + 1);
    else if (page < last && key === '?') this.guidePage = last;
    else if (page < last && (key === 'return' || key === ' ')) this.guidePage++;
    else return;
    this.#openGuide();
  }

  #type(key: KeyName, chat: Chat, feed: SeatFeed, now: number): void {
    this.#counts(now);
    const refusal = key === 'return' && chat.text.trim() !== '' ? feed.say(chat.text, chat.audience) : undefined;
    if (refusal) feed.reply(refusal);
    // As in a shell, Ctrl-C drops the line that is being typed.
    else if (key === 'return' || key === 'escape' || key === 'ctrl-c') this.overlay = undefined;
    else if (key === 'backspace') this.overlay = { ...chat, text: [...chat.text].slice(0, -1).join('') };
    else if (key === 'tab') this.overlay = { ...chat, audience: chat.audience === 'all' ? 'partners' : 'all' };
    else if ([...key].length === 1) this.#write(chat, key);
  }

  #write(chat: Chat, more: string): void {
    this.overlay = { ...chat, text: [...(chat.text + more)].slice(0, MAX_CHAT_LENGTH).join('') };
  }
}

function scrolled(scroll: number, onward: boolean, length: number): number {
  return Math.max(0, Math.min(length - 1, scroll + (onward ? 1 : -1)));
}
