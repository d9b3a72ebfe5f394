import type { Act } from '../../../core/table/game.js';
import { shownChoices } from '../../screen/choices.js';
import { type Choice, FACE_DOWN_KEY, type Prompt } from '../../words/game-words.js';
import type { KeyName } from './input.js';

const STEPS: Readonly<Record<KeyName, number>> = { left: -1, up: -1, right: 1, down: 1 };

/** The cursor over one turn's choices. */
export class Chooser {
  faceDown = false;
  #at = 0;
  #digits = '';

  constructor(readonly prompt: Prompt) {}

  get mayHide(): boolean {
    return this.prompt.choices.some(({ faceDown }) => faceDown);
  }

  get choices(): Choice[] {
    return shownChoices(this.prompt, this.faceDown);
  }

  get selected(): Choice | undefined {
    return this.choices[this.#at];
  }

  /** The move, if this key makes one. */
  press(key: KeyName): Act | undefined {
    const { choices } = this;
    const typed = this.#digits + key;
    this.#digits = '';
    if (key === 'return') return this.selected?.move;
    if (key === FACE_DOWN_KEY && this.mayHide) this.faceDown = !this.faceDown;
    this.#at = (this.#at + (STEPS[key] ?? 0) + choices.length) % choices.length;
    // Where 1 may be the start of 12, digits only move the cursor.
    if (!/^\d$/.test(key) || choices.every((choice) => choice.key.length === 1)) {
      return choices.find((choice) => choice.key === key)?.move;
    }
    this.#digits = choices.some((choice) => choice.key === typed) ? typed : key;
    const at = choices.findIndex((choice) => choice.key === this.#digits);
    if (at >= 0) this.#at = at;
    return undefined;
  }
}
