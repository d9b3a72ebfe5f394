import { InputGuard } from '../../screen/guard.js';

/** The person at a keyboard. Other people start and end games, so one screen may replace another between two keys. */
export class Typist {
  static readonly #at = new WeakMap<object, Typist>();
  readonly guard = new InputGuard();
  #draft: string | undefined;

  static at(keyboard: object): Typist {
    const typist = Typist.#at.get(keyboard) ?? new Typist();
    Typist.#at.set(keyboard, typist);
    return typist;
  }

  /** A screen closes on a message that is half typed. Its remaining keys must not be the next screen's commands. */
  interrupt(draft: string): void {
    this.#draft = draft;
  }

  /** The message that the next screen opens on, if any. */
  resume(): string | undefined {
    const draft = this.#draft;
    this.#draft = undefined;
    return draft;
  }
}
