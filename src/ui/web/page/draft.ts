/** A pause in typing, such as to find a word. */
const PAUSE_MS = 10_000;

/** The message being typed. The lobby and the game share it, since other people decide when one replaces the other. */
export class Draft {
  text = '';
  /** It is for partners only. */
  secret = false;
  #typedAt = -Infinity;

  constructor(private readonly onChange: () => void) {}

  /** More keys may follow, and are no moves. */
  get isBeingTyped(): boolean {
    return this.text !== '' && performance.now() - this.#typedAt < PAUSE_MS;
  }

  write(text: string, secret = this.secret): void {
    [this.text, this.secret, this.#typedAt] = [text, secret, performance.now()];
    this.onChange();
  }
}
