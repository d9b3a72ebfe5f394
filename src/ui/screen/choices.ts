import { type Choice, FACE_DOWN_KEY, type Prompt } from '../words/game-words.js';

/** Each card once, the way up that it would be played, and then the calls. */
export function shownChoices(prompt: Prompt | undefined, faceDown: boolean): Choice[] {
  return (prompt?.choices ?? [])
    .filter((choice) => choice.slot === undefined || choice.faceDown === faceDown)
    .map((choice) => (choice.faceDown ? { ...choice, key: choice.key.slice(FACE_DOWN_KEY.length) } : choice));
}
