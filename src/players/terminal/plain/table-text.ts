/** A view and a prompt as lines that read well aloud. */

import type { Move, View } from '../../../games/index.js';
import { cardScene } from '../../screen/index.js';
import { cardText } from '../../words/cards.js';
import type { Choice, Prompt } from '../../words/game-words.js';
import { type CardView, gameWords } from '../../words/index.js';
import { LABELS, notAChoice } from '../../words/labels.js';
import { inert, type Voice } from '../../words/voice.js';
import { pandemicText } from '../pandemic/text.js';

export function tableText(view: View, voice: Voice, covered = false): string[] {
  const facts = `${gameWords(view, voice).facts.join(', ')}.`;
  return [facts, ...('hand' in view ? cardsText(view, voice, covered) : pandemicText(view, voice))];
}

function cardsText(view: CardView, voice: Voice, covered: boolean): string[] {
  const { t, list } = voice;
  const { seats, trick, vira, manilhas, secrets } = cardScene(view, voice, { covered });
  const lines = seats.map(({ seat, name, dealer, facts, hand }) => {
    const seen = seat === view.seat ? [] : hand.flatMap(({ face }) => (face ? cardText(face, voice) : []));
    const about = [facts.join(', '), list(seen)].filter(Boolean).join('; ');
    return `  ${name}${dealer ? ` (${t(LABELS.dealer)})` : ''}: ${about}`;
  });
  if (vira) lines.push(`Vira: ${vira.name}. Manilha: ${manilhas[0]?.rank}.`);
  else if (manilhas.length > 0) lines.push(`Manilhas: ${list(manilhas.map(({ name }) => name))}.`);
  const plays = trick.map(({ name, played }) => `${name} ${played ? cardText(played, voice) : t(LABELS.faceDown)}`);
  if (plays.length > 0) lines.push(`${t(LABELS.onTable)}: ${plays.join(', ')}.`);
  const own = seats[0]?.hand.map(({ face }) => cardText(face, voice)) ?? [];
  if (own.length > 0) lines.push(`${t(LABELS.yourCards)}: ${[list(own), ...secrets].join('; ')}.`);
  return lines;
}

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
export function readAnswer(line: string, { choices, read }: Prompt, voice: Voice): Move | string {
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
