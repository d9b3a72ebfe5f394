import { InputGuard } from '../../screen/guard.js';

/** The style sheet makes the same buttons untouchable while the page is not armed. */
const GUARDED = ':is(main, dialog) button';

/** The screens' guard on input, laid over every button of the table and of a dialog. A key that plays must ask it. */
export class PageGuard {
  readonly #guard = new InputGuard();
  #layout = 0;
  #arming: ReturnType<typeof setTimeout> | undefined;

  /** `question` is all of the game that decides what a press would do. */
  constructor(private readonly question: () => readonly unknown[]) {
    addEventListener('click', (event) => this.#click(event), true);
    addEventListener('pointerup', () => this.#guard.touched(performance.now()), true);
    // A key that is held down would click one button after another.
    addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault(), true);
  }

  get armed(): boolean {
    return this.#guard.msToWait(this.#subject, performance.now()) === 0;
  }

  /** Whether this press counts. */
  press(): boolean {
    return this.#guard.press(this.#subject, performance.now());
  }

  /** Something else now lies under the finger, such as a dialog, or the table that one covered. */
  rearm(): void {
    this.#layout++;
    this.painted();
  }

  painted(): void {
    const now = performance.now();
    this.#guard.painted(this.#subject, now);
    const ms = this.#guard.msToWait(this.#subject, now);
    document.documentElement.dataset.armed = String(ms === 0);
    clearTimeout(this.#arming);
    if (ms > 0) this.#arming = setTimeout(() => this.painted(), ms);
  }

  get #subject(): unknown[] {
    return [...this.question(), this.#layout];
  }

  #click(event: MouseEvent): void {
    const button = event.target instanceof Element ? event.target.closest('button') : null;
    // A button that was clicked keeps no focus, or else the next Space would press it again.
    if (event.detail > 0) button?.blur();
    // Enter in a field clicks its form's button, and can have been meant for nothing else.
    const typed = event.detail === 0 && button?.form?.querySelector('input:focus');
    if (typed || !button?.matches(GUARDED) || this.press()) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
