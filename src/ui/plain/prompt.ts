/** A question as lines that read well aloud, and the answers to it. */

import type { Act } from '../../core/table/game.js';
import type { Choice, Prompt } from '../words/game-words.js';
import { notAChoice } from '../words/labels.js';
import { inert, type Voice } from '../words/voice.js';

export function promptText({ question, details, choices, read }: Prompt): string[] {
  const offer = ({ key, label }: Choice): string => (key === label ? key : `[${key}] ${label}`);
  const groups = [
    choices.filter(({ slot, faceDown }) => slot !== undefined && !faceDown),
    choices.filter(({ faceDown }) => faceDown),
    choices.filter(({ slot }) => slot === undefined),
  ];
  const offers = groups.filter((group) => group.length > 0).map((group) => group.map(offer).join(', '));
  return [question, ...details, ...(read ? [String(read(''))] : offers.map((line) => `  ${line}`))];
}

/** The move that a line names, or why it names none. */
export function readAnswer(line: string, { choices, read }: Prompt, voice: Voice): Act | string {
  if (read) return read(line);
  const typed = simplified(line);
  const choice = choices.find(({ key, words }) => [key, ...words].some((word) => simplified(word) === typed));
  return choice?.move ?? notAChoice(inert(line.trim().slice(0, 40)), voice);
}

/** Case, accents, spaces and exclamation marks make no difference. */
function simplified(text: string): string {
  return text
    .normalize('NFD')
    .replace(/[\p{M}\s!¡]/gu, '')
    .toLowerCase();
}
