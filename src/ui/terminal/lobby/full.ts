import type { Language, Texts } from '../../../core/language.js';
import type { Wish } from '../../../core/lobby/view.js';
import { MAX_CHAT_LENGTH } from '../../../core/peer/events.js';
import { ownChair, type TableView } from '../../lobby/index.js';
import type { Tty } from '../../screen/console.js';
import { Display } from '../fullscreen/display.js';
import type { KeyName } from '../fullscreen/input.js';
import { Typist } from '../fullscreen/typist.js';
import { drawLobby, type Mode } from './frame.js';
import type { Grant, LobbyScreen } from './screen.js';

const LAST_WARNINGS = 2;

const cycled = <Item>(items: readonly Item[], at: number): Item | undefined => items.at(at % items.length);

/** The full-screen lobby: what its keys do. frame.ts draws it. */
export class FullLobby implements LobbyScreen {
  readonly #display: Display;
  readonly #typist: Typist;
  #view: TableView | undefined;
  #mode: Mode = { kind: 'seats', at: 0 };
  #reply: Texts | undefined;
  #warnings: string[] = [];

  constructor(
    tty: Tty,
    private readonly language: Language,
    private readonly grant: Grant,
  ) {
    this.#typist = Typist.at(tty.input);
    const text = this.#typist.resume();
    if (text !== undefined) this.#mode = { kind: 'chat', text };
    this.#display = new Display(tty, {
      key: (name) => this.#after(() => this.#press(name)),
      paste: (text) => this.#after(() => this.#type(text.replace(/\s+/g, ' '))),
      warning: (line) =>
        this.#after(() => {
          this.#warnings = [...this.#warnings, line].slice(-LAST_WARNINGS);
        }),
      click() {},
      resize: () => this.#paint(),
      // A closed terminal keeps the seat, and the process is told by a signal.
      end: () => this.close(),
    });
    this.#paint();
  }

  show(view: TableView): void {
    this.#view = view;
    this.#paint();
  }

  close(): void {
    if (this.#mode.kind === 'chat') this.#typist.interrupt(this.#mode.text);
    this.#display.restore();
  }

  #after(act: () => void): void {
    act();
    this.#paint();
  }

  #paint(): void {
    const scene = { view: this.#view, mode: this.#mode, reply: this.#reply, warnings: this.#warnings };
    this.#display.paint(drawLobby(scene, this.language, this.#display.size));
    this.#typist.guard.painted(this.#question, performance.now());
  }

  /** All that decides what Enter, or a yes, would do. */
  get #question(): unknown[] {
    const view = this.#view;
    return [this.#mode.kind, view && ownChair(view)?.state, view?.motion?.seats];
  }

  #counts(): boolean {
    return this.#typist.guard.press(this.#question, performance.now());
  }

  #wish(wish: Wish): void {
    this.#reply = this.grant(wish);
  }

  #type(text: string): void {
    if (this.#mode.kind === 'chat')
      this.#mode = { kind: 'chat', text: [...this.#mode.text, ...text].slice(0, MAX_CHAT_LENGTH).join('') };
  }

  #press(key: KeyName): void {
    const [view, mode] = [this.#view, this.#mode];
    const yes = key === 'y' || key === 's';
    this.#reply = undefined;
    if (mode.kind === 'chat') this.#pressInChat(key, mode.text);
    else if (key === 'ctrl-c') this.#wish({ type: 'leave' });
    else if (mode.kind === 'leave' && yes) {
      if (this.#counts()) this.#wish({ type: 'leave' });
    } else if (mode.kind === 'leave' || key === 'escape') this.#mode = { kind: 'seats', at: 0 };
    else if (key === 'q') this.#mode = { kind: 'leave' };
    else if (view && mode.kind === 'rules') this.#pressInRules(key, mode.at, view);
    else if (view) this.#pressInSeats(key, mode.at, view);
  }

  #pressInChat(key: KeyName, text: string): void {
    this.#typist.guard.touched(performance.now());
    if (key === 'backspace') this.#mode = { kind: 'chat', text: [...text].slice(0, -1).join('') };
    else if ([...key].length === 1) this.#type(key);
    else if (['return', 'escape', 'ctrl-c'].includes(key)) {
      if (key === 'return' && text.trim() !== '') this.#wish({ type: 'say', text });
      this.#mode = { kind: 'seats', at: 0 };
    }
  }

  #pressInRules(key: KeyName, at: number, { rules }: TableView): void {
    const rule = rules[at];
    const step = key === 'up' || key === 'left' ? -1 : 1;
    if (key === 'h' || key === 'return') this.#mode = { kind: 'seats', at: 0 };
    else if (key === 'up' || key === 'down')
      this.#mode = { kind: 'rules', at: (at + step + rules.length) % rules.length || 0 };
    else if (rule && (key === 'left' || key === 'right')) {
      const next = rule.choices.indexOf(rule.value) + step;
      // Numbers stop at their ends, or one key too many would turn the shortest game into the longest.
      const value = typeof rule.value === 'number' ? rule.choices[next] : cycled(rule.choices, next);
      if (value !== undefined) this.#wish({ type: 'rule', key: rule.key, value });
    }
  }

  #pressInSeats(key: KeyName, at: number, view: TableView): void {
    const { chairs, games, game, motion, you } = view;
    const step = ['up', 'left', '['].includes(key) ? -1 : 1;
    const next = Math.min(Math.max(at + step, 0), chairs.length - 1);
    const weighty = (wish: Wish): void => {
      if (this.#counts()) this.#wish(wish);
    };
    if (motion?.undecided.includes(you) && ['y', 's', 'n'].includes(key)) weighty({ type: 'agree', on: key !== 'n' });
    else if (key === 'return') weighty({ type: 'ready', on: ownChair(view)?.state !== 'ready' });
    else if (key === 'r') weighty({ type: 'ready', on: true });
    else if (key === '!') weighty({ type: 'start' });
    else if (key === 'b' || key === 'w') weighty({ type: 'without', seats: key === 'b' ? 'bot' : 'out' });
    else if (key === 'm') this.#mode = { kind: 'chat', text: '' };
    else if (key === 'h') this.#mode = { kind: 'rules', at: 0 };
    else if (key === '+' || key === '=' || key === '-') this.#wish({ type: 'bot', add: key !== '-' });
    else if (key === 'up' || key === 'down') this.#mode = { kind: 'seats', at: next };
    else if (key === 'left' || key === 'right') {
      this.#wish({
        type: 'game',
        game: cycled(games, games.findIndex(({ name }) => name === game) + step)?.name ?? game,
      });
    } else if (key === '[' || key === ']') {
      this.#wish({ type: 'move', name: chairs[at]?.name ?? '', to: next });
      if (!this.#reply) this.#mode = { kind: 'seats', at: next };
    }
  }
}
